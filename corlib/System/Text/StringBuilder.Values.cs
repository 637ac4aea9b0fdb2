// expand: Value=bool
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

namespace System.Text;

public sealed partial class StringBuilder
{
    public StringBuilder Append(Value value) => AppendValue(value);

    public StringBuilder Insert(int index, Value value) => Insert(index, Scratch.Format(value));
}
