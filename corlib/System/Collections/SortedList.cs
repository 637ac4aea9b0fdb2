using System.Linq;

namespace System.Collections;

public class SortedList(IComparer comparer) : IDictionary, ICloneable
{
    private readonly SortedList<object, object> _pairs = new(
        Comparer<object>.Create((comparer ?? Comparer.Default).Compare)
    );

    public SortedList()
        : this((IComparer)null) { }

    public SortedList(int initialCapacity)
        : this(null, initialCapacity) { }

    public SortedList(IComparer comparer, int capacity)
        : this(comparer) => Capacity = capacity;

    public SortedList(IDictionary d)
        : this(d, null) { }

    public SortedList(IDictionary d, IComparer comparer)
        : this(comparer, d?.Count ?? throw new ArgumentNullException(nameof(d)))
    {
        foreach (DictionaryEntry entry in d)
            Add(entry.Key, entry.Value);
    }

    public virtual int Count => _pairs.Count;
    public virtual int Capacity
    {
        get => _pairs.Capacity;
        set => _pairs.Capacity = value;
    }
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;
    public virtual ICollection Keys => GetKeyList();
    public virtual ICollection Values => GetValueList();
    public virtual object this[object key]
    {
        get => _pairs.GetValueOrDefault(key);
        set
        {
            MakeRoomFor(key);
            _pairs[key] = value;
        }
    }

    /// <summary>There is one thread.</summary>
    public static SortedList Synchronized(SortedList list) => list ?? throw new ArgumentNullException(nameof(list));

    /// <summary>It starts larger than the generic one.</summary>
    private void MakeRoomFor(object key)
    {
        Check.NotNull(key);
        if (Capacity == 0)
            Capacity = 16;
    }

    public virtual void Add(object key, object value)
    {
        if (IndexOfKey(key) is >= 0 and var index)
            throw new ArgumentException(
                $"Item has already been added. Key in dictionary: '{GetKey(index)}'  Key being added: '{key}'"
            );
        this[key] = value;
    }

    public virtual void Remove(object key) => _pairs.Remove(key);

    public virtual void RemoveAt(int index) => _pairs.RemoveAt(Within(index));

    public virtual void Clear() => _pairs.Clear();

    public virtual void TrimToSize() => Capacity = Count;

    public virtual bool Contains(object key) => ContainsKey(key);

    public virtual bool ContainsKey(object key) => _pairs.ContainsKey(key);

    public virtual bool ContainsValue(object value) => _pairs.ContainsValue(value);

    public virtual int IndexOfKey(object key) => _pairs.IndexOfKey(key);

    public virtual int IndexOfValue(object value) => _pairs.IndexOfValue(value);

    private int Within(int index)
    {
        Check.Index(index, Count);
        return index;
    }

    public virtual object GetKey(int index) => _pairs.GetKeyAtIndex(Within(index));

    public virtual object GetByIndex(int index) => _pairs.GetValueAtIndex(Within(index));

    public virtual void SetByIndex(int index, object value) => _pairs.SetValueAtIndex(Within(index), value);

    public virtual IList GetKeyList() => _pairs.Keys.AsReadOnly();

    public virtual IList GetValueList() => _pairs.Values.AsReadOnly();

    public virtual object Clone() => new SortedList(this, comparer);

    public virtual void CopyTo(Array array, int arrayIndex) =>
        Untyped.CopyTo(_pairs.Select(pair => new DictionaryEntry(pair.Key, pair.Value)), Count, array, arrayIndex);

    public virtual IDictionaryEnumerator GetEnumerator() => ((IDictionary)_pairs).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
