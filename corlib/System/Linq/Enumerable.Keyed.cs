// expand: AS_WRITTEN
// expand: ,~IEqualityComparer<TKey>~comparer= ,~IEqualityComparer<TSource>~comparer= comparer=null

namespace System.Linq;

// The operators that compare keys, with a comparer and without.
public static partial class Enumerable
{
    public static IEnumerable<TSource> Distinct<TSource>(
        this IEnumerable<TSource> source,
        IEqualityComparer<TSource> comparer
    ) => Unseen(Given(source), [], item => item, comparer);

    public static IEnumerable<TSource> DistinctBy<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => Unseen(Given(source, keySelector), [], keySelector, comparer);

    public static IEnumerable<TSource> Union<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    ) => first.Concat(second).Distinct(comparer);

    public static IEnumerable<TSource> UnionBy<TSource, TKey>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => first.Concat(second).DistinctBy(keySelector, comparer);

    public static IEnumerable<TSource> Except<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    ) => first.ExceptBy(second, item => item, comparer);

    public static IEnumerable<TSource> ExceptBy<TSource, TKey>(
        this IEnumerable<TSource> first,
        IEnumerable<TKey> second,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => Unseen(Given(first, second), second, Given(keySelector), comparer);

    public static IEnumerable<TSource> Intersect<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    ) => first.IntersectBy(second, item => item, comparer);

    public static IEnumerable<TSource> IntersectBy<TSource, TKey>(
        this IEnumerable<TSource> first,
        IEnumerable<TKey> second,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => Shared(Given(first, second), second, Given(keySelector), comparer);

    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => source.ToLookup(keySelector, item => item, comparer);

    public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    ) => Lookup<TKey, TElement>.Of(Given(source, keySelector), keySelector, Given(elementSelector), comparer);

    public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => source.GroupBy(keySelector, item => item, (IEqualityComparer<TKey>)comparer);

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    ) => Later(Given(source, keySelector), all => all.ToLookup(keySelector, elementSelector, comparer));

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TKey, IEnumerable<TSource>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) => source.GroupBy(keySelector, item => item, resultSelector, comparer);

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        source
            .GroupBy(keySelector, elementSelector, (IEqualityComparer<TKey>)comparer)
            .Select(group => resultSelector(group.Key, group));

    public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector,
        Func<TOuter, IEnumerable<TInner>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Matched(
            Given(outer, inner),
            inner,
            Given(outerKeySelector, innerKeySelector),
            innerKeySelector,
            Given(resultSelector),
            comparer
        );

    public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector,
        Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Flatten(
            outer.GroupJoin(
                inner,
                outerKeySelector,
                innerKeySelector,
                Pairing(Given(resultSelector), keepsUnmatched: false),
                comparer
            )
        );

    public static IEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector,
        Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Flatten(
            outer.GroupJoin(
                inner,
                outerKeySelector,
                innerKeySelector,
                Pairing(Given(resultSelector), keepsUnmatched: true),
                comparer
            )
        );

    public static IEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector,
        Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        Given(outer, inner);
        Given(outerKeySelector, innerKeySelector);
        Given(resultSelector);
        return inner.LeftJoin(
            outer,
            innerKeySelector,
            outerKeySelector,
            (right, left) => resultSelector(left, right),
            comparer
        );
    }
}
