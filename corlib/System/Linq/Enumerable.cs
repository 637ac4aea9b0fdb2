namespace System.Linq;

/// <summary>Each operator checks its arguments at once, and reads its source only when it is enumerated.</summary>
public static partial class Enumerable
{
    /// <summary>Passes the first argument on once none is null, so that an iterator can be called with it.</summary>
    private static T Given<T>(
        T first,
        object second,
        [CallerArgumentExpression(nameof(first))] string firstName = null,
        [CallerArgumentExpression(nameof(second))] string secondName = null
    )
        where T : class
    {
        if (first is null || second is null)
            throw new ArgumentNullException(first is null ? firstName : secondName);
        return first;
    }

    private static T Given<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null)
        where T : class => value ?? throw new ArgumentNullException(name);

    public static IEnumerable<TSource> AsEnumerable<TSource>(this IEnumerable<TSource> source) => source;

    private static bool IsEmptyArray<T>(IEnumerable<T> source) => source is T[] { Length: 0 };

    /// <summary>Most operators give an empty array for one.</summary>
    private static IEnumerable<TResult> Over<T, TResult>(IEnumerable<T> source, IEnumerable<TResult> query) =>
        IsEmptyArray(source) ? Empty<TResult>() : query;

    public static IEnumerable<TSource> Where<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, bool> predicate
    ) =>
        Given(source, predicate) switch
        {
            TSource[] array => array.Length == 0 ? source : new ArrayWhereIterator<TSource>(source, predicate),
            List<TSource> => new ListWhereIterator<TSource>(source, predicate),
            WhereQuery<TSource> filtered => filtered.Narrowed(predicate),
            _ => new IEnumerableWhereIterator<TSource>(source, predicate),
        };

    public static IEnumerable<TResult> Select<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, TResult> selector
    ) =>
        Given(source, selector) is Query<TSource> query
            ? query.Selecting(selector)
            : SelectFromCollection(source, selector);

    private static IEnumerable<TResult> SelectFromCollection<T, TResult>(
        IEnumerable<T> source,
        Func<T, TResult> selector
    ) =>
        source switch
        {
            T[] array => array.Length == 0 ? Empty<TResult>() : new ArraySelectIterator<T, TResult>(source, selector),
            List<T> => new ListSelectIterator<T, TResult>(source, selector),
            IList<T> => new IListSelectIterator<T, TResult>(source, selector),
            _ => new IEnumerableSelectIterator<T, TResult>(source, selector),
        };

    public static IEnumerable<(int Index, TSource Item)> Index<TSource>(this IEnumerable<TSource> source) =>
        Over(source, new IndexIterator_115<TSource>(Indexed(Given(source), (item, index) => (index, item))));

    private static IEnumerable<TResult> Indexed<T, TResult>(IEnumerable<T> source, Func<T, int, TResult> selector)
    {
        int index = -1;
        foreach (T item in source)
            yield return selector(item, checked(++index));
    }

    public static IEnumerable<TSource> Where<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate
    ) => Over(source, new WhereIterator_350<TSource>(Counting(Given(source, predicate), predicate, Where)));

    /// <summary>Runs an operator with a predicate that also takes an index, which starts again for each enumeration.</summary>
    private static IEnumerable<T> Counting<T>(
        IEnumerable<T> source,
        Func<T, int, bool> predicate,
        Func<IEnumerable<T>, Func<T, bool>, IEnumerable<T>> apply
    ) =>
        Later(() =>
        {
            int index = -1;
            return apply(source, item => predicate(item, checked(++index)));
        });

    public static IEnumerable<TResult> Select<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, int, TResult> selector
    ) => Over(source, new SelectIterator_251<TSource, TResult>(Indexed(Given(source, selector), selector)));

    private static IEnumerable<T> Flatten<T>(IEnumerable<IEnumerable<T>> groups)
    {
        foreach (IEnumerable<T> group in groups)
        foreach (T item in group)
            yield return item;
    }

    private static IEnumerable<TResult> Paired<T, TInner, TResult>(
        IEnumerable<T> source,
        Func<T, int, IEnumerable<TInner>> innerOf,
        Func<T, TInner, TResult> combine
    )
    {
        int index = -1;
        foreach (T outer in source)
        foreach (TInner inner in innerOf(outer, checked(++index)))
            yield return combine(outer, inner);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, IEnumerable<TResult>> selector
    ) => Over(source, new SelectManySingleSelectorIterator<TSource, TResult>(Flatten(source.Select(selector))));

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, int, IEnumerable<TResult>> selector
    ) => Over(source, new SelectManyIterator_262<TSource, TResult>(Flatten(source.Select(selector))));

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector
    ) =>
        Over(
            Given(source, collectionSelector),
            new SelectManyIterator_266<TSource, TCollection, TResult>(
                Paired(source, (outer, _) => collectionSelector(outer), Given(resultSelector))
            )
        );

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, int, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector
    ) =>
        Over(
            Given(source, collectionSelector),
            new SelectManyIterator_264<TSource, TCollection, TResult>(
                Paired(source, collectionSelector, Given(resultSelector))
            )
        );

    public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source)
    {
        return default(TResult) is not null && source is IEnumerable<TResult> all
            ? all
            : new OfTypeIterator<TResult>(Run(Given(source)));
        static IEnumerable<TResult> Run(IEnumerable source)
        {
            foreach (object item in source)
                if (item is TResult result)
                    yield return result;
        }
    }

    public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source)
    {
        return source is IEnumerable<TResult> all ? all
            : source is ICollection sized ? new CastICollectionIterator<TResult>(sized, Run(source))
            : new CastIterator_36<TResult>(Run(Given(source)));
        static IEnumerable<TResult> Run(IEnumerable source)
        {
            foreach (object item in source)
                yield return (TResult)item;
        }
    }

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source) =>
        source.DefaultIfEmpty(default);

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source, TSource defaultValue)
    {
        return source is TSource[] { Length: > 0 }
            ? source
            : new DefaultIfEmptyIterator<TSource>(source, Run(Given(source)));
        IEnumerable<TSource> Run(IEnumerable<TSource> source)
        {
            bool isEmpty = true;
            foreach (TSource item in source)
            {
                isEmpty = false;
                yield return item;
            }
            if (isEmpty)
                yield return defaultValue;
        }
    }

    public static IEnumerable<TSource> Shuffle<TSource>(this IEnumerable<TSource> source) =>
        Over(
            Given(source),
            new ShuffleIterator<TSource>(
                source,
                Later(() =>
                {
                    TSource[] items = source.ToArray();
                    Random.Shared.Shuffle(items);
                    return items;
                })
            )
        );

    private sealed class CastICollectionIterator<T>(ICollection source, IEnumerable<T> items) : QueryFacade<T>(items)
    {
        public override int KnownCount => source.Count;
    }

    private sealed class DefaultIfEmptyIterator<T>(IEnumerable<T> source, IEnumerable<T> items) : QueryFacade<T>(items)
    {
        public override int KnownCount => Enumerable.KnownCount(source) is var count && count == 0 ? 1 : count;
    }

    private sealed class ShuffleIterator<T>(IEnumerable<T> source, IEnumerable<T> items) : QueryFacade<T>(items)
    {
        public override int KnownCount => Enumerable.KnownCount(source);

        public override IEnumerable<T> Part(int skipped, int taken) =>
            skipped == 0 ? new ShuffleTakeIterator<T>(new PartQuery<T>(this, 0, taken)) : null;
    }

    /// <summary>For an operator that needs all of its source before it can give anything.</summary>
    private static IEnumerable<T> Later<T>(Func<IEnumerable<T>> compute)
    {
        foreach (T item in compute())
            yield return item;
    }

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second
    ) => new ZipIterator_361<TFirst, TSecond>(Zipped(Given(first, second), second, ValueTuple.Create));

    public static IEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>(
        this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second,
        IEnumerable<TThird> third
    ) =>
        new ZipIterator_363<TFirst, TSecond, TThird>(
            Zipped(first.Zip(second), Given(third), (pair, last) => (pair.First, pair.Second, last))
        );

    public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second,
        Func<TFirst, TSecond, TResult> resultSelector
    ) => new ZipIterator_362<TFirst, TSecond, TResult>(Zipped(Given(first, second), second, Given(resultSelector)));

    private static IEnumerable<TResult> Zipped<TFirst, TSecond, TResult>(
        IEnumerable<TFirst> first,
        IEnumerable<TSecond> second,
        Func<TFirst, TSecond, TResult> combine
    )
    {
        using IEnumerator<TFirst> a = first.GetEnumerator();
        using IEnumerator<TSecond> b = second.GetEnumerator();
        while (a.MoveNext() && b.MoveNext())
            yield return combine(a.Current, b.Current);
    }
}
