using System.Linq;

namespace System.Collections;

/// <summary>Double hashing, enumerated from the last slot to the first: with numbers as keys, programs see .NET's order.</summary>
public class Hashtable : IDictionary, ICloneable
{
    private const float FullLoad = 0.72f;
    private const int Stride = 101;

    private struct Slot
    {
        public object Key,
            Value;

        /// <summary>Some key has had to go further.</summary>
        public bool IsPassed;
    }

    private readonly IEqualityComparer _comparer;
    private readonly float _load;
    private Slot[] _slots;
    private int _passed;
    private int _version;

    public Hashtable()
        : this(0, null) { }

    public Hashtable(int capacity)
        : this(capacity, null) { }

    public Hashtable(IEqualityComparer equalityComparer)
        : this(0, equalityComparer) { }

    public Hashtable(int capacity, IEqualityComparer equalityComparer)
        : this(capacity, 1, equalityComparer) { }

    public Hashtable(int capacity, float loadFactor)
        : this(capacity, loadFactor, null) { }

    public Hashtable(int capacity, float loadFactor, IEqualityComparer equalityComparer)
    {
        Check.NotBelowZero(capacity);
        _load = loadFactor is >= 0.1f and <= 1
            ? FullLoad * loadFactor
            : throw new ArgumentOutOfRangeException(nameof(loadFactor), "Load factor needs to be between 0.1 and 1.0.");
        _slots = new Slot[Primes.AtLeast((int)(capacity / _load))];
        _comparer = equalityComparer ?? EqualityComparer<object>.Default;
    }

    public Hashtable(IDictionary d)
        : this(d, null) { }

    /// <summary>There is one thread.</summary>
    public static Hashtable Synchronized(Hashtable table) => table ?? throw new ArgumentNullException(nameof(table));

    public Hashtable(IDictionary d, IEqualityComparer equalityComparer)
        : this(d?.Count ?? throw new ArgumentNullException(nameof(d)), equalityComparer)
    {
        foreach (DictionaryEntry entry in d)
            Add(entry.Key, entry.Value);
    }

    public int Count { get; private set; }
    public bool IsFixedSize => false;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;
    public ICollection Keys => new KeyCollection(this);
    public ICollection Values => new ValueCollection(this);

    public object this[object key]
    {
        get => Find(key) is >= 0 and var at ? _slots[at].Value : null;
        set
        {
            if (Find(key) is >= 0 and var at)
                (_slots[at].Value, _version) = (value, _version + 1);
            else
                Add(key, value);
        }
    }

    private (int First, int Step) PathOf(object key)
    {
        uint hash = (uint)_comparer.GetHashCode(key) & int.MaxValue,
            size = (uint)_slots.Length;
        return ((int)(hash % size), 1 + (int)(hash * Stride % (size - 1)));
    }

    private int Find(object key)
    {
        Check.NotNull(key);
        var (at, step) = PathOf(key);
        for (int tries = 0; tries < _slots.Length; tries++, at = (at + step) % _slots.Length)
        {
            if (_slots[at].Key is { } held && _comparer.Equals(held, key))
                return at;
            if (!_slots[at].IsPassed)
                break;
        }
        return -1;
    }

    private void Place(object key, object value)
    {
        var (at, step) = PathOf(key);
        for (; _slots[at].Key is not null; at = (at + step) % _slots.Length)
            if (!_slots[at].IsPassed)
                (_slots[at].IsPassed, _passed) = (true, _passed + 1);
        (_slots[at].Key, _slots[at].Value) = (key, value);
    }

    private void Rehash(int size)
    {
        Slot[] old = _slots;
        (_slots, _passed) = (new Slot[size], 0);
        foreach (Slot slot in old)
            if (slot.Key is not null)
                Place(slot.Key, slot.Value);
    }

    public virtual void Add(object key, object value)
    {
        if (Find(key) is >= 0 and var at)
            throw new ArgumentException(
                $"Item has already been added. Key in dictionary: '{_slots[at].Key}'  Key being added: '{key}'"
            );
        int limit = (int)(_load * _slots.Length);
        if (Count >= limit)
            Rehash(Primes.AtLeast(2 * _slots.Length));
        else if (_passed > limit && Count > 100)
            Rehash(_slots.Length);
        Place(key, value);
        Count++;
        _version++;
    }

    public virtual void Remove(object key)
    {
        if (Find(key) is not (>= 0 and var at))
            return;
        _slots[at].Key = _slots[at].Value = null;
        Count--;
        _version++;
    }

    public virtual void Clear()
    {
        Array.Clear(_slots);
        Count = _passed = 0;
        _version++;
    }

    public virtual bool Contains(object key) => ContainsKey(key);

    public virtual bool ContainsKey(object key) => Find(key) >= 0;

    public virtual bool ContainsValue(object value) => Pairs().Any(pair => Equals(pair.Value, value));

    public virtual object Clone()
    {
        var copy = new Hashtable(Count, _comparer);
        foreach (var (key, value) in Pairs())
            copy.Add(key, value);
        return copy;
    }

    public virtual void CopyTo(Array array, int arrayIndex) =>
        Untyped.CopyTo(Pairs().Select(pair => new DictionaryEntry(pair.Key, pair.Value)), Count, array, arrayIndex);

    private IEnumerable<KeyValuePair<object, object>> Pairs()
    {
        for (
            int version = _version, at = _slots.Length - 1;
            version == _version ? at >= 0 : throw Errors.Modified();
            at--
        )
            if (_slots[at].Key is not null)
                yield return new(_slots[at].Key, _slots[at].Value);
    }

    public virtual IDictionaryEnumerator GetEnumerator() =>
        new EntryEnumerator<object, object>(Pairs().GetEnumerator());

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private sealed class KeyCollection(Hashtable table) : View(table, pair => pair.Key);

    private sealed class ValueCollection(Hashtable table) : View(table, pair => pair.Value);

    private abstract class View(Hashtable table, Func<KeyValuePair<object, object>, object> part) : ICollection
    {
        public int Count => table.Count;
        public bool IsSynchronized => false;
        public object SyncRoot => table;

        public void CopyTo(Array array, int index) => table.Pairs().Select(part).ToArray().CopyTo(array, index);

        public IEnumerator GetEnumerator() => table.Pairs().Select(part).GetEnumerator();
    }
}
