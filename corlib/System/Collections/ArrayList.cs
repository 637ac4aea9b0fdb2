namespace System.Collections;

public class ArrayList(int capacity) : IList, ICloneable
{
    private readonly List<object> _items = new(capacity);

    public ArrayList()
        : this(0) { }

    public ArrayList(ICollection c)
        : this(c?.Count ?? 0) => AddRange(c);

    public virtual int Count => _items.Count;

    public virtual int Capacity
    {
        get => _items.Capacity;
        set => _items.Capacity = value;
    }

    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual object this[int index]
    {
        get => _items[index];
        set => _items[index] = value;
    }

    public virtual int Add(object value)
    {
        _items.Add(value);
        return Count - 1;
    }

    public virtual void AddRange(ICollection c)
    {
        Check.NotNull(c);
        object[] items = Scratch.Array<object>(c.Count);
        c.CopyTo(items, 0);
        _items.AddRange(items);
    }

    public virtual void Insert(int index, object value)
    {
        Check.Position(index, Count);
        _items.Insert(index, value);
    }

    public virtual void Remove(object obj) => _items.Remove(obj);

    public virtual void RemoveAt(int index) => _items.RemoveAt(index);

    public virtual void RemoveRange(int index, int count) => _items.RemoveRange(index, count);

    public virtual void Clear() => _items.Clear();

    public virtual bool Contains(object item) => _items.Contains(item);

    public virtual int IndexOf(object value) => _items.IndexOf(value);

    public virtual void Reverse() => _items.Reverse();

    public virtual void Sort() => _items.Sort();

    public virtual void Sort(IComparer comparer) => _items.Sort((comparer ?? Comparer.Default).Compare);

    public virtual object Clone() => new ArrayList(this);

    public virtual object[] ToArray() => _items.ToArray();

    public virtual Array ToArray(Type type)
    {
        Array array = Array.CreateInstance(type, Count);
        CopyTo(array, 0);
        return array;
    }

    public virtual void CopyTo(Array array) => CopyTo(array, 0);

    public virtual void CopyTo(Array array, int arrayIndex) => ToArray().CopyTo(array, arrayIndex);

    public virtual IEnumerator GetEnumerator() => _items.GetEnumerator();
}
