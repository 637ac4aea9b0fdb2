// expand: View=KeyCollection Item=TKey Part=Key Holds=ContainsKey noun=key KEYS
// expand: View=ValueCollection Item=TValue Part=Value Holds=ContainsValue noun=value
// expand: Dictionary=SortedDictionary View=KeyCollection Item=TKey Part=Key Holds=ContainsKey noun=key KEYS SORTED
// expand: Dictionary=SortedDictionary View=ValueCollection Item=TValue Part=Value Holds=ContainsValue noun=value SORTED

namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    public sealed class View(Dictionary<TKey, TValue> dictionary)
        : ICollection<Item>,
            ICollection,
            IReadOnlyCollection<Item>
    {
        public int Count => dictionary.Count;
        bool ICollection<Item>.IsReadOnly => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => dictionary;

#if KEYS
        public bool Contains(Item item) => dictionary.Holds(item);
#else
        bool ICollection<Item>.Contains(Item item) => dictionary.Holds(item);
#endif

        public void CopyTo(Item[] array, int index)
        {
            Untyped.CheckRoom(array, index, Count);
            foreach (Item item in this)
                array[index++] = item;
        }

        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);

        private static NotSupportedException Refusal() =>
            new("Mutating a noun collection derived from a dictionary is not allowed.");

        void ICollection<Item>.Add(Item item) => throw Refusal();

        void ICollection<Item>.Clear() => throw Refusal();

        bool ICollection<Item>.Remove(Item item) => throw Refusal();

        public Enumerator GetEnumerator() => new(dictionary);

        IEnumerator<Item> IEnumerable<Item>.GetEnumerator() =>
            Count == 0 ? SZGenericArrayEnumerator<Item>.Empty : GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<Item>
        {
#if SORTED
            private Dictionary<TKey, TValue>.Enumerator _pairs;

            internal Enumerator(Dictionary<TKey, TValue> dictionary) => _pairs = dictionary.GetEnumerator();

            public Item Current => _pairs.Current.Part;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _pairs.MoveNext();

            void IEnumerator.Reset() => Untyped.Reset(ref _pairs);
#else
            private readonly Dictionary<TKey, TValue> _dictionary;
            private readonly int _version;
            private int _next;

            internal Enumerator(Dictionary<TKey, TValue> dictionary)
            {
                _dictionary = dictionary;
                _version = dictionary._version;
            }

            public Item Current { get; private set; }
            object IEnumerator.Current => _next > 0 ? Current : throw Errors.NotEnumerating();

            public bool MoveNext()
            {
                int index = _dictionary.Step(ref _next, _version);
                Current = index < 0 ? default : _dictionary._entries[index].Part;
                return index >= 0;
            }

            void IEnumerator.Reset() =>
                this = _version == _dictionary._version ? new(_dictionary) : throw Errors.Modified();
#endif

            public void Dispose() { }
        }
    }
}
