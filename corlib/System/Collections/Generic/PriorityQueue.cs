namespace System.Collections.Generic;

/// <summary>A heap with four children to a node, as .NET documents. That decides the order of equal priorities.</summary>
public class PriorityQueue<TElement, TPriority>
{
    private const int Arity = 4;
    private readonly List<(TElement Element, TPriority Priority)> _nodes;

    public PriorityQueue()
        : this(0, null) { }

    public PriorityQueue(int initialCapacity)
        : this(initialCapacity, null) { }

    public PriorityQueue(IComparer<TPriority> comparer)
        : this(0, comparer) { }

    public PriorityQueue(int initialCapacity, IComparer<TPriority> comparer)
    {
        Check.NotBelowZero(initialCapacity);
        _nodes = new(initialCapacity);
        Comparer = comparer ?? Comparer<TPriority>.Default;
    }

    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items)
        : this(items, null) { }

    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items, IComparer<TPriority> comparer)
        : this(comparer) => EnqueueRange(items);

    public int Count => _nodes.Count;
    public int Capacity => _nodes.Capacity;
    public IComparer<TPriority> Comparer { get; }
    public UnorderedItemsCollection UnorderedItems => new(_nodes);

    private bool IsBefore(TPriority x, TPriority y) => Comparer.Compare(x, y) < 0;

    private void Sink(int at, (TElement, TPriority Priority) node)
    {
        for (int first; (first = at * Arity + 1) < Count; )
        {
            int least = first;
            for (int child = first + 1; child < first + Arity && child < Count; child++)
                if (IsBefore(_nodes[child].Priority, _nodes[least].Priority))
                    least = child;
            if (!IsBefore(_nodes[least].Priority, node.Priority))
                break;
            (_nodes[at], at) = (_nodes[least], least);
        }
        _nodes[at] = node;
    }

    public void Enqueue(TElement element, TPriority priority)
    {
        _nodes.Add(default);
        Raise(Count - 1, (element, priority));
    }

    private void Raise(int at, (TElement, TPriority Priority) node)
    {
        for (int parent; at > 0 && IsBefore(node.Priority, _nodes[parent = (at - 1) / Arity].Priority); at = parent)
            _nodes[at] = _nodes[parent];
        _nodes[at] = node;
    }

    public void EnqueueRange(IEnumerable<TElement> elements, TPriority priority)
    {
        Check.NotNull(elements);
        EnqueueRange(Linq.Enumerable.Select(elements, element => (element, priority)));
    }

    public void EnqueueRange(IEnumerable<(TElement Element, TPriority Priority)> items)
    {
        Check.NotNull(items);
        if (Count > 0)
        {
            foreach (var (element, priority) in items)
                Enqueue(element, priority);
            return;
        }
        _nodes.AddRange(items);
        for (int at = (Count - 2) >> 2; at >= 0; at--)
            Sink(at, _nodes[at]);
    }

    public TElement Peek() => Count > 0 ? _nodes[0].Element : throw new InvalidOperationException("Queue empty.");

    public TElement Dequeue()
    {
        TElement first = Peek();
        var last = _nodes[^1];
        _nodes.SetCount(Count - 1);
        if (Count > 0)
            Sink(0, last);
        return first;
    }

    public TElement DequeueEnqueue(TElement element, TPriority priority)
    {
        TElement first = Peek();
        Sink(0, (element, priority));
        return first;
    }

    public TElement EnqueueDequeue(TElement element, TPriority priority) =>
        Count > 0 && IsBefore(_nodes[0].Priority, priority) ? DequeueEnqueue(element, priority) : element;

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = Count > 0 ? _nodes[0] : default;
        return Count > 0;
    }

    public bool TryDequeue(out TElement element, out TPriority priority)
    {
        if (!TryPeek(out element, out priority))
            return false;
        Dequeue();
        return true;
    }

    public void Clear() => _nodes.Clear();

    public int EnsureCapacity(int capacity)
    {
        Check.NotBelowZero(capacity);
        return _nodes.EnsureCapacity(capacity > Capacity ? Math.Max(capacity, Capacity + 4) : capacity);
    }

    public void TrimExcess() => _nodes.TrimExcess();

    public bool Remove(
        TElement element,
        out TElement removedElement,
        out TPriority priority,
        IEqualityComparer<TElement> equalityComparer = null
    )
    {
        equalityComparer ??= EqualityComparer<TElement>.Default;
        int at = _nodes.FindIndex(node => equalityComparer.Equals(element, node.Element));
        (removedElement, priority) = at < 0 ? default : _nodes[at];
        if (at < 0)
            return false;
        var last = _nodes[^1];
        _nodes.SetCount(Count - 1);
        if (at == Count)
            return true;
        if (IsBefore(last.Priority, priority))
            Raise(at, last);
        else
            Sink(at, last);
        return true;
    }

    public sealed class UnorderedItemsCollection
        : IReadOnlyCollection<(TElement Element, TPriority Priority)>,
            ICollection
    {
        private readonly List<(TElement, TPriority)> _nodes;

        internal UnorderedItemsCollection(List<(TElement, TPriority)> nodes) => _nodes = nodes;

        public int Count => _nodes.Count;

        IEnumerator<(TElement Element, TPriority Priority)> IEnumerable<(
            TElement Element,
            TPriority Priority
        )>.GetEnumerator() => _nodes.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public Enumerator GetEnumerator() => new(_nodes);

        public struct Enumerator : IEnumerator<(TElement Element, TPriority Priority)>
        {
            private readonly List<(TElement, TPriority)> _nodes;
            private List<(TElement, TPriority)>.Enumerator _cursor;

            internal Enumerator(List<(TElement, TPriority)> nodes) =>
                (_nodes, _cursor) = (nodes, nodes.GetEnumerator());

            public (TElement Element, TPriority Priority) Current => _cursor.Current;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _cursor.MoveNext();

            void IEnumerator.Reset() => this = new(_nodes);

            public void Dispose() { }
        }

        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(_nodes, Count, array, index);
    }
}
