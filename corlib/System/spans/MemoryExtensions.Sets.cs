// expand: Self=Span Find=IndexOfAny FindInRange=IndexOfAnyInRange Walk=Earliest Among=true Outcome= WORDS
// expand: Self=Span Find=LastIndexOfAny FindInRange=LastIndexOfAnyInRange Walk=Latest Among=true Outcome=
// expand: Self=Span Find=ContainsAny FindInRange=ContainsAnyInRange Walk=Earliest Among=true int=bool Outcome=Found WORDS
// expand: Self=Span Find=IndexOfAnyExcept FindInRange=IndexOfAnyExceptInRange Walk=Earliest Among=false Outcome= EXCEPT
// expand: Self=Span Find=LastIndexOfAnyExcept FindInRange=LastIndexOfAnyExceptInRange Walk=Latest Among=false Outcome= EXCEPT
// expand: Self=Span Find=ContainsAnyExcept FindInRange=ContainsAnyExceptInRange Walk=Earliest Among=false int=bool Outcome=Found EXCEPT
// expand: Self=ReadOnlySpan Find=IndexOfAny FindInRange=IndexOfAnyInRange Walk=Earliest Among=true Outcome= WORDS COMPARES
// expand: Self=ReadOnlySpan Find=LastIndexOfAny FindInRange=LastIndexOfAnyInRange Walk=Latest Among=true Outcome= COMPARES
// expand: Self=ReadOnlySpan Find=ContainsAny FindInRange=ContainsAnyInRange Walk=Earliest Among=true int=bool Outcome=Found WORDS COMPARES
// expand: Self=ReadOnlySpan Find=IndexOfAnyExcept FindInRange=IndexOfAnyExceptInRange Walk=Earliest Among=false Outcome= EXCEPT COMPARES
// expand: Self=ReadOnlySpan Find=LastIndexOfAnyExcept FindInRange=LastIndexOfAnyExceptInRange Walk=Latest Among=false Outcome= EXCEPT COMPARES
// expand: Self=ReadOnlySpan Find=ContainsAnyExcept FindInRange=ContainsAnyExceptInRange Walk=Earliest Among=false int=bool Outcome=Found EXCEPT COMPARES
using System.Buffers;
using static System.Searching;

namespace System;

// Searches for an item that is, or is not, in some set.
public static partial class MemoryExtensions
{
    public static int Find<T>(this Self<T> span, T value0, T value1)
        where T : IEquatable<T> => Outcome(Walk<T, Few<T>>(span, new(value0, value1, value1), Among));

    public static int Find<T>(this Self<T> span, T value0, T value1, T value2)
        where T : IEquatable<T> => Outcome(Walk<T, Few<T>>(span, new(value0, value1, value2), Among));

    public static int Find<T>(this Self<T> span, ReadOnlySpan<T> values)
        where T : IEquatable<T> => Outcome(Walk<T, Listed<T>>(span, new(values, null), Among));

    public static int Find<T>(this Self<T> span, SearchValues<T> values)
        where T : IEquatable<T> => Outcome(Walk<T, Prepared<T>>(span, new(values), Among));

    public static int FindInRange<T>(this Self<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> => Outcome(Walk<T, Between<T>>(span, new(lowInclusive, highInclusive), Among));

#if WORDS
    public static int Find(this Self<char> span, SearchValues<string> values) => Outcome(EarliestWord(span, values));
#elif EXCEPT
    public static int Find<T>(this Self<T> span, T value)
        where T : IEquatable<T> => span.Find(value, value);
#endif

#if COMPARES
    public static int Find<T>(this Self<T> span, ReadOnlySpan<T> values, IEqualityComparer<T> comparer = null) =>
        Outcome(Walk<T, Listed<T>>(span, new(values, comparer), Among));

    public static int Find<T>(this Self<T> span, T value0, T value1, IEqualityComparer<T> comparer = null) =>
        span.Find([value0, value1], comparer);

    public static int Find<T>(this Self<T> span, T value0, T value1, T value2, IEqualityComparer<T> comparer = null) =>
        span.Find([value0, value1, value2], comparer);
#if EXCEPT

    public static int Find<T>(this Self<T> span, T value, IEqualityComparer<T> comparer = null) =>
        span.Find([value], comparer);
#endif
#endif
}
