// expand: Value=sbyte Signed=true
// expand: Value=byte Signed=false
// expand: Value=short Signed=true
// expand: Value=ushort Signed=false
// expand: Value=int Signed=true
// expand: Value=uint Signed=false
// expand: Value=long Signed=true
// expand: Value=ulong Signed=false
// expand: Value=float REAL
// expand: Value=double REAL
// expand: Value=decimal REAL
namespace System.Buffers.Text;

public static partial class Utf8Parser
{
    public static bool TryParse(
        ReadOnlySpan<byte> source,
        out Value value,
        out int bytesConsumed,
        char standardFormat = '\0'
    )
    {
#if REAL
        string text = RealAt(source, standardFormat, out NumberStyles style);
#else
        string text = IntegerAt(source, standardFormat, Signed, out NumberStyles style);
#endif
        return Took(Value.TryParse(text, style, CultureInfo.InvariantCulture, out value), text, out bytesConsumed);
    }
}
