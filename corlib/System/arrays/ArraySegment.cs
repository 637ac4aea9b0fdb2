namespace System;

public readonly struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
{
    public ArraySegment(T[] array)
        : this(array, 0, array?.Length ?? 0) { }

    public ArraySegment(T[] array, int offset, int count)
    {
        Check.NotNull(array);
        Check.Range(offset, count, array.Length);
        Array = array;
        Offset = offset;
        Count = count;
    }

    public static ArraySegment<T> Empty { get; } = new(new T[0]);
    public T[] Array { get; }
    public int Offset { get; }
    public int Count { get; }
    private T[] Items => Array ?? throw new InvalidOperationException("The underlying array is null.");
    private ReadOnlySpan<T> Span => new(Items, Offset, Count);

    public T this[int index]
    {
        get
        {
            Check.Index(index, Count);
            return Array[Offset + index];
        }
        set
        {
            Check.Index(index, Count);
            Array[Offset + index] = value;
        }
    }

    public ArraySegment<T> Slice(int index)
    {
        Check.Position(index, Count);
        return new(Items, Offset + index, Count - index);
    }

    public ArraySegment<T> Slice(int index, int count) =>
        (uint)index <= (uint)Count && (uint)count <= (uint)(Count - index)
            ? new(Items, Offset + index, count)
            : throw Errors.Position(nameof(index));

    public T[] ToArray() => Span.ToArray();

    public void CopyTo(T[] destination) => CopyTo(destination, 0);

    public void CopyTo(T[] destination, int destinationIndex) =>
        System.Array.Copy(Items, Offset, destination, destinationIndex, Count);

    public bool Equals(ArraySegment<T> obj) => Array == obj.Array && Offset == obj.Offset && Count == obj.Count;

    public override bool Equals(object obj) => obj is ArraySegment<T> other && Equals(other);

    public override int GetHashCode() => HashCode.Combine(Array, Offset, Count);

    public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) => a.Equals(b);

    public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !a.Equals(b);

    public static implicit operator ArraySegment<T>(T[] array) => array is null ? default : new(array);

    public Enumerator GetEnumerator() => new(Items, Offset, Offset + Count);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Count == 0 ? SZGenericArrayEnumerator<T>.Empty : GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    bool ICollection<T>.IsReadOnly => true;

    int IList<T>.IndexOf(T item) => Searching.IndexOf(Span, item);

    bool ICollection<T>.Contains(T item) => Searching.IndexOf(Span, item) >= 0;

    void ICollection<T>.Add(T item) => throw new NotSupportedException();

    void ICollection<T>.Clear() => throw new NotSupportedException();

    bool ICollection<T>.Remove(T item) => throw new NotSupportedException();

    void IList<T>.Insert(int index, T item) => throw new NotSupportedException();

    void IList<T>.RemoveAt(int index) => throw new NotSupportedException();

    public struct Enumerator : IEnumerator<T>
    {
        private readonly T[] _array;
        private readonly int _start;
        private readonly int _end;
        private int _at;

        internal Enumerator(T[] array, int start, int end)
        {
            _array = array;
            _start = start;
            _end = end;
            _at = start - 1;
        }

        public T Current => _at >= _start && _at < _end ? _array[_at] : throw Errors.NoCurrent(ended: _at >= _end);
        object IEnumerator.Current => Current;

        public bool MoveNext() => _at < _end && ++_at < _end;

        void IEnumerator.Reset() => _at = _start - 1;

        public void Dispose() { }
    }
}
