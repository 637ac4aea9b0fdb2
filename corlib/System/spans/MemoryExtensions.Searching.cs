// expand: Self=Span
// expand: Self=ReadOnlySpan

namespace System;

public static partial class MemoryExtensions
{
    public static bool Contains<T>(this Self<T> span, T value)
        where T : IEquatable<T> => Searching.IndexOf(span, value) >= 0;

    public static int IndexOf<T>(this Self<T> span, T value)
        where T : IEquatable<T> => Searching.IndexOf(span, value);

    public static int IndexOf<T>(this Self<T> span, ReadOnlySpan<T> value)
        where T : IEquatable<T> => Searching.IndexOf<T>(span, value);

    public static int LastIndexOf<T>(this Self<T> span, T value)
        where T : IEquatable<T> => Searching.LastIndexOf(span, value);

    public static int LastIndexOf<T>(this Self<T> span, ReadOnlySpan<T> value)
        where T : IEquatable<T> => Searching.LastIndexOf<T>(span, value);

    public static int Count<T>(this Self<T> span, T value)
        where T : IEquatable<T>
    {
        int count = 0;
        foreach (T item in span)
            if (Equality.Equal(item, value))
                count++;
        return count;
    }

    public static int CommonPrefixLength<T>(this Self<T> span, ReadOnlySpan<T> other) =>
        Searching.CommonPrefix(span, other);

    public static bool SequenceEqual<T>(this Self<T> span, ReadOnlySpan<T> other)
        where T : IEquatable<T> => span.SequenceEqual(other, null);

    public static bool SequenceEqual<T>(
        this Self<T> span,
        ReadOnlySpan<T> other,
        IEqualityComparer<T> comparer = null
    ) => span.Length == other.Length && Searching.CommonPrefix(span, other, comparer) == span.Length;

    public static int SequenceCompareTo<T>(this Self<T> span, ReadOnlySpan<T> other)
        where T : IComparable<T>
    {
        for (int i = 0; i < span.Length && i < other.Length; i++)
            if (Comparer<T>.Default.Compare(span[i], other[i]) is not 0 and var order)
                return order;
        return typeof(T) == typeof(char) || typeof(T) == typeof(byte)
            ? span.Length - other.Length
            : span.Length.CompareTo(other.Length);
    }

    public static bool StartsWith<T>(this Self<T> span, ReadOnlySpan<T> value)
        where T : IEquatable<T> => Searching.CommonPrefix(span, value) == value.Length;

    public static bool EndsWith<T>(this Self<T> span, ReadOnlySpan<T> value)
        where T : IEquatable<T> => span.Length >= value.Length && span[^value.Length..].StartsWith(value);

    public static int BinarySearch<T>(this Self<T> span, IComparable<T> comparable) =>
        span.BinarySearch<T, IComparable<T>>(comparable);

    public static int BinarySearch<T, TComparable>(this Self<T> span, TComparable comparable)
        where TComparable : IComparable<T>
    {
        Check.NotNull(comparable);
        return Searching.Binary(span, 0, span.Length, default(T), new Sought<T, TComparable>(comparable));
    }

    public static int BinarySearch<T, TComparer>(this Self<T> span, T value, TComparer comparer)
        where TComparer : IComparer<T>
    {
        Check.NotNull(comparer);
        return Searching.Binary(span, 0, span.Length, value, comparer);
    }

    public static Self<T> Trim<T>(this Self<T> span, T trimElement)
        where T : IEquatable<T> => span.TrimStart(trimElement).TrimEnd(trimElement);

    public static Self<T> TrimStart<T>(this Self<T> span, T trimElement)
        where T : IEquatable<T> => span.IndexOfAnyExcept(trimElement) is >= 0 and var start ? span[start..] : default;

    public static Self<T> TrimEnd<T>(this Self<T> span, T trimElement)
        where T : IEquatable<T> => span[..(span.LastIndexOfAnyExcept(trimElement) + 1)];

    public static Self<char> Trim(this Self<char> span) => span.TrimStart().TrimEnd();

    public static Self<char> TrimStart(this Self<char> span) =>
        span[^TrimStart((ReadOnlySpan<char>)span, trimChars: default).Length..];

    public static Self<char> TrimEnd(this Self<char> span) =>
        span[..TrimEnd((ReadOnlySpan<char>)span, trimChars: default).Length];

    public static bool Overlaps<T>(this Self<T> span, ReadOnlySpan<T> other) => span.Overlaps(other, out _);

    public static bool Overlaps<T>(this Self<T> span, ReadOnlySpan<T> other, out int elementOffset)
    {
        long offset =
            span.IsEmpty || other.IsEmpty
                ? long.MaxValue
                : Unsafe.ByteOffset(ref span._reference, ref other._reference) / Unsafe.SizeOf<T>();
        return offset < span.Length && -offset < other.Length
            ? Result.Some((int)offset, out elementOffset)
            : Result.None(out elementOffset);
    }

    public static int Count<T>(this Self<T> span, ReadOnlySpan<T> value)
        where T : IEquatable<T>
    {
        int count = 0;
        for (int at; !value.IsEmpty && (at = span.IndexOf(value)) >= 0; count++)
            span = span[(at + value.Length)..];
        return count;
    }

    public static int CommonPrefixLength<T>(
        this Self<T> span,
        ReadOnlySpan<T> other,
        IEqualityComparer<T> comparer = null
    ) => Searching.CommonPrefix(span, other, comparer);

    public static Self<T> Trim<T>(this Self<T> span, ReadOnlySpan<T> trimElements)
        where T : IEquatable<T> => span.TrimStart(trimElements).TrimEnd(trimElements);

    public static Self<T> TrimStart<T>(this Self<T> span, ReadOnlySpan<T> trimElements)
        where T : IEquatable<T> => span.IndexOfAnyExcept(trimElements) is >= 0 and var start ? span[start..] : default;

    public static Self<T> TrimEnd<T>(this Self<T> span, ReadOnlySpan<T> trimElements)
        where T : IEquatable<T> => span[..(span.LastIndexOfAnyExcept(trimElements) + 1)];

    public static SpanLineEnumerator EnumerateLines(this Self<char> span) => new(span);

    public static SpanRuneEnumerator EnumerateRunes(this Self<char> span) => new(span);
}
