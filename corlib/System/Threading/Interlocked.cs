namespace System.Threading;

public static partial class Interlocked
{
    public static T Exchange<T>(ref T location1, T value)
    {
        T old = location1;
        location1 = value;
        return old;
    }

    public static T CompareExchange<T>(ref T location1, T value, T comparand)
    {
        T old = location1;
        if (AreIdentical(old, comparand))
            location1 = value;
        return old;
    }

    private static bool AreIdentical<T>(T x, T y) =>
        !typeof(T).IsValueType ? (object)x == (object)y
        : typeof(T) == typeof(double)
            ? BitConverter.DoubleToInt64Bits((double)(object)x) == BitConverter.DoubleToInt64Bits((double)(object)y)
        : typeof(T) == typeof(float)
            ? BitConverter.SingleToInt32Bits((float)(object)x) == BitConverter.SingleToInt32Bits((float)(object)y)
        : Equality.Equal(x, y);

    public static long Read(ref readonly long location) => location;

    public static ulong Read(ref readonly ulong location) => location;

    public static void MemoryBarrier() { }
}

public static partial class Volatile
{
    public static T Read<T>(ref readonly T location)
        where T : class => location;

    public static void Write<T>(ref T location, T value)
        where T : class => location = value;
}
