using System.Collections.ObjectModel;

namespace System.Collections.Generic;

public partial class List<T> : IList<T>, IList, IReadOnlyList<T>
{
    private T[] _items;
    private int _count;
    private int _version;

    public List() => _items = [];

    public List(int capacity)
    {
        Check.NonNegative(capacity);
        _items = capacity == 0 ? [] : new T[capacity];
    }

    public List(IEnumerable<T> collection)
    {
        Check.NotNull(collection);
        _items = [];
        if (collection is not ICollection<T> sized)
            foreach (T item in collection)
                Add(item);
        else if (sized.Count is > 0 and var count)
        {
            sized.CopyTo(_items = new T[count], 0);
            _count = count;
        }
    }

    /// <summary>Takes the array for its own.</summary>
    internal static List<T> Over(T[] items) => new() { _items = items, _count = items.Length };

    internal Span<T> Span => new(ref MemoryMarshal.GetArrayDataReference(_items), _count);
    internal T[] Items => _items;
    internal int Version => _version;
    public int Count => _count;

    /// <summary>For an enumeration that began at some version.</summary>
    internal T[] ItemsAt(int version) => version == _version ? _items : throw Errors.Modified();

    public int Capacity
    {
        get => _items.Length;
        set
        {
            if (value < _count)
                throw Errors.SmallCapacity(nameof(value));
            if (value != _items.Length)
                _items = value == 0 ? [] : Buffer.CopyStart(new T[value], _items, _count);
        }
    }

    public T this[int index]
    {
        get
        {
            Check.Index(index, _count);
            return _items[index];
        }
        set
        {
            Check.Index(index, _count);
            _items[index] = value;
            _version++;
        }
    }

    private void Grow(int needed)
    {
        int doubled = _items.Length == 0 ? 4 : Array.Doubled(_items.Length);
        _items = Buffer.CopyStart(new T[needed > doubled ? needed : doubled], _items, _count);
    }

    public int EnsureCapacity(int capacity)
    {
        Check.NonNegative(capacity);
        if (capacity > _items.Length)
            Grow(capacity);
        return _items.Length;
    }

    public void TrimExcess()
    {
        if (_count < (int)(_items.Length * 0.9))
            Capacity = _count;
    }

    internal void SetCount(int count)
    {
        EnsureCapacity(count);
        if (count < _count && RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            Span[count..].Clear();
        _count = count;
        _version++;
    }

    public void Add(T item)
    {
        int count = _count;
        if (count == _items.Length)
            Grow(count + 1);
        _items[count] = item;
        _count = count + 1;
        _version++;
    }

    public void AddRange(IEnumerable<T> collection) => InsertRange(_count, collection);

    internal Span<T> OpenGap(int index, int count)
    {
        int end = _count;
        SetCount(checked(end + count));
        Span[index..end].CopyTo(Span[(index + count)..]);
        return Span.Slice(index, count);
    }

    public void Insert(int index, T item)
    {
        if ((uint)index > (uint)_count)
            throw new ArgumentOutOfRangeException(nameof(index), "Index must be within the bounds of the List.");
        OpenGap(index, 1)[0] = item;
    }

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        Check.NotNull(collection);
        Check.Position(index, _count);
        if (collection is not ICollection<T> sized)
        {
            foreach (T item in collection)
                if (index++ == _count)
                    Add(item);
                else
                    Insert(index - 1, item);
            return;
        }
        int count = sized.Count;
        if (count == 0)
            return;
        Span<T> gap = OpenGap(index, count);
        if (sized != this)
        {
            // It may be a view of this list, and must see it as it was.
            _count -= count;
            sized.CopyTo(_items, index);
            _count += count;
            return;
        }
        Span[..index].CopyTo(gap);
        Span[(index + count)..].CopyTo(gap[index..]);
    }

    public void Clear() => SetCount(0);

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0)
            RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Check.Index(index, _count);
        if (index < _count - 1)
        {
            CloseGap(index, 1);
            return;
        }
        _count = index;
        _version++;
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            _items[index] = default;
    }

    public void RemoveRange(int index, int count)
    {
        Check.Range(index, count, _count);
        if (count > 0)
            CloseGap(index, count);
    }

    private void CloseGap(int index, int count)
    {
        Span[(index + count)..].CopyTo(Span[index..]);
        SetCount(_count - count);
    }

    public int RemoveAll(Predicate<T> match)
    {
        Check.NotNull(match);
        int kept = 0;
        for (int i = 0; i < _count; i++)
            if (!match(_items[i]))
                _items[kept++] = _items[i];
        int removed = _count - kept;
        if (removed > 0)
            SetCount(kept);
        return removed;
    }

    public void Reverse() => Reverse(0, _count);

    public void Reverse(int index, int count)
    {
        Check.Range(index, count, _count);
        Span.Slice(index, count).Reverse();
        _version++;
    }

    public void Sort() => Sort(0, _count, null);

    public void Sort(IComparer<T> comparer) => Sort(0, _count, comparer);

    public void Sort(int index, int count, IComparer<T> comparer)
    {
        Check.Range(index, count, _count);
        // .NET sorts through a delegate, unless the items compare themselves.
        if (
            count > 1
            && !(
                (comparer is null || comparer == Comparer<T>.Default)
                && typeof(IComparable<T>).IsAssignableFrom(typeof(T))
            )
        )
            Engine.Count<Comparison<T>>(64);
        Span.Slice(index, count).Sort(comparer);
        _version++;
    }

    public void Sort(Comparison<T> comparison)
    {
        Span.Sort(comparison);
        _version++;
    }

    public T[] ToArray() => _count == 0 ? [] : Buffer.CopyStart(new T[_count], _items, _count);

    public void CopyTo(T[] array) => CopyTo(array, 0);

    public void CopyTo(T[] array, int arrayIndex) => Array.Copy(_items, 0, array, arrayIndex, _count);

    public void CopyTo(int index, T[] array, int arrayIndex, int count)
    {
        if (_count - index < count)
            throw Errors.OffsetAndLength();
        Array.Copy(_items, index, array, arrayIndex, count);
    }

    public List<T> GetRange(int index, int count)
    {
        Check.Range(index, count, _count);
        var range = new List<T>(count);
        Span.Slice(index, count).CopyTo(range.OpenGap(0, count));
        return range;
    }

    public List<T> Slice(int start, int length) => GetRange(start, length);

    public ReadOnlyCollection<T> AsReadOnly() => new(this);

    public Enumerator GetEnumerator() => new(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => _count == 0 ? SZGenericArrayEnumerator<T>.Empty : GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

    bool ICollection<T>.IsReadOnly => false;

    public struct Enumerator : IEnumerator<T>
    {
        private readonly List<T> _list;
        private readonly int _version;

        /// <summary>Of the next item, or -1 after the last.</summary>
        private int _index;
        private T _current;

        internal Enumerator(List<T> list)
        {
            _list = list;
            _version = list._version;
        }

        public readonly T Current => _current;
        object IEnumerator.Current => _index > 0 ? _current : throw Errors.NotEnumerating();

        public bool MoveNext()
        {
            List<T> list = _list;
            if (_version != list._version)
                throw Errors.Modified();
            if ((uint)_index < (uint)list._count)
            {
                _current = list._items[_index++];
                return true;
            }
            _current = default;
            _index = -1;
            return false;
        }

        void IEnumerator.Reset() => this = _version == _list._version ? new(_list) : throw Errors.Modified();

        public void Dispose() { }
    }
}
