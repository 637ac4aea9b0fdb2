// expand: Self=Span First=IndexOfAny Last=LastIndexOfAny Has=ContainsAny FirstIn=IndexOfAnyInRange LastIn=LastIndexOfAnyInRange HasIn=ContainsAnyInRange Among=true AMONG
// expand: Self=ReadOnlySpan First=IndexOfAny Last=LastIndexOfAny Has=ContainsAny FirstIn=IndexOfAnyInRange LastIn=LastIndexOfAnyInRange HasIn=ContainsAnyInRange Among=true AMONG
// expand: Self=Span First=IndexOfAnyExcept Last=LastIndexOfAnyExcept Has=ContainsAnyExcept FirstIn=IndexOfAnyExceptInRange LastIn=LastIndexOfAnyExceptInRange HasIn=ContainsAnyExceptInRange Among=false
// expand: Self=ReadOnlySpan First=IndexOfAnyExcept Last=LastIndexOfAnyExcept Has=ContainsAnyExcept FirstIn=IndexOfAnyExceptInRange LastIn=LastIndexOfAnyExceptInRange HasIn=ContainsAnyExceptInRange Among=false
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
}
