namespace System.Collections.Generic;

public partial class Queue<T>
{
    private T[] _items = [];
    private int _head;
    private readonly int _padding;

    public Queue() { }

    public Queue(int capacity)
    {
        Check.NotBelowZero(capacity);
        _items = new T[capacity];
    }

    public Queue(IEnumerable<T> collection)
    {
        var all = new List<T>(collection);
        (_items, Count) = (all.Items, all.Count);
    }

    public int Count { get; private set; }
    public int Capacity => _items.Length;
    private int Version { get; set; }

    private static Exception Modified() => Errors.Modified();

    private int Place(int index) => index < _items.Length - _head ? _head + index : _head + index - _items.Length;

    private T At(int index) => _items[Place(index)];

    private void Resize(int capacity)
    {
        var items = new T[capacity];
        CopyTo(items, 0);
        (_items, _head) = (items, 0);
        Version++;
    }

    public int EnsureCapacity(int capacity)
    {
        Check.NotBelowZero(capacity);
        if (capacity > Capacity)
            Resize(Math.Max(capacity, Capacity + Math.Max(Capacity, 4)));
        return Capacity;
    }

    public void TrimExcess()
    {
        if (Count < (int)(Capacity * 0.9))
            Resize(Count);
    }

    public void TrimExcess(int capacity)
    {
        Check.NotBelowZero(capacity);
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, Count);
        if (capacity != Capacity)
            Resize(capacity);
    }

    public void Enqueue(T item)
    {
        if (Count == Capacity)
            EnsureCapacity(Count + 1);
        _items[Place(Count++)] = item;
        Version++;
    }

    public T Peek() => Count > 0 ? _items[_head] : throw new InvalidOperationException("Queue empty.");

    public T Dequeue()
    {
        T item = Peek();
        _items[_head] = default;
        _head = Place(1);
        Count--;
        Version++;
        return item;
    }

    public bool TryPeek(out T result) => Count > 0 ? Result.Some(Peek(), out result) : Result.None(out result);

    public bool TryDequeue(out T result) => Count > 0 ? Result.Some(Dequeue(), out result) : Result.None(out result);

    public void Clear()
    {
        while (Count > 0)
            Dequeue();
        Version++;
    }

    public bool Contains(T item)
    {
        for (int i = 0; i < Count; i++)
            if (Equality.Equal(At(i), item))
                return true;
        return false;
    }

    public T[] ToArray()
    {
        T[] items = Count == 0 ? [] : new T[Count];
        CopyTo(items, 0);
        return items;
    }
}
