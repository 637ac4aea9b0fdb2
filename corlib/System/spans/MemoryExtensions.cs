namespace System;

public static partial class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[] array) => new(array);

    public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array)[start..];

    public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new(array, start, length);

    public static Span<T> AsSpan<T>(this T[] array, Index startIndex) => new Span<T>(array)[startIndex..];

    public static Span<T> AsSpan<T>(this T[] array, Range range)
    {
        var (start, length) = range.GetOffsetAndLength(array?.Length ?? 0);
        return new(array, start, length);
    }

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment) => segment;

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, Index startIndex) => segment.AsSpan()[startIndex..];

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, Range range) => segment.AsSpan()[range];

    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start) => segment.AsMemory()[start..];

    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start, int length) =>
        segment.AsMemory().Slice(start, length);

    public static Memory<T> AsMemory<T>(this T[] array, Index startIndex) => new Memory<T>(array)[startIndex..];

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start) => segment.AsSpan()[start..];

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start, int length) =>
        segment.AsSpan().Slice(start, length);

    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment) => segment;

    public static Memory<T> AsMemory<T>(this T[] array) => new(array);

    public static Memory<T> AsMemory<T>(this T[] array, int start) => new Memory<T>(array)[start..];

    public static Memory<T> AsMemory<T>(this T[] array, int start, int length) => new(array, start, length);

    public static Memory<T> AsMemory<T>(this T[] array, Range range) => new Memory<T>(array)[range];

    public static void CopyTo<T>(this T[] source, Span<T> destination) =>
        new ReadOnlySpan<T>(source).CopyTo(destination);

    public static void CopyTo<T>(this T[] source, Memory<T> destination) => source.CopyTo(destination.Span);

    public static void Reverse<T>(this Span<T> span)
    {
        for (int i = 0, j = span.Length - 1; i < j; i++, j--)
            (span[i], span[j]) = (span[j], span[i]);
    }

    public static void Replace<T>(this Span<T> span, T oldValue, T newValue)
        where T : IEquatable<T>
    {
        foreach (ref T item in span)
            if (Equality.Equal(item, oldValue))
                item = newValue;
    }

    public static void Replace<T>(this ReadOnlySpan<T> source, Span<T> destination, T oldValue, T newValue)
        where T : IEquatable<T>
    {
        source.CopyTo(destination);
        destination[..source.Length].Replace(oldValue, newValue);
    }

    public static void Sort<T>(this Span<T> span) => span.Sort((IComparer<T>)null);

    public static void Sort<T, TComparer>(this Span<T> span, TComparer comparer)
        where TComparer : IComparer<T> => Sorting.Sort<T, NoItem>(span, default, comparer);

    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) =>
        Sorting.Sort<T, NoItem>(span, default, comparison);

    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items) =>
        keys.Sort(items, (IComparer<TKey>)null);

    public static void Sort<TKey, TValue, TComparer>(this Span<TKey> keys, Span<TValue> items, TComparer comparer)
        where TComparer : IComparer<TKey> => Sorting.Sort(keys, AsLongAs(items, keys.Length), comparer);

    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items, Comparison<TKey> comparison) =>
        Sorting.Sort(keys, AsLongAs(items, keys.Length), comparison);

    private static Span<T> AsLongAs<T>(Span<T> items, int length) =>
        items.Length == length ? items : throw new ArgumentException("Length of items must be same as length of keys.");
}
