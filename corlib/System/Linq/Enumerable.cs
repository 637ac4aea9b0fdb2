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

    public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();

    public static IEnumerable<int> Range(int start, int count) =>
        count < 0 || (long)start + count - 1 > int.MaxValue
            ? throw new ArgumentOutOfRangeException(nameof(count))
            : new RangeQuery(start, count);

    public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
        Range(0, count).Select(_ => element);

    public static IEnumerable<T> InfiniteSequence<T>(T start, T step)
        where T : IAdditionOperators<T, T, T>
    {
        Check.NotNull(start);
        Check.NotNull(step);
        return Run();

        IEnumerable<T> Run()
        {
            for (T value = start; ; value += step)
                yield return value;
        }
    }

    public static IEnumerable<T> Sequence<T>(T start, T endInclusive, T step)
        where T : INumber<T>
    {
        string wrong =
            T.IsNaN(start) ? nameof(start)
            : T.IsNaN(endInclusive) ? nameof(endInclusive)
            : T.IsNaN(step) || (T.IsZero(step) && start != endInclusive) ? nameof(step)
            : IsBeyond(start, endInclusive) ? nameof(endInclusive)
            : null;
        return wrong is null ? Run() : throw new ArgumentOutOfRangeException(wrong);

        bool IsBeyond(T value, T other) => T.IsNegative(step) ? value < other : value > other;

        IEnumerable<T> Run()
        {
            for (T value = start; !IsBeyond(value, endInclusive); value += step)
            {
                yield return value;
                // The next one has wrapped round, or the step is lost in rounding.
                if (!IsBeyond(value + step, value))
                    break;
            }
        }
    }

    public static IEnumerable<TSource> Where<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, bool> predicate
    ) => new WhereQuery<TSource>(Given(source, predicate), predicate);

    public static IEnumerable<TResult> Select<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, TResult> selector
    ) => new SelectQuery<TSource, TResult>(Given(source, selector), selector);

    public static IEnumerable<(int Index, TSource Item)> Index<TSource>(this IEnumerable<TSource> source)
    {
        return Run(Given(source));
        static IEnumerable<(int, TSource)> Run(IEnumerable<TSource> source)
        {
            int index = 0;
            foreach (TSource item in source)
                yield return (checked(index++), item);
        }
    }

    public static IEnumerable<TSource> Where<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate
    ) => Given(source, predicate).Index().Where(at => predicate(at.Item, at.Index)).Select(at => at.Item);

    public static IEnumerable<TResult> Select<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, int, TResult> selector
    ) => Given(source, selector).Index().Select(at => selector(at.Item, at.Index));

    private static IEnumerable<T> Flatten<T>(IEnumerable<IEnumerable<T>> groups)
    {
        foreach (IEnumerable<T> group in groups)
        foreach (T item in group)
            yield return item;
    }

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, IEnumerable<TResult>> selector
    ) => Flatten(source.Select(selector));

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, int, IEnumerable<TResult>> selector
    ) => Flatten(source.Select(selector));

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector
    )
    {
        Given(collectionSelector, resultSelector);
        return source.SelectMany(outer => collectionSelector(outer).Select(inner => resultSelector(outer, inner)));
    }

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(
        this IEnumerable<TSource> source,
        Func<TSource, int, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector
    )
    {
        Given(collectionSelector, resultSelector);
        return source.SelectMany(
            (outer, i) => collectionSelector(outer, i).Select(inner => resultSelector(outer, inner))
        );
    }

    public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source)
    {
        return Run(Given(source));
        static IEnumerable<TResult> Run(IEnumerable source)
        {
            foreach (object item in source)
                if (item is TResult result)
                    yield return result;
        }
    }

    public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source)
    {
        return source as IEnumerable<TResult> ?? Run(Given(source));
        static IEnumerable<TResult> Run(IEnumerable source)
        {
            foreach (object item in source)
                yield return (TResult)item;
        }
    }

    public static IEnumerable<TSource> Concat<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        new Chain<TSource>(Given(first, second), second);

    public static IEnumerable<TSource> Append<TSource>(this IEnumerable<TSource> source, TSource element) =>
        new Chain<TSource>(Given(source), new[] { element });

    public static IEnumerable<TSource> Prepend<TSource>(this IEnumerable<TSource> source, TSource element) =>
        new Chain<TSource>(new[] { element }, Given(source));

    /// <summary>Chains of chains are walked with a stack, so that appending in a loop stays linear.</summary>
    private sealed class Chain<T>(IEnumerable<T> first, IEnumerable<T> second) : IEnumerable<T>
    {
        private readonly IEnumerable<T> _first = first,
            _second = second;

        public int KnownCount
        {
            get
            {
                int total = 0;
                foreach (IEnumerable<T> part in Parts())
                    if (Enumerable.KnownCount(part) is >= 0 and var count)
                        total = checked(total + count);
                    else
                        return -1;
                return total;
            }
        }

        public IEnumerator<T> GetEnumerator() => Flatten(Parts()).GetEnumerator();

        private IEnumerable<IEnumerable<T>> Parts()
        {
            var pending = new Stack<IEnumerable<T>>();
            pending.Push(this);
            while (pending.TryPop(out IEnumerable<T> part))
                if (part is Chain<T> chain)
                {
                    pending.Push(chain._second);
                    pending.Push(chain._first);
                }
                else
                    yield return part;
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source) =>
        source.DefaultIfEmpty(default);

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source, TSource defaultValue)
    {
        return Run(Given(source));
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

    public static IEnumerable<TSource> Reverse<TSource>(this TSource[] source) => source.AsEnumerable().Reverse();

    public static IEnumerable<TSource> Reverse<TSource>(this IEnumerable<TSource> source) =>
        new ReverseQuery<TSource>(Given(source));

    public static IEnumerable<TSource> Shuffle<TSource>(this IEnumerable<TSource> source) => Later(Given(source), all =>
        {
            TSource[] items = all.ToArray();
            Random.Shared.Shuffle(items);
            return items;
        });

    /// <summary>An operator that needs all of its source before it can give anything.</summary>
    private static IEnumerable<TResult> Later<TSource, TResult>(
        IEnumerable<TSource> source,
        Func<IEnumerable<TSource>, IEnumerable<TResult>> compute
    )
    {
        foreach (TResult item in compute(source))
            yield return item;
    }

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second
    ) => first.Zip(second, ValueTuple.Create);

    public static IEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>(
        this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second,
        IEnumerable<TThird> third
    ) => first.Zip(second).Zip(Given(third), (pair, last) => (pair.First, pair.Second, last));

    public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second,
        Func<TFirst, TSecond, TResult> resultSelector
    )
    {
        Given(first, second);
        Given(resultSelector);
        return Run();
        IEnumerable<TResult> Run()
        {
            using IEnumerator<TFirst> a = first.GetEnumerator();
            using IEnumerator<TSecond> b = second.GetEnumerator();
            while (a.MoveNext() && b.MoveNext())
                yield return resultSelector(a.Current, b.Current);
        }
    }

    public static TSource[] ToArray<TSource>(this IEnumerable<TSource> source)
    {
        if (source is not ICollection<TSource> sized)
            return Gather(Given(source));
        TSource[] items = sized.Count == 0 ? [] : new TSource[sized.Count];
        sized.CopyTo(items, 0);
        return items;
    }

    /// <summary>As in .NET, only the result is allocated.</summary>
    private static T[] Gather<T>(IEnumerable<T> source)
    {
        T[] items = Scratch.Array<T>(16);
        int count = 0;
        foreach (T item in source)
        {
            if (count == items.Length)
                items = Buffer.CopyStart(Scratch.Array<T>(Array.Doubled(count)), items, count);
            items[count++] = item;
        }
        return count == 0 ? [] : Buffer.CopyStart(new T[count], items, count);
    }

    public static List<TSource> ToList<TSource>(this IEnumerable<TSource> source) =>
        source is Query<TSource> ? List<TSource>.Over(source.ToArray()) : new(Given(source));

    public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source) => new(Given(source));

    public static HashSet<TSource> ToHashSet<TSource>(
        this IEnumerable<TSource> source,
        IEqualityComparer<TSource> comparer
    ) => new(Given(source), comparer);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source
    ) => new(Given(source));

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source
    ) => source.ToDictionary(comparer: null);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source,
        IEqualityComparer<TKey> comparer
    ) => source.ToDictionary(pair => pair.Key, pair => pair.Value, comparer);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector
    ) => source.ToDictionary(keySelector, item => item, null);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => source.ToDictionary(keySelector, item => item, comparer);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector
    ) => source.ToDictionary(keySelector, elementSelector, null);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        Given(source, keySelector);
        Given(elementSelector);
        var map = new Dictionary<TKey, TElement>(Math.Max(KnownCount(source), 0), comparer);
        foreach (TSource item in source)
            map.Add(keySelector(item), elementSelector(item));
        return map;
    }

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source,
        IEqualityComparer<TKey> comparer
    ) => new(Given(source), comparer);
}
