namespace System.Collections.Generic;

public partial class Stack<T>
{
    private T[] _items = [];

    public Stack() { }

    public Stack(int capacity)
    {
        Check.NotBelowZero(capacity);
        _items = new T[capacity];
    }

    public Stack(IEnumerable<T> collection)
    {
        var all = new List<T>(collection);
        (_items, Count) = (all.Items, all.Count);
    }

    public int Count { get; private set; }
    public int Capacity => _items.Length;
    private int Version { get; set; }

    private static Exception Modified() => Errors.ModifiedSinceEnumerator();

    private T At(int index) => _items[Count - 1 - index];

    public int EnsureCapacity(int capacity)
    {
        Check.NotBelowZero(capacity);
        if (capacity > Capacity)
            Array.Resize(ref _items, Math.Max(capacity, Capacity == 0 ? 4 : 2 * Capacity));
        return Capacity;
    }

    public void TrimExcess()
    {
        if (Count < (int)(Capacity * 0.9))
            Array.Resize(ref _items, Count);
    }

    public void TrimExcess(int capacity)
    {
        Check.NotBelowZero(capacity);
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, Count);
        if (capacity != Capacity)
            Array.Resize(ref _items, capacity);
    }

    public void Push(T item)
    {
        if (Count == Capacity)
            EnsureCapacity(Count + 1);
        _items[Count++] = item;
        Version++;
    }

    public T Peek() => Count > 0 ? At(0) : throw new InvalidOperationException("Stack empty.");

    public T Pop()
    {
        T item = Peek();
        _items[--Count] = default;
        Version++;
        return item;
    }

    public bool TryPeek(out T result) => Count > 0 ? Result.Some(Peek(), out result) : Result.None(out result);

    public bool TryPop(out T result) => Count > 0 ? Result.Some(Pop(), out result) : Result.None(out result);

    public void Clear()
    {
        Array.Clear(_items, 0, Count);
        Count = 0;
        Version++;
    }

    public bool Contains(T item) => Searching.LastIndexOf(new(_items, 0, Count), item) >= 0;

    public T[] ToArray()
    {
        T[] items = Count == 0 ? [] : new T[Count];
        CopyTo(items, 0);
        return items;
    }
}
