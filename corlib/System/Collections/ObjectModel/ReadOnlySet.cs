namespace System.Collections.ObjectModel;

public class ReadOnlySet<T>(ISet<T> set) : IReadOnlySet<T>, ISet<T>, ICollection
{
    public static ReadOnlySet<T> Empty => field ??= new(new HashSet<T>());
    protected ISet<T> Set { get; } = set ?? throw new ArgumentNullException(nameof(set));
    public int Count => Set.Count;
    bool ICollection<T>.IsReadOnly => true;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    public bool Contains(T item) => Set.Contains(item);

    public bool IsProperSubsetOf(IEnumerable<T> other) => Set.IsProperSubsetOf(other);

    public bool IsProperSupersetOf(IEnumerable<T> other) => Set.IsProperSupersetOf(other);

    public bool IsSubsetOf(IEnumerable<T> other) => Set.IsSubsetOf(other);

    public bool IsSupersetOf(IEnumerable<T> other) => Set.IsSupersetOf(other);

    public bool Overlaps(IEnumerable<T> other) => Set.Overlaps(other);

    public bool SetEquals(IEnumerable<T> other) => Set.SetEquals(other);

    public IEnumerator<T> GetEnumerator() => Set.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    void ICollection<T>.CopyTo(T[] array, int arrayIndex) => Set.CopyTo(array, arrayIndex);

    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);

    bool ISet<T>.Add(T item) => throw new NotSupportedException();

    void ICollection<T>.Add(T item) => throw new NotSupportedException();

    void ICollection<T>.Clear() => throw new NotSupportedException();

    bool ICollection<T>.Remove(T item) => throw new NotSupportedException();

    void ISet<T>.ExceptWith(IEnumerable<T> other) => throw new NotSupportedException();

    void ISet<T>.IntersectWith(IEnumerable<T> other) => throw new NotSupportedException();

    void ISet<T>.SymmetricExceptWith(IEnumerable<T> other) => throw new NotSupportedException();

    void ISet<T>.UnionWith(IEnumerable<T> other) => throw new NotSupportedException();
}
