// expand: AS_WRITTEN
// expand: ,~IEqualityComparer<TKey>~comparer= ,~IEqualityComparer<TSource>~comparer= comparer=null

namespace System.Linq;

// The operators that compare keys, with a comparer and without.
public static partial class Enumerable
{
    public static IEnumerable<TSource> Distinct<TSource>(
        this IEnumerable<TSource> source,
        IEqualityComparer<TSource> comparer
    ) => Over(source, new DistinctIterator<TSource>(Unseen(Given(source), [], item => item, comparer)));

    public static IEnumerable<TSource> DistinctBy<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Over(
            source,
            new DistinctByIterator_67<TSource, TKey>(Unseen(Given(source, keySelector), [], keySelector, comparer))
        );

    public static IEnumerable<TSource> Union<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    )
    {
        IEnumerable<TSource> items = Unseen(first.Concat(second), [], item => item, comparer);
        return first is UnionIterator2<TSource> or UnionIteratorN<TSource>
            ? new UnionIteratorN<TSource>(items)
            : new UnionIterator2<TSource>(items);
    }

    public static IEnumerable<TSource> UnionBy<TSource, TKey>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => new UnionByIterator_344<TSource, TKey>(Unseen(first.Concat(second), [], Given(keySelector), comparer));

    public static IEnumerable<TSource> Except<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    ) => new ExceptIterator_88<TSource>(Unseen(Given(first, second), second, item => item, comparer));

    public static IEnumerable<TSource> ExceptBy<TSource, TKey>(
        this IEnumerable<TSource> first,
        IEnumerable<TKey> second,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => new ExceptByIterator_89<TSource, TKey>(Unseen(Given(first, second), second, Given(keySelector), comparer));

    public static IEnumerable<TSource> Intersect<TSource>(
        this IEnumerable<TSource> first,
        IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer
    ) => new IntersectIterator_121<TSource>(Shared(Given(first, second), second, item => item, comparer));

    public static IEnumerable<TSource> IntersectBy<TSource, TKey>(
        this IEnumerable<TSource> first,
        IEnumerable<TKey> second,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => new IntersectByIterator_122<TSource, TKey>(Shared(Given(first, second), second, Given(keySelector), comparer));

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
    ) => Over(source, new GroupByIterator<TSource, TKey>(Groups(source, keySelector, item => item, comparer)));

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Over(
            source,
            new GroupByIterator<TSource, TKey, TElement>(Groups(source, keySelector, elementSelector, comparer))
        );

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TKey, IEnumerable<TSource>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Over(
            source,
            new GroupByResultIterator<TSource, TKey, TResult>(
                Results(Groups(source, keySelector, item => item, comparer), resultSelector)
            )
        );

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    ) =>
        Over(
            source,
            new GroupByResultIterator<TSource, TKey, TElement, TResult>(
                Results(Groups(source, keySelector, elementSelector, comparer), resultSelector)
            )
        );
}
