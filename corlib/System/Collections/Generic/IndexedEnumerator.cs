// expand: Self=Queue<T> Item=T
// expand: Self=Stack<T> Item=T
// expand: Self=SortedSet<T> Item=T
// expand: Self=SortedDictionary<TKey,TValue> Item=KeyValuePair<TKey,TValue> PAIRS

namespace System.Collections.Generic;

/// <summary>Enumerating and copying, for a collection that has `At` and `Version`.</summary>
public partial class Self : IReadOnlyCollection<Item>, ICollection {
public Enumerator GetEnumerator() => new(this);
public void CopyTo(Item[] array, int arrayIndex) { Untyped.CheckRoom(array, arrayIndex, Count); for (int i = 0; i < Count; i++) array[arrayIndex + i] = At(i); }
#if !PAIRS
IEnumerator<Item> IEnumerable<Item>.GetEnumerator() => Count == 0 ? VectorEnumerator<Item>.Empty : GetEnumerator();
IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
bool ICollection.IsSynchronized => false;
object ICollection.SyncRoot => this;
void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);
#endif
public struct Enumerator : IEnumerator<Item> {
private readonly Self _owner;
private readonly int _version;
private int _next;
internal Enumerator(Self owner) { _owner = owner; _version = owner.Version; }
public Item Current { get; private set; }
object IEnumerator.Current => Current;
public bool MoveNext() { if (_version != _owner.Version) throw Modified(); bool hasMore = _next < _owner.Count; Current = hasMore ? _owner.At(_next++) : default; return hasMore; }
void IEnumerator.Reset() => this = _version == _owner.Version ? new(_owner) : throw Modified();
public void Dispose() { } }
}
