// expand: Self=Queue<T>
// expand: Self=Stack<T>
// expand: Self=SortedSet<T>
// expand: Self=LinkedList<T>

namespace System.Collections.Generic;

public partial class Self : ICollection
{
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => Count == 0 ? SZGenericArrayEnumerator<T>.Empty : GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
