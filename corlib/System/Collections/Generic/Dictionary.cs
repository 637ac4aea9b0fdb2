namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    private KeyCollection _keys;
    private ValueCollection _values;

    public Dictionary() { }

    public Dictionary(int capacity) => EnsureCapacity(capacity);

    public Dictionary(IEqualityComparer<TKey> comparer) => _comparer = comparer;

    public Dictionary(int capacity, IEqualityComparer<TKey> comparer)
        : this(capacity) => _comparer = comparer;

    public Dictionary(IDictionary<TKey, TValue> dictionary)
        : this(dictionary, null) { }

    public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
        : this(
            (IEnumerable<KeyValuePair<TKey, TValue>>)dictionary ?? throw new ArgumentNullException(nameof(dictionary)),
            comparer
        ) { }

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection)
        : this(collection, null) { }

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this((collection as ICollection<KeyValuePair<TKey, TValue>>)?.Count ?? 0, comparer)
    {
        Check.NotNull(collection);
        if (collection is Dictionary<TKey, TValue> other)
            foreach (var pair in other)
                Add(pair.Key, pair.Value);
        else if (Linq.Enumerable.TryGetSpan(collection, out var pairs))
            foreach (var pair in pairs)
                Add(pair.Key, pair.Value);
        else
            foreach (var pair in collection)
                Add(pair.Key, pair.Value);
    }

    public KeyCollection Keys => _keys ??= new(this);
    public ValueCollection Values => _values ??= new(this);

    public TValue this[TKey key]
    {
        get
        {
            int index = IndexOf(key);
            return index >= 0 ? _entries[index].Value : throw Errors.KeyNotFound(key);
        }
        set
        {
            int index = Enter(key);
            _entries[index < 0 ? ~index : index].Value = value;
        }
    }

    private int IndexOf(TKey key)
    {
        Check.NotNull(key);
        return Find(key);
    }

    private int Enter(TKey key)
    {
        Check.NotNull(key);
        return FindOrAdd(key);
    }

    internal ref TValue ValueOrNull(TKey key)
    {
        int index = IndexOf(key);
        return ref index < 0 ? ref Unsafe.NullRef<TValue>() : ref _entries[index].Value;
    }

    internal ref TValue Place(TKey key, out bool exists)
    {
        int index = Enter(key);
        exists = index >= 0;
        return ref _entries[exists ? index : ~index].Value;
    }

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value))
            throw Errors.DuplicateKey(key);
    }

    public bool TryAdd(TKey key, TValue value)
    {
        int index = Enter(key);
        if (index < 0)
            _entries[~index].Value = value;
        return index < 0;
    }

    public bool ContainsKey(TKey key) => IndexOf(key) >= 0;

    public bool ContainsValue(TValue value)
    {
        foreach (var pair in this)
            if (Equality.Equal(pair.Value, value))
                return true;
        return false;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = IndexOf(key);
        value = index < 0 ? default : _entries[index].Value;
        return index >= 0;
    }

    public bool Remove(TKey key) => Remove(key, out _);

    public bool Remove(TKey key, out TValue value)
    {
        int index = IndexOf(key);
        if (index < 0)
            return Result.None(out value);
        value = _entries[index].Value;
        Delete(index);
        return true;
    }

    public Enumerator GetEnumerator() => new(this);

    public partial struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        private readonly Dictionary<TKey, TValue> _dictionary;
        private readonly int _version;
        private int _next;
        private readonly bool _givesEntries;

        internal Enumerator(Dictionary<TKey, TValue> dictionary, bool givesEntries = false)
        {
            _givesEntries = givesEntries;
            _dictionary = dictionary;
            _version = dictionary._version;
        }

        public KeyValuePair<TKey, TValue> Current { get; private set; }
        object IEnumerator.Current =>
            _next <= 0 ? throw Errors.NotEnumerating()
            : _givesEntries ? new DictionaryEntry(Current.Key, Current.Value)
            : Current;

        public bool MoveNext()
        {
            int index = _dictionary.Step(ref _next, _version);
            Current = index < 0 ? default : new(_dictionary._entries[index].Key, _dictionary._entries[index].Value);
            return index >= 0;
        }

        void IEnumerator.Reset() =>
            this = _version == _dictionary._version ? new(_dictionary, _givesEntries) : throw Errors.Modified();

        public void Dispose() { }
    }
}
