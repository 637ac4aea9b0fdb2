// expand: Self=SortedDictionary TREE
// expand: Self=SortedList

namespace System.Collections.Generic;

public partial class Self<TKey, TValue>
{
    private readonly RankedTree<TKey, TValue> _tree;

    public Self()
        : this((IComparer<TKey>)null) { }

    public Self(IComparer<TKey> comparer) => _tree = new(comparer);

    public Self(IDictionary<TKey, TValue> dictionary)
        : this(dictionary, null) { }

    public Self(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer)
        : this(comparer)
    {
        Check.NotNull(dictionary);
#if !TREE
        Capacity = dictionary.Count;
#endif

        foreach (var (key, value) in dictionary)
            Add(key, value);
    }

    public int Count => _tree.Count;
    public IComparer<TKey> Comparer => _tree.Comparer;

    private static Exception Modified() => Errors.ModifiedSinceEnumerator();

    private KeyValuePair<TKey, TValue> At(int index)
    {
        var node = _tree.At(index);
        return new(node.Key, node.Value);
    }

    private int Search(TKey key, out RankedTree<TKey, TValue>.Node node)
    {
        Check.NotNull(key);
#if TREE
        return _tree.Search(key, out node);
#else
        try
        {
            return _tree.Search(key, out node);
        }
        catch (Exception failure)
        {
            throw new InvalidOperationException("Failed to compare two elements in the array.", failure);
        }
#endif
    }

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value) ? value : throw Errors.KeyNotFound(key);
        set
        {
            _tree.Version++;
            int rank = Search(key, out var node);
            if (rank < 0)
                Insert(~rank, key, value);
            else
                node.Value = value;
        }
    }

    public void Add(TKey key, TValue value)
    {
        int rank = Search(key, out _);
        Insert(rank < 0 ? ~rank : throw Duplicate(key, value), key, value);
    }

    public bool ContainsKey(TKey key) => Search(key, out _) >= 0;

    public bool ContainsValue(TValue value) => Linq.Enumerable.Contains(Values, value, null);

    public bool TryGetValue(TKey key, out TValue value) =>
        Search(key, out var node) >= 0 ? Result.Some(node.Value, out value) : Result.None(out value);

    public bool Remove(TKey key)
    {
        int rank = Search(key, out _);
        if (rank >= 0)
            _tree.RemoveAt(rank);
        return rank >= 0;
    }

    public void Clear()
    {
        while (Count > 0)
            _tree.RemoveAt(0);
    }

#if TREE
    private void Insert(int rank, TKey key, TValue value) => _tree.Insert(rank, key, value);

    private int Version => _tree.Version;
    public KeyCollection Keys => new(this);
    public ValueCollection Values => new(this);

    private static Exception Duplicate(TKey key, TValue value) => Errors.DuplicateKey(KeyValuePair.Create(key, value));
#else
    public Self(int capacity)
        : this(capacity, null) { }

    public Self(int capacity, IComparer<TKey> comparer)
        : this(comparer)
    {
        Check.NotBelowZero(capacity);
        Capacity = capacity;
    }

    /// <summary>That of .NET's arrays. The tree needs none.</summary>
    public int Capacity
    {
        get;
        set =>
            field =
                value >= Count
                    ? value
                    : throw new ArgumentOutOfRangeException(
                        nameof(value),
                        value,
                        "capacity was less than the current size."
                    );
    }

    public void TrimExcess()
    {
        if (Count < (int)(Capacity * 0.9))
            Capacity = Count;
    }

    private void Insert(int rank, TKey key, TValue value)
    {
        if (Count == Capacity)
            Capacity = Count == 0 ? 4 : 2 * Count;
        _tree.Insert(rank, key, value);
    }

    public void SetValueAtIndex(int index, TValue value) => this[GetKeyAtIndex(index)] = value;

    public IList<TKey> Keys => field ??= new KeyList(this);
    public IList<TValue> Values => field ??= new ValueList(this);

    private static Exception Duplicate(TKey key, TValue _) =>
        new ArgumentException(Errors.DuplicateKey(key).Message, nameof(key));

    private int Within(int index) =>
        (uint)index < (uint)Count
            ? index
            : throw new ArgumentOutOfRangeException(
                nameof(index),
                index,
                "Index was out of range. Must be non-negative and less than the size of the collection."
            );

    public TKey GetKeyAtIndex(int index) => At(Within(index)).Key;

    public TValue GetValueAtIndex(int index) => At(Within(index)).Value;

    public void RemoveAt(int index) => _tree.RemoveAt(Within(index));

    public int IndexOfKey(TKey key) => Math.Max(Search(key, out _), -1);

    public int IndexOfValue(TValue value) => Values.IndexOf(value);

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
    {
        for (int i = 0, version = _tree.Version; version == _tree.Version ? i < Count : throw Modified(); i++)
            yield return At(i);
    }

    private sealed class KeyList(Self<TKey, TValue> owner) : Column<TKey>(owner, owner.GetKeyAtIndex);

    private sealed class ValueList(Self<TKey, TValue> owner) : Column<TValue>(owner, owner.GetValueAtIndex);

    private abstract class Column<T>(Self<TKey, TValue> owner, Func<int, T> get)
        : IList<T>,
            IReadOnlyList<T>,
            ICollection
    {
        private static NotSupportedException Refusal() =>
            new(
                "This operation is not supported on SortedList nested types because they require modifying the original SortedList."
            );

        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => owner;

        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);

        public int Count => owner.Count;
        public bool IsReadOnly => true;

        public T this[int index]
        {
            get => get(index);
            set => throw Refusal();
        }

        public int IndexOf(T item)
        {
            for (int i = 0; i < Count; i++)
                if (Equality.Equal(get(i), item))
                    return i;
            return -1;
        }

        public bool Contains(T item) => IndexOf(item) >= 0;

        public void CopyTo(T[] array, int arrayIndex) => Untyped.CopyTo(this, Count, array, arrayIndex);

        public IEnumerator<T> GetEnumerator() => Linq.Enumerable.Select(owner, (_, i) => get(i)).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public void Add(T item) => throw Refusal();

        public void Clear() => throw Refusal();

        public void Insert(int index, T item) => throw Refusal();

        public bool Remove(T item) => throw Refusal();

        public void RemoveAt(int index) => throw Refusal();
    }
#endif
}
