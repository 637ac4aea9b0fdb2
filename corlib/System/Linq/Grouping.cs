namespace System.Linq;

public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>
{
    TKey Key { get; }
}

public interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>
{
    int Count { get; }

    IEnumerable<TElement> this[TKey key] { get; }

    bool Contains(TKey key);
}

internal sealed class Grouping<TKey, TElement>(TKey key) : IGrouping<TKey, TElement>, IList<TElement>
{
    internal readonly List<TElement> Items = [];

    public TKey Key => key;

    int ICollection<TElement>.Count => Items.Count;

    bool ICollection<TElement>.IsReadOnly => true;

    TElement IList<TElement>.this[int index]
    {
        get => (uint)index < (uint)Items.Count ? Items[index] : throw new ArgumentOutOfRangeException(nameof(index));
        set => throw new NotSupportedException();
    }

    public IEnumerator<TElement> GetEnumerator() => Items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    bool ICollection<TElement>.Contains(TElement item) => Items.Contains(item);

    int IList<TElement>.IndexOf(TElement item) => Items.IndexOf(item);

    void ICollection<TElement>.CopyTo(TElement[] array, int arrayIndex) => Items.CopyTo(array, arrayIndex);

    void ICollection<TElement>.Add(TElement item) => throw new NotSupportedException();

    bool ICollection<TElement>.Remove(TElement item) => throw new NotSupportedException();

    void ICollection<TElement>.Clear() => throw new NotSupportedException();

    void IList<TElement>.Insert(int index, TElement item) => throw new NotSupportedException();

    void IList<TElement>.RemoveAt(int index) => throw new NotSupportedException();
}

public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
{
    /// <summary>A set takes a null key, where a dictionary would not. Nothing leaves it, so its entries are in step with the groups.</summary>
    private readonly HashSet<TKey> _keys;
    private readonly List<Grouping<TKey, TElement>> _groups = [];

    private Lookup(IEqualityComparer<TKey> comparer) => _keys = new(comparer);

    internal static Lookup<TKey, TElement> Of<T>(
        IEnumerable<T> source,
        Func<T, TKey> keySelector,
        Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        var lookup = new Lookup<TKey, TElement>(comparer);
        foreach (T item in source)
        {
            TKey key = keySelector(item);
            int index = lookup._keys.FindOrAdd(key);
            if (index < 0)
                lookup._groups.Add(new(key));
            lookup._groups[index < 0 ? ~index : index].Items.Add(elementSelector(item));
        }
        return lookup;
    }

    public int Count => _groups.Count;

    public IEnumerable<TElement> this[TKey key] =>
        _keys.Find(key) is >= 0 and var index ? _groups[index] : Array.Empty<TElement>();

    public bool Contains(TKey key) => _keys.Contains(key);

    public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator() => _groups.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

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

    private static Func<TOuter, IEnumerable<TInner>, IEnumerable<TResult>> Pairing<TOuter, TInner, TResult>(
        Func<TOuter, TInner, TResult> combine,
        bool keepsUnmatched
    ) => (item, matches) => (keepsUnmatched ? matches.DefaultIfEmpty() : matches).Select(match => combine(item, match));

    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> keyComparer = null
    ) => source.AggregateBy(keySelector, 0, (count, _) => count + 1, keyComparer);

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func,
        IEqualityComparer<TKey> keyComparer = null
    ) => source.AggregateBy(keySelector, seedSelector: _ => seed, func, keyComparer);

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TKey, TAccumulate> seedSelector,
        Func<TAccumulate, TSource, TAccumulate> func,
        IEqualityComparer<TKey> keyComparer = null
    ) => Later(Given(source, keySelector), all =>
        {
            var totals = new Dictionary<TKey, TAccumulate>(keyComparer);
            foreach (TSource item in all)
            {
                TKey key = keySelector(item);
                ref TAccumulate total = ref totals.Place(key, out bool exists);
                total = func(exists ? total : seedSelector(key), item);
            }
            return totals;
        });
}
