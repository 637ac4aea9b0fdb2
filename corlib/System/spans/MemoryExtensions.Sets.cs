// expand: Self=Span First=IndexOfAny Last=LastIndexOfAny Has=ContainsAny FirstIn=IndexOfAnyInRange LastIn=LastIndexOfAnyInRange HasIn=ContainsAnyInRange Among=true AMONG
// expand: Self=ReadOnlySpan First=IndexOfAny Last=LastIndexOfAny Has=ContainsAny FirstIn=IndexOfAnyInRange LastIn=LastIndexOfAnyInRange HasIn=ContainsAnyInRange Among=true AMONG COMPARES
// expand: Self=Span First=IndexOfAnyExcept Last=LastIndexOfAnyExcept Has=ContainsAnyExcept FirstIn=IndexOfAnyExceptInRange LastIn=LastIndexOfAnyExceptInRange HasIn=ContainsAnyExceptInRange Among=false
// expand: Self=ReadOnlySpan First=IndexOfAnyExcept Last=LastIndexOfAnyExcept Has=ContainsAnyExcept FirstIn=IndexOfAnyExceptInRange LastIn=LastIndexOfAnyExceptInRange HasIn=ContainsAnyExceptInRange Among=false COMPARES
using System.Buffers;

namespace System;

// Searches for an item that is, or is not, in some set.
public static partial class MemoryExtensions
{
    public static int First<T>(this Self<T> span, T value0, T value1)
        where T : IEquatable<T> => Searching.Earliest<T, Few<T>>(span, new(value0, value1, value1), Among);

    public static int First<T>(this Self<T> span, T value0, T value1, T value2)
        where T : IEquatable<T> => Searching.Earliest<T, Few<T>>(span, new(value0, value1, value2), Among);

    public static int First<T>(this Self<T> span, ReadOnlySpan<T> values)
        where T : IEquatable<T> => Searching.Earliest(span, values, Among);

    public static int First<T>(this Self<T> span, SearchValues<T> values)
        where T : IEquatable<T> => Searching.Earliest<T, Prepared<T>>(span, new(values), Among);

    public static int FirstIn<T>(this Self<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> => Searching.Earliest<T, Between<T>>(span, new(lowInclusive, highInclusive), Among);

    public static int Last<T>(this Self<T> span, T value0, T value1)
        where T : IEquatable<T> => Searching.Latest<T, Few<T>>(span, new(value0, value1, value1), Among);

    public static int Last<T>(this Self<T> span, T value0, T value1, T value2)
        where T : IEquatable<T> => Searching.Latest<T, Few<T>>(span, new(value0, value1, value2), Among);

    public static int Last<T>(this Self<T> span, ReadOnlySpan<T> values)
        where T : IEquatable<T> => Searching.Latest(span, values, Among);

    public static int Last<T>(this Self<T> span, SearchValues<T> values)
        where T : IEquatable<T> => Searching.Latest<T, Prepared<T>>(span, new(values), Among);

    public static int LastIn<T>(this Self<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> => Searching.Latest<T, Between<T>>(span, new(lowInclusive, highInclusive), Among);

    public static bool Has<T>(this Self<T> span, T value0, T value1)
        where T : IEquatable<T> => span.First(value0, value1) >= 0;

    public static bool Has<T>(this Self<T> span, T value0, T value1, T value2)
        where T : IEquatable<T> => span.First(value0, value1, value2) >= 0;

    public static bool Has<T>(this Self<T> span, ReadOnlySpan<T> values)
        where T : IEquatable<T> => span.First(values) >= 0;

    public static bool Has<T>(this Self<T> span, SearchValues<T> values)
        where T : IEquatable<T> => span.First(values) >= 0;

    public static bool HasIn<T>(this Self<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> => span.FirstIn(lowInclusive, highInclusive) >= 0;

#if AMONG
    public static bool Has(this Self<char> span, SearchValues<string> values) => span.First(values) >= 0;

    public static int First(this Self<char> span, SearchValues<string> values)
    {
        for (int i = 0; i <= span.Length; i++)
            foreach (string word in values.Words)
                if (MemoryExtensions.StartsWith(span[i..], word, values.Comparison))
                    return i;
        return -1;
    }
#else
    public static int First<T>(this Self<T> span, T value)
        where T : IEquatable<T> => span.First(value, value);

    public static int Last<T>(this Self<T> span, T value)
        where T : IEquatable<T> => span.Last(value, value);

    public static bool Has<T>(this Self<T> span, T value)
        where T : IEquatable<T> => span.First(value) >= 0;
#endif

#if COMPARES
    public static int First<T>(this Self<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null)
    {
        for (int i = 0; i < span.Length; i++)
            if (values.Contains(span[i], comparer) == Among)
                return i;
        return -1;
    }

    public static int Last<T>(this Self<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null)
    {
        int i = span.Length - 1;
        while (i >= 0 && values.Contains(span[i], comparer) != Among)
            i--;
        return i;
    }

    public static bool Has<T>(this Self<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        span.First(values, comparer) >= 0;

    public static int First<T>(this Self<T> span, T value0, T value1, IEqualityComparer<T> comparer = null) =>
        span.First([value0, value1], comparer);

    public static int Last<T>(this Self<T> span, T value0, T value1, IEqualityComparer<T> comparer = null) =>
        span.Last([value0, value1], comparer);

    public static bool Has<T>(this Self<T> span, T value0, T value1, IEqualityComparer<T> comparer = null) =>
        span.Has([value0, value1], comparer);

    public static int First<T>(this Self<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer = null) =>
        span.First([value0, value1, value2], comparer);

    public static int Last<T>(this Self<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer = null) =>
        span.Last([value0, value1, value2], comparer);

    public static bool Has<T>(this Self<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer = null) =>
        span.Has([value0, value1, value2], comparer);

#if !AMONG
    public static int First<T>(this Self<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.First([value], comparer);

    public static int Last<T>(this Self<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.Last([value], comparer);

    public static bool Has<T>(this Self<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.Has([value], comparer);

#endif
#endif
}
