// expand: Value=int COUNTER
// expand: Value=uint COUNTER
// expand: Value=long COUNTER
// expand: Value=ulong COUNTER
// expand: Value=sbyte
// expand: Value=byte
// expand: Value=short
// expand: Value=ushort
// expand: Value=nint
// expand: Value=nuint
// expand: Value=float
// expand: Value=double
// expand: Value=bool BOOLEAN
// expand: Value=object OBJECT

namespace System.Threading;

#if !BOOLEAN
public static partial class Interlocked
{
    public static Value Exchange(ref Value location1, Value value) => Exchange<Value>(ref location1, value);

    public static Value CompareExchange(ref Value location1, Value value, Value comparand) =>
        CompareExchange<Value>(ref location1, value, comparand);

#if COUNTER
    public static Value Increment(ref Value location) => ++location;

    public static Value Decrement(ref Value location) => --location;

    public static Value Add(ref Value location1, Value value) => location1 += value;

    public static Value And(ref Value location1, Value value) => Exchange(ref location1, location1 & value);

    public static Value Or(ref Value location1, Value value) => Exchange(ref location1, location1 | value);
#endif
}
#endif

#if !OBJECT
public static partial class Volatile
{
    public static Value Read(ref readonly Value location) => location;

    public static void Write(ref Value location, Value value) => location = value;
}
#endif
