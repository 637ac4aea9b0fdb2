namespace System;

// C# 14 picks these for an array whose items are not IEquatable, such as enums.
public static partial class MemoryExtensions
{
    private static bool AreEqual<T>(T x, T y, IEqualityComparer<T> comparer) =>
        comparer?.Equals(x, y) ?? Equality.Equal(x, y);

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.IndexOf(value, comparer) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null)
    {
        for (int i = 0; i < span.Length; i++)
            if (AreEqual(span[i], value, comparer))
                return i;
        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null)
    {
        int i = span.Length - 1;
        while (i >= 0 && !AreEqual(span[i], value, comparer))
            i--;
        return i;
    }

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer = null)
    {
        for (int i = 0; i <= span.Length - value.Length; i++)
            if (span[i..].StartsWith(value, comparer))
                return i;
        return -1;
    }

    public static int LastIndexOf<T>(
        this ReadOnlySpan<T> span,
        ReadOnlySpan<T> value,
        IEqualityComparer<T> comparer = null
    )
    {
        int i = span.Length;
        while (i >= 0 && !span[i..].StartsWith(value, comparer))
            i--;
        return i;
    }

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.Length > 0 && AreEqual(span[0], value, comparer);

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.Length > 0 && AreEqual(span[^1], value, comparer);

    public static bool StartsWith<T>(
        this ReadOnlySpan<T> span,
        ReadOnlySpan<T> value,
        IEqualityComparer<T> comparer = null
    ) => Searching.CommonPrefix(span, value, comparer) == value.Length;

    public static bool EndsWith<T>(
        this ReadOnlySpan<T> span,
        ReadOnlySpan<T> value,
        IEqualityComparer<T> comparer = null
    ) => span.Length >= value.Length && span[^value.Length..].StartsWith(value, comparer);

    public static int Count<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.CountAny([value], comparer);

    public static int CountAny<T>(this ReadOnlySpan<T> span, params ReadOnlySpan<T> values)
        where T : IEquatable<T> => span.CountAny(values, null);

    public static int CountAny<T>(
        this ReadOnlySpan<T> span,
        ReadOnlySpan<T> values,
        IEqualityComparer<T> comparer = null
    )
    {
        int count = 0;
        foreach (T item in span)
            if (values.Contains(item, comparer))
                count++;
        return count;
    }

    public static int CountAny<T>(this ReadOnlySpan<T> span, Buffers.SearchValues<T> values)
        where T : IEquatable<T>
    {
        int count = 0;
        foreach (T item in span)
            if (values.Contains(item))
                count++;
        return count;
    }

    public static void Replace<T>(this Span<T> span, T oldValue, T newValue, IEqualityComparer<T> comparer = null)
    {
        foreach (ref T item in span)
            if (AreEqual(item, oldValue, comparer))
                item = newValue;
    }

    public static int SequenceCompareTo<T>(
        this ReadOnlySpan<T> span,
        ReadOnlySpan<T> other,
        IComparer<T> comparer = null
    )
    {
        for (int i = 0; i < span.Length && i < other.Length; i++)
            if (Sorting.Compare(comparer, span[i], other[i]) is not 0 and var order)
                return order;
        return span.Length.CompareTo(other.Length);
    }
}
