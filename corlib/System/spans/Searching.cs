namespace System;

/// <summary>The searches that spans, arrays and lists share.</summary>
internal static class Searching
{
    public static int IndexOf<T>(ReadOnlySpan<T> span, T value)
    {
        for (int i = 0; i < span.Length; i++)
            if (Equality.Equal(span[i], value))
                return i;
        return -1;
    }

    public static int LastIndexOf<T>(ReadOnlySpan<T> span, T value)
    {
        int i = span.Length - 1;
        while (i >= 0 && !Equality.Equal(span[i], value))
            i--;
        return i;
    }

    public static int IndexOf<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        for (int i = 0; i <= span.Length - value.Length; i++)
            if (CommonPrefix(span[i..], value) == value.Length)
                return i;
        return -1;
    }

    public static int LastIndexOf<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        for (int i = span.Length - value.Length; i >= 0; i--)
            if (CommonPrefix(span[i..], value) == value.Length)
                return i;
        return -1;
    }

    public static bool Found(int index) => index >= 0;

    public static int EarliestWord(ReadOnlySpan<char> span, Buffers.SearchValues<string> values)
    {
        for (int i = 0; i <= span.Length; i++)
            foreach (string word in values.Words)
                if (span[i..].StartsWith(word, values.Comparison))
                    return i;
        return -1;
    }

    /// <summary>The first item that is, or is not, in the set.</summary>
    public static int Earliest<T, TSet>(ReadOnlySpan<T> span, TSet set, bool among)
        where TSet : IItemSet<T>, allows ref struct
    {
        for (int i = 0; i < span.Length; i++)
            if (set.Has(span[i]) == among)
                return i;
        return -1;
    }

    public static int Latest<T, TSet>(ReadOnlySpan<T> span, TSet set, bool among)
        where TSet : IItemSet<T>, allows ref struct
    {
        int i = span.Length - 1;
        while (i >= 0 && set.Has(span[i]) != among)
            i--;
        return i;
    }

    public static int CommonPrefix<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer = null)
    {
        int length = 0,
            most = Math.Min(span.Length, other.Length);
        while (
            length < most
            && (comparer?.Equals(span[length], other[length]) ?? Equality.Equal(span[length], other[length]))
        )
            length++;
        return length;
    }

    public static int Binary<T, TComparer>(ReadOnlySpan<T> span, int low, int count, T value, TComparer comparer)
        where TComparer : IComparer<T>
    {
        for (int high = low + count - 1; low <= high; )
        {
            int middle = (low + high) >>> 1,
                order = comparer.Compare(span[middle], value);
            if (order == 0)
                return middle;
            if (order < 0)
                low = middle + 1;
            else
                high = middle - 1;
        }
        return ~low;
    }
}

/// <summary>Orders items against a value that can only compare itself with them.</summary>
internal struct Sought<T, TComparable>(TComparable comparable) : IComparer<T>
    where TComparable : IComparable<T>
{
    public int Compare(T item, T _) => -Math.Sign(comparable.CompareTo(item));
}
