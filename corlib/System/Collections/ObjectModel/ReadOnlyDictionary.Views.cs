// expand: Self=KeyCollection Item=TKey KEYS
// expand: Self=ValueCollection Item=TValue
namespace System.Collections.ObjectModel;

public partial class ReadOnlyDictionary<TKey, TValue>
{
    public sealed class Self : ICollection<Item>, ICollection, IReadOnlyCollection<Item>
    {
        private readonly ICollection<Item> _items;

        internal Self(ICollection<Item> items) => _items = items;

        public int Count => _items.Count;
        bool ICollection<Item>.IsReadOnly => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public void CopyTo(Item[] array, int arrayIndex) => _items.CopyTo(array, arrayIndex);

        public IEnumerator<Item> GetEnumerator() => _items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);

#if KEYS
        public bool Contains(Item item) => _items.Contains(item);
#else
        bool ICollection<Item>.Contains(Item item) => _items.Contains(item);
#endif

        void ICollection<Item>.Add(Item item) => throw Errors.ReadOnly();

        void ICollection<Item>.Clear() => throw Errors.ReadOnly();

        bool ICollection<Item>.Remove(Item item) => throw Errors.ReadOnly();
    }
}
