// expand: Pick=First PickOrDefault=FirstOrDefault TryPick=TryFirst
// expand: Pick=Last PickOrDefault=LastOrDefault TryPick=TryLast
// expand: Pick=Single PickOrDefault=SingleOrDefault TryPick=TrySingle

namespace System.Linq;

public static partial class Enumerable
{
    public static TSource Pick<TSource>(this IEnumerable<TSource> source) =>
        TryPick(Given(source), null, out TSource found) ? found : throw NoElements();

    public static TSource Pick<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryPick(Given(source, predicate), predicate, out TSource found) ? found : throw NoMatch();

    public static TSource PickOrDefault<TSource>(this IEnumerable<TSource> source) =>
        source.PickOrDefault(default(TSource));

    public static TSource PickOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TryPick(Given(source), null, out TSource found) ? found : defaultValue;

    public static TSource PickOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.PickOrDefault(predicate, default);

    public static TSource PickOrDefault<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, bool> predicate,
        TSource defaultValue
    ) => TryPick(Given(source, predicate), predicate, out TSource found) ? found : defaultValue;
}
