namespace System.Linq;

public static partial class Enumerable
{
    public static bool Any<TSource>(this IEnumerable<TSource> source) =>
        KnownCount(Given(source)) is >= 0 and var count ? count > 0 : TryAt(source, 0, out _);

    public static bool Any<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFirst(Given(source, predicate), predicate, out _);

    public static bool All<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        foreach (TSource item in new Walker<TSource>(Given(source, predicate)))
            if (!predicate(item))
                return false;
        return true;
    }

    public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value) =>
        source is ICollection<TSource> collection ? collection.Contains(value)
        : source is Query<TSource> query ? query.Has(value)
        : WalkToValue(Given(source).GetEnumerator(), value);

    internal static bool WalkToValue<T>(IEnumerator<T> items, T value)
    {
        using (items)
            while (items.MoveNext())
                if (Equality.Equal(items.Current, value))
                    return true;
        return false;
    }

    public static bool Contains<TSource>(
        this IEnumerable<TSource> source,
        TSource value,
        IEqualityComparer<TSource> comparer
    ) => source.Any(item => comparer?.Equals(item, value) ?? Equality.Equal(item, value));

    internal static int KnownCount<T>(IEnumerable<T> source) =>
        source is ICollection<T> sized ? sized.Count
        : source is Query<T> query ? query.KnownCount
        : source is ICollection untyped ? untyped.Count
        : -1;

    /// <summary>The items of an array or a list, which can then be read with no enumerator.</summary>
    internal static bool TryGetSpan<T>(IEnumerable<T> source, out ReadOnlySpan<T> items)
    {
        items =
            source is T[] array ? array
            : source.GetType() == typeof(List<T>) ? ((List<T>)source).Span
            : default(ReadOnlySpan<T>);
        return source is T[] || source.GetType() == typeof(List<T>);
    }

    public static bool TryGetNonEnumeratedCount<TSource>(this IEnumerable<TSource> source, out int count) =>
        KnownCount(Given(source)) is >= 0 and var known ? Result.Some(known, out count) : Result.None(out count);

    public static int Count<TSource>(this IEnumerable<TSource> source) =>
        Given(source) is ICollection<TSource> sized ? sized.Count
        : source is Query<TSource> query ? query.CountItems()
        : source is ICollection untyped ? untyped.Count
        : CountByWalking(source.GetEnumerator());

    internal static int CountByWalking<T>(IEnumerator<T> items)
    {
        int count = 0;
        using (items)
            while (items.MoveNext())
                count = checked(count + 1);
        return count;
    }

    public static int Count<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        int count = 0;
        foreach (TSource item in new Walker<TSource>(Given(source, predicate)))
            if (predicate(item))
                count = checked(count + 1);
        return count;
    }

    public static long LongCount<TSource>(this IEnumerable<TSource> source) => source.LongCount(_ => true);

    public static long LongCount<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.Where(predicate).Sum(_ => 1L);

    public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        first.SequenceEqual(second, null);

    public static bool SequenceEqual<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    )
    {
        if (Given(first, second) is ICollection<TSource> left && second is ICollection<TSource> right)
        {
            if (left.Count != right.Count || left.Count == 0)
                return left.Count == right.Count;
            if (TryGetSpan(first, out var these) && TryGetSpan(second, out var those))
                return these.SequenceEqual(those, comparer);
        }
        using IEnumerator<TSource> a = first.GetEnumerator(),
            b = second.GetEnumerator();
        while (a.MoveNext())
            if (!b.MoveNext() || !(comparer?.Equals(a.Current, b.Current) ?? Equality.Equal(a.Current, b.Current)))
                return false;
        return !b.MoveNext();
    }

    public static TSource Aggregate<TSource>(this IEnumerable<TSource> source, Func<TSource, TSource, TSource> func)
    {
        bool hasBegun = Result.None(out TSource total);
        foreach (TSource item in new Walker<TSource>(Given(source, func)))
            (total, hasBegun) = (hasBegun ? func(total, item) : item, true);
        return hasBegun ? total : throw NoElements();
    }

    public static TAccumulate Aggregate<TSource, TAccumulate>(
        this IEnumerable<TSource> source,
        TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func
    )
    {
        foreach (TSource item in new Walker<TSource>(Given(source, func)))
            seed = func(seed, item);
        return seed;
    }

    public static TResult Aggregate<TSource, TAccumulate, TResult>(
        this IEnumerable<TSource> source,
        TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func,
        Func<TAccumulate, TResult> resultSelector
    ) => Given(resultSelector)(source.Aggregate(seed, func));

    /// <summary>The first item with the greatest key or, for a negative `direction`, the least. Null keys come last.</summary>
    private static T Extreme<T, TKey>(
        IEnumerable<T> source,
        Func<T, TKey> keySelector,
        IComparer<TKey> comparer,
        int direction
    )
    {
        using IEnumerator<T> items = Given(source, keySelector).GetEnumerator();
        if (!items.MoveNext())
            return default(T) is null ? default : throw NoElements();
        T best = items.Current;
        for (TKey bestKey = keySelector(best); items.MoveNext(); )
        {
            T item = items.Current;
            if (
                keySelector(item) is { } key
                && (bestKey is null || Math.Sign(Sorting.Compare(comparer, key, bestKey)) == direction)
            )
                (best, bestKey) = (item, key);
        }
        return best;
    }

    private static T Extreme<T>(IEnumerable<T> source, int direction)
        where T : struct, IComparable<T>
    {
        if (!TryGetSpan(Given(source), out var items) || items.IsEmpty)
            return Extreme(source, item => item, null, direction);
        T best = items[0];
        foreach (T item in items)
            if (item.CompareTo(best) * direction > 0)
                best = item;
        return best;
    }
}
