namespace System.Collections.Generic;

public sealed class LinkedListNode<T>(T value)
{
    private T _value = value;

    public LinkedList<T> List { get; internal set; }
    public LinkedListNode<T> Next { get; internal set; }
    public LinkedListNode<T> Previous { get; internal set; }

    public T Value
    {
        get => _value;
        set => _value = value;
    }

    public ref T ValueRef => ref _value;
}

public partial class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T>
{
    private int _version;

    public LinkedList() { }

    public LinkedList(IEnumerable<T> collection)
    {
        Check.NotNull(collection);
        foreach (T item in collection)
            AddLast(item);
    }

    public int Count { get; private set; }
    public LinkedListNode<T> First { get; private set; }
    public LinkedListNode<T> Last { get; private set; }
    bool ICollection<T>.IsReadOnly => false;

    private LinkedListNode<T> Own(LinkedListNode<T> node)
    {
        Check.NotNull(node);
        return node.List == this
            ? node
            : throw new InvalidOperationException("The LinkedList node does not belong to current LinkedList.");
    }

    private void Connect(LinkedListNode<T> before, LinkedListNode<T> after)
    {
        if (before is null)
            First = after;
        else
            before.Next = after;
        if (after is null)
            Last = before;
        else
            after.Previous = before;
        _version++;
    }

    private LinkedListNode<T> Insert(LinkedListNode<T> before, LinkedListNode<T> node, LinkedListNode<T> after)
    {
        Check.NotNull(node);
        node.List = node.List is null
            ? this
            : throw new InvalidOperationException("The LinkedList node already belongs to a LinkedList.");
        Connect(before, node);
        Connect(node, after);
        Count++;
        return node;
    }

    public LinkedListNode<T> AddFirst(T value) => Insert(null, new(value), First);

    public LinkedListNode<T> AddLast(T value) => Insert(Last, new(value), null);

    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) => Insert(Own(node), new(value), node.Next);

    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) => Insert(Own(node).Previous, new(value), node);

    public void AddFirst(LinkedListNode<T> node) => Insert(null, node, First);

    public void AddLast(LinkedListNode<T> node) => Insert(Last, node, null);

    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Insert(Own(node), newNode, node.Next);

    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) =>
        Insert(Own(node).Previous, newNode, node);

    void ICollection<T>.Add(T value) => AddLast(value);

    public void Remove(LinkedListNode<T> node)
    {
        Connect(Own(node).Previous, node.Next);
        (node.List, node.Previous, node.Next) = (null, null, null);
        Count--;
    }

    public bool Remove(T value)
    {
        if (Find(value) is not { } node)
            return false;
        Remove(node);
        return true;
    }

    public void RemoveFirst() => Remove(First ?? throw new InvalidOperationException("The LinkedList is empty."));

    public void RemoveLast()
    {
        if (Count > 1)
            Remove(Last);
        else
            RemoveFirst();
    }

    public void Clear()
    {
        while (Count > 0)
            RemoveFirst();
    }

    public bool Contains(T value) => Find(value) is not null;

    public LinkedListNode<T> Find(T value)
    {
        var node = First;
        while (node is not null && !Equality.Equal(node.Value, value))
            node = node.Next;
        return node;
    }

    public LinkedListNode<T> FindLast(T value)
    {
        var node = Last;
        while (node is not null && !Equality.Equal(node.Value, value))
            node = node.Previous;
        return node;
    }

    public void CopyTo(T[] array, int index)
    {
        Check.NotNull(array);
        Check.NotBelowZero(index);
        if (index <= array.Length && array.Length - index < Count)
            throw new ArgumentException("Insufficient space in the target location to copy the information.");
        Untyped.CopyTo(this, Count, array, index);
    }

    public Enumerator GetEnumerator() => new(this);

    public struct Enumerator : IEnumerator<T>
    {
        private readonly LinkedList<T> _list;
        private readonly int _version;
        private LinkedListNode<T> _next;
        private bool _isAtItem;

        internal Enumerator(LinkedList<T> list)
        {
            _list = list;
            _version = list._version;
            _next = list.First;
        }

        public T Current { get; private set; }
        object IEnumerator.Current => _isAtItem ? Current : throw Errors.NotEnumerating();

        public bool MoveNext()
        {
            if (_version != _list._version)
                throw Errors.ModifiedSinceEnumerator();
            if (!(_isAtItem = _next is not null))
                return false;
            (Current, _next) = (_next.Value, _next.Next);
            return true;
        }

        void IEnumerator.Reset() => this = new(_list);

        public void Dispose() { }
    }
}
