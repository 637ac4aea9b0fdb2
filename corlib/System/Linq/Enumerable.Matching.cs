namespace System.Linq;

// What the operators that compare keys are made of.
public static partial class Enumerable
{
    private static IEnumerable<T> Unseen<T, TKey>(
        IEnumerable<T> source,
        IEnumerable<TKey> seenAlready,
        Func<T, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    )
    {
        var seen = new HashSet<TKey>(seenAlready, comparer);
        foreach (T item in source)
            if (seen.Add(keySelector(item)))
                yield return item;
    }

    private static IEnumerable<T> Shared<T, TKey>(
        IEnumerable<T> source,
        IEnumerable<TKey> keys,
        Func<T, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    )
    {
        var left = new HashSet<TKey>(keys, comparer);
        foreach (T item in source)
            if (left.Remove(keySelector(item)))
                yield return item;
    }

    /// <summary>As in SQL, a null key matches nothing.</summary>
    private static IEnumerable<TResult> Matched<TOuter, TInner, TKey, TResult>(
        IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKey,
        Func<TInner, TKey> innerKey,
        Func<TOuter, IEnumerable<TInner>, TResult> combine,
        IEqualityComparer<TKey> comparer
    )
    {
        ILookup<TKey, TInner> lookup = null;
        foreach (TOuter item in outer)
        {
            lookup ??= inner.ToLookup(innerKey, comparer);
            yield return combine(item, outerKey(item) is { } key ? lookup[key] : Array.Empty<TInner>());
        }
    }

    private static IEnumerable<TResult> Pairs<TOuter, TInner, TKey, TResult>(
        IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKey,
        Func<TInner, TKey> innerKey,
        Func<TOuter, TInner, TResult> combine,
        IEqualityComparer<TKey> comparer,
        bool keepsUnmatched
    )
    {
        foreach (var (item, matches) in Matched(outer, inner, outerKey, innerKey, ValueTuple.Create, comparer))
        foreach (TInner match in keepsUnmatched ? matches.DefaultIfEmpty() : matches)
            yield return combine(item, match);
    }

    private static IEnumerable<IGrouping<TKey, TElement>> Groups<T, TKey, TElement>(
        IEnumerable<T> source,
        Func<T, TKey> keySelector,
        Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        Given(source, keySelector);
        Given(elementSelector);
        return Later(() => Lookup<TKey, TElement>.Of(source, keySelector, elementSelector, comparer));
    }

    private static IEnumerable<TResult> Results<TKey, T, TResult>(
        IEnumerable<IGrouping<TKey, T>> groups,
        Func<TKey, IEnumerable<T>, TResult> resultSelector
    )
    {
        Given(resultSelector);
        return groups.Select(group => resultSelector(group.Key, group));
    }

    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> keyComparer = null
    ) =>
        Over(
            source,
            new CountByIterator_53<TSource, TKey>(
                Totals(source, keySelector, _ => 0, (count, _) => checked(count + 1), keyComparer)
            )
        );

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func,
        IEqualityComparer<TKey> keyComparer = null
    ) =>
        Over(
            source,
            new AggregateByIterator_50<TSource, TKey, TAccumulate>(
                Totals(source, keySelector, _ => seed, func, keyComparer)
            )
        );

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TKey, TAccumulate> seedSelector,
        Func<TAccumulate, TSource, TAccumulate> func,
        IEqualityComparer<TKey> keyComparer = null
    ) =>
        Over(
            source,
            new AggregateByIterator_51<TSource, TKey, TAccumulate>(
                Totals(source, keySelector, seedSelector, func, keyComparer)
            )
        );

    private static IEnumerable<KeyValuePair<TKey, TTotal>> Totals<T, TKey, TTotal>(
        IEnumerable<T> source,
        Func<T, TKey> keySelector,
        Func<TKey, TTotal> seedSelector,
        Func<TTotal, T, TTotal> func,
        IEqualityComparer<TKey> comparer
    )
    {
        Given(source, keySelector);
        Given(seedSelector, func);
        return Later(() =>
        {
            var totals = new Dictionary<TKey, TTotal>(comparer);
            foreach (T item in source)
            {
                TKey key = keySelector(item);
                ref TTotal total = ref totals.Place(key, out bool exists);
                total = func(exists ? total : seedSelector(key), item);
            }
            return totals;
        });
    }
}
