// expand: Among=true
// expand: Among=false ReplaceAny=ReplaceAnyExcept
namespace System;

public static partial class MemoryExtensions
{
    public static void ReplaceAny<T>(this Span<T> span, Buffers.SearchValues<T> values, T newValue)
        where T : IEquatable<T>
    {
        foreach (ref T item in span)
            if (values.Contains(item) == Among)
                item = newValue;
    }

    public static void ReplaceAny<T>(
        this ReadOnlySpan<T> source,
        Span<T> destination,
        Buffers.SearchValues<T> values,
        T newValue
    )
        where T : IEquatable<T>
    {
        source.CopyTo(destination);
        destination[..source.Length].ReplaceAny(values, newValue);
    }
}
