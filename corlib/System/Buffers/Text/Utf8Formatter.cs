// expand: Value=bool BOOL
// expand: Value=sbyte
// expand: Value=byte
// expand: Value=short
// expand: Value=ushort
// expand: Value=int
// expand: Value=uint
// expand: Value=long
// expand: Value=ulong
// expand: Value=float
// expand: Value=double
// expand: Value=decimal
// expand: Value=Guid
// expand: Value=TimeSpan
// expand: Value=DateTime
// expand: Value=DateTimeOffset
namespace System.Buffers.Text;

public static partial class Utf8Formatter
{
    public static bool TryFormat(
        Value value,
        Span<byte> destination,
        out int bytesWritten,
        StandardFormat format = default
    )
    {
#if BOOL
        string text = format.Symbol == 'l' ? Scratch.Lower(value.ToString()) : value.ToString();
#else
        string text = Scratch.Format(value, format.ToString(), CultureInfo.InvariantCulture);
#endif
        return Scratch.TryCopy(text, destination, out bytesWritten);
    }
}
