namespace System.Collections.ObjectModel;

public class ReadOnlyCollection<T>(IList<T> list) : IList<T>, IList, IReadOnlyList<T>
{
    public static ReadOnlyCollection<T> Empty => field ??= new(Array.Empty<T>());
    protected IList<T> Items { get; } = list ?? throw new ArgumentNullException(nameof(list));
    public int Count => Items.Count;

    public T this[int index] => Items[index];

    public bool Contains(T value) => Items.Contains(value);

    public int IndexOf(T value) => Items.IndexOf(value);

    public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);

    public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    bool ICollection<T>.IsReadOnly => true;
    bool IList.IsReadOnly => true;
    bool IList.IsFixedSize => true;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    T IList<T>.this[int index]
    {
        get => this[index];
        set => throw Errors.ReadOnly();
    }

    object IList.this[int index]
    {
        get => this[index];
        set => throw Errors.ReadOnly();
    }

    bool IList.Contains(object value) => Untyped.Fits<T>(value) && Contains((T)value);

    int IList.IndexOf(object value) => Untyped.Fits<T>(value) ? IndexOf((T)value) : -1;

    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);

    void ICollection<T>.Add(T item) => throw Errors.ReadOnly();

    void ICollection<T>.Clear() => throw Errors.ReadOnly();

    bool ICollection<T>.Remove(T item) => throw Errors.ReadOnly();

    void IList<T>.Insert(int index, T item) => throw Errors.ReadOnly();

    void IList<T>.RemoveAt(int index) => throw Errors.ReadOnly();

    int IList.Add(object value) => throw Errors.ReadOnly();

    void IList.Clear() => throw Errors.ReadOnly();

    void IList.Insert(int index, object value) => throw Errors.ReadOnly();

    void IList.Remove(object value) => throw Errors.ReadOnly();

    void IList.RemoveAt(int index) => throw Errors.ReadOnly();
}

/// <summary>What collection expressions call.</summary>
public static class ReadOnlyCollection
{
    public static ReadOnlyCollection<T> CreateCollection<T>(params ReadOnlySpan<T> values) =>
        values.IsEmpty ? ReadOnlyCollection<T>.Empty : new(values.ToArray());

    public static ReadOnlySet<T> CreateSet<T>(params ReadOnlySpan<T> values) =>
        values.IsEmpty ? ReadOnlySet<T>.Empty : new(new HashSet<T>(values.ToArray()));
}
