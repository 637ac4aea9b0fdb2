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

    private protected Lookup(IEqualityComparer<TKey> comparer) => _keys = new(comparer);

    internal static Lookup<TKey, TElement> Of<T>(
        IEnumerable<T> source,
        Func<T, TKey> keySelector,
        Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        Lookup<TKey, TElement> lookup = source is T[] { Length: 0 }
            ? new EmptyLookup<TKey, TElement>()
            : new CollectionLookup<TKey, TElement>(comparer);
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

internal sealed class CollectionLookup<TKey, TElement>(IEqualityComparer<TKey> comparer)
    : Lookup<TKey, TElement>(comparer);

internal sealed class EmptyLookup<TKey, TElement>() : Lookup<TKey, TElement>(null);
