namespace System;

/// <summary>The generic interfaces of every vector. The runtime calls these with the array itself as `this`.</summary>
internal sealed class SZArrayHelper
{
    private T[] Items<T>() => Unsafe.As<T[]>(this);

    internal int get_Count<T>() => Items<T>().Length;

    internal bool get_IsReadOnly<T>() => true;

    internal T get_Item<T>(int index)
    {
        Check.Index(index, Items<T>().Length);
        return Items<T>()[index];
    }

    internal void set_Item<T>(int index, T value)
    {
        Check.Index(index, Items<T>().Length);
        Items<T>()[index] = value;
    }

    internal IEnumerator<T> GetEnumerator<T>() =>
        Items<T>().Length == 0 ? SZGenericArrayEnumerator<T>.Empty : new SZGenericArrayEnumerator<T>(Items<T>());

    internal void CopyTo<T>(T[] array, int index) => Array.Copy(Items<T>(), 0, array, index, Items<T>().Length);

    internal bool Contains<T>(T value) => IndexOf(value) >= 0;

    internal int IndexOf<T>(T value) => Searching.IndexOf(Items<T>(), value);

    internal void Add<T>(T value) => throw Errors.FixedSize();

    internal void Insert<T>(int index, T value) => throw Errors.FixedSize();

    internal bool Remove<T>(T value) => throw Errors.FixedSize();

    internal void RemoveAt<T>(int index) => throw Errors.FixedSize();

    internal void Clear<T>() => throw Errors.ReadOnly();
}

internal sealed class SZGenericArrayEnumerator<T>(T[] items) : IEnumerator<T>
{
    /// <summary>Every empty collection hands out this one, as in .NET, and so allocates nothing.</summary>
    public static IEnumerator<T> Empty => field ??= new SZGenericArrayEnumerator<T>([]);

    private int _index = -1;

    public T Current => (uint)_index < (uint)items.Length ? items[_index] : throw Errors.NoCurrent(ended: _index >= 0);
    object IEnumerator.Current => Current;

    public bool MoveNext() => _index < items.Length && ++_index < items.Length;

    public void Reset() => _index = -1;

    public void Dispose() { }
}
