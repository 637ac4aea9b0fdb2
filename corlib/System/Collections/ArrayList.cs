namespace System.Collections;

/// <summary>All but the first few members are written over those, so that a view has only them to override.</summary>
public class ArrayList(int capacity) : IList, ICloneable
{
    private readonly List<object> _items = new(capacity);

    public ArrayList()
        : this(0) { }

    public ArrayList(ICollection c)
        : this(c?.Count ?? 0) => AddRange(c);

    private protected virtual int Version => _items.Version;
    public virtual int Count => _items.Count;
    public virtual object this[int index]
    {
        get => _items[index];
        set => _items[index] = value;
    }

    public virtual void Insert(int index, object value)
    {
        Check.Position(index, Count);
        _items.Insert(index, value);
    }

    public virtual void RemoveRange(int index, int count) => _items.RemoveRange(index, count);

    public virtual int Capacity
    {
        get => _items.Capacity;
        set => _items.Capacity = value == 0 && Count == 0 ? 4 : value;
    }
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    private static object[] ItemsOf(ICollection c)
    {
        Check.NotNull(c);
        object[] items = Scratch.Array<object>(c.Count);
        c.CopyTo(items, 0);
        return items;
    }

    private object[] Part(int index, int count)
    {
        Check.Range(index, count, Count);
        object[] items = Scratch.Array<object>(count);
        for (int i = 0; i < count; i++)
            items[i] = this[index + i];
        return items;
    }

    public static ArrayList Repeat(object value, int count)
    {
        Check.NotBelowZero(count);
        var list = new ArrayList(Math.Max(count, 4));
        while (list.Count < count)
            list.Add(value);
        return list;
    }

    public virtual int Add(object value)
    {
        Insert(Count, value);
        return Count - 1;
    }

    public virtual void AddRange(ICollection c) => InsertRange(Count, c);

    public virtual void InsertRange(int index, ICollection c)
    {
        Check.Position(index, Count);
        _items.InsertRange(index, (IEnumerable<object>)ItemsOf(c));
    }

    public virtual void SetRange(int index, ICollection c)
    {
        object[] items = ItemsOf(c);
        Check.Position(index, Count - items.Length);
        foreach (object item in items)
            this[index++] = item;
    }

    public virtual void Remove(object obj)
    {
        if (IndexOf(obj) is >= 0 and var index)
            RemoveAt(index);
    }

    public virtual void RemoveAt(int index)
    {
        Check.Index(index, Count);
        RemoveRange(index, 1);
    }

    public virtual void Clear() => RemoveRange(0, Count);

    public virtual void TrimToSize() => Capacity = Count;

    public virtual bool Contains(object item) => IndexOf(item) >= 0;

    public virtual int IndexOf(object value) => IndexOf(value, 0);

    public virtual int IndexOf(object value, int startIndex) => IndexOf(value, startIndex, Count - startIndex);

    public virtual int IndexOf(object value, int startIndex, int count)
    {
        Check.SearchRange(startIndex, count, Count);
        for (int i = startIndex; i < startIndex + count; i++)
            if (Equals(this[i], value))
                return i;
        return -1;
    }

    public virtual int LastIndexOf(object value) => LastIndexOf(value, Count - 1);

    public virtual int LastIndexOf(object value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

    public virtual int LastIndexOf(object value, int startIndex, int count) =>
        Array.LastIndexOf(Part(0, Count), value, startIndex, count);

    public virtual int BinarySearch(object value) => BinarySearch(value, null);

    public virtual int BinarySearch(object value, IComparer comparer) => BinarySearch(0, Count, value, comparer);

    public virtual int BinarySearch(int index, int count, object value, IComparer comparer)
    {
        Check.Range(index, count, Count);
        return Array.BinarySearch(Part(0, Count), index, count, value, comparer);
    }

    public virtual void Reverse() => Reverse(0, Count);

    public virtual void Reverse(int index, int count)
    {
        object[] items = Part(index, count);
        Array.Reverse(items);
        SetRange(index, items);
    }

    public virtual void Sort() => Sort(null);

    public virtual void Sort(IComparer comparer) => Sort(0, Count, comparer);

    public virtual void Sort(int index, int count, IComparer comparer)
    {
        object[] items = Part(index, count);
        Array.Sort(items, comparer);
        SetRange(index, items);
    }

    public virtual object Clone() => new ArrayList(this);

    public virtual object[] ToArray() => [.. Part(0, Count)];

    public virtual Array ToArray(Type type)
    {
        Array array = Array.CreateInstance(type, Count);
        CopyTo(array, 0);
        return array;
    }

    public virtual void CopyTo(Array array) => CopyTo(array, 0);

    public virtual void CopyTo(Array array, int arrayIndex) => CopyTo(0, array, arrayIndex, Count);

    public virtual void CopyTo(int index, Array array, int arrayIndex, int count) =>
        Part(index, count).CopyTo(array, arrayIndex);

    public virtual IEnumerator GetEnumerator() => new Cursor(this);

    public virtual IEnumerator GetEnumerator(int index, int count) => GetRange(index, count).GetEnumerator();

    public virtual ArrayList GetRange(int index, int count)
    {
        Check.Range(index, count, Count);
        return new View(this, index, count, null);
    }

    public static ArrayList ReadOnly(ArrayList list) =>
        new View(list ?? throw new ArgumentNullException(nameof(list)), 0, null, Errors.ReadOnly);

    /// <summary>There is one thread.</summary>
    public static ArrayList Synchronized(ArrayList list) => list ?? throw new ArgumentNullException(nameof(list));

    private sealed class Cursor(ArrayList list) : IEnumerator
    {
        private readonly int _version = list.Version;
        private int _index = -1;

        public object Current =>
            (uint)_index < (uint)list.Count ? list[_index] : throw Errors.NoCurrent(ended: _index >= 0);

        public bool MoveNext() =>
            _version == list.Version ? _index < list.Count && ++_index < list.Count : throw Errors.Modified();

        public void Reset() => _index = -1;
    }

    /// <summary>`length` is null for all of the list. With a `refusal` it cannot be changed.</summary>
    private sealed class View(ArrayList list, int start, int? length, Func<Exception> refusal) : ArrayList
    {
        private ArrayList Writable => refusal is null ? list : throw refusal();
        private protected override int Version => list.Version;
        public override int Count => length ?? list.Count;
        public override bool IsReadOnly => refusal is not null;
        public override bool IsFixedSize => IsReadOnly;
        public override object this[int index]
        {
            get
            {
                Check.Index(index, Count);
                return list[start + index];
            }
            set
            {
                Check.Index(index, Count);
                Writable[start + index] = value;
            }
        }

        public override void Insert(int index, object value) => InsertRange(index, new[] { value });

        public override void InsertRange(int index, ICollection c)
        {
            Check.Position(index, Count);
            object[] items = ItemsOf(c);
            Writable.InsertRange(start + index, items);
            length += items.Length;
        }

        public override void RemoveRange(int index, int count)
        {
            Check.Range(index, count, Count);
            Writable.RemoveRange(start + index, count);
            length -= count;
        }
    }
}
