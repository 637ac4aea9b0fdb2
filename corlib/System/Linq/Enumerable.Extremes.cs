// expand: Best=Min BestBy=MinBy Direction=-1
// expand: Best=Max BestBy=MaxBy Direction=1

namespace System.Linq;

public static partial class Enumerable
{
    public static TSource Best<TSource>(this IEnumerable<TSource> source) => source.Best(comparer: null);

    public static TSource Best<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        Extreme(source, item => item, comparer, Direction);

    public static TResult Best<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        Best<TResult>(source.Select(selector));

    public static TSource BestBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        source.BestBy(keySelector, null);

    public static TSource BestBy<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IComparer<TKey> comparer
    ) => Extreme(source, keySelector, comparer, Direction);
}
