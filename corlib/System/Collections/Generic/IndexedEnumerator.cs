// expand: Self=Queue<T> Item=T UNSORTED
// expand: Self=Stack<T> Item=T UNSORTED
// expand: Self=SortedSet<T> Item=T
// expand: Self=SortedDictionary<TKey,TValue> Item=KeyValuePair<TKey,TValue>

namespace System.Collections.Generic;

/// <summary>Enumerating and copying, for a collection that has `At` and `Version`.</summary>
public partial class Self : IReadOnlyCollection<Item>
{
    public Enumerator GetEnumerator() => new(this);

    public void CopyTo(Item[] array, int arrayIndex)
    {
#if UNSORTED
        if (arrayIndex <= array?.Length && array.Length - arrayIndex < Count)
            throw Errors.OffsetAndLength();
#endif
        Untyped.CheckRoom(array, arrayIndex, Count);
        for (int i = 0; i < Count; i++)
            array[arrayIndex + i] = At(i);
    }

    public partial struct Enumerator : IEnumerator<Item>
    {
        private readonly Self _owner;
        private readonly int _version;
        private int _next;

        internal Enumerator(Self owner)
        {
            _owner = owner;
            _version = owner.Version;
        }

        public Item Current { get; private set; }
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (_version != _owner.Version)
                throw Modified();
            bool hasMore = _next < _owner.Count;
            Current = hasMore ? _owner.At(_next++) : default;
            return hasMore;
        }

        void IEnumerator.Reset() => this = _version == _owner.Version ? new(_owner) : throw Modified();

        public void Dispose() { }
    }
}
