namespace System;

/// <summary>
/// With its optimiser off, .NET boxes a struct to format it in an interpolated string, unless the framework happens to hold
/// precompiled code for that type and overload. Which it holds is measured on .NET 10.
/// </summary>
internal static class HoleBoxes<T>
{
    public static void CountInString(bool takesFormat, int alignment)
    {
        if (
            typeof(T) == typeof(int)
            || typeof(T) == typeof(uint)
            || typeof(T) == typeof(long)
            || typeof(T) == typeof(ulong)
            || typeof(T) == typeof(double)
            || typeof(T) == typeof(TimeSpan)
            || typeof(T) == typeof(Guid)
        )
            return;
        if (
            takesFormat
                ? typeof(T) != typeof(byte)
                : typeof(T) != typeof(char) && typeof(T) != typeof(float) && typeof(T) != typeof(DateTime)
        )
            Count(takesFormat);
    }

    public static void CountInBuilder(bool takesFormat, int alignment)
    {
        // What is padded on the left is formatted apart first.
        if (alignment > 0)
            CountInString(true, 0);
        else if (takesFormat || alignment < 0)
        {
            if (typeof(T) != typeof(int) && typeof(T) != typeof(byte))
                Count(true);
        }
        else if (typeof(T) != typeof(Guid))
            Count(false);
    }

    public static void CountInSpan(bool takesFormat, int alignment)
    {
        if (typeof(T) != typeof(int))
            Count(true);
    }

    /// <summary>A `bool` is not formattable, but the precompiled code that takes no format boxes it all the same.</summary>
    private static void Count(bool takesFormat)
    {
        if (typeof(T) == typeof(bool) ? !takesFormat : default(T) is IFormattable && default(T) is not Enum)
            Engine.Count<T>(16 + Unsafe.SizeOf<T>());
    }
}
