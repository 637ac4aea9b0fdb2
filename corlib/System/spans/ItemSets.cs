namespace System;

/// <summary>Structs, so that a search is compiled for each kind of set.</summary>
internal interface IItemSet<T>
{
    bool Has(T item);
}

internal readonly struct Few<T>(T first, T second, T third) : IItemSet<T>
{
    public bool Has(T item) =>
        Equality.Equal(item, first) || Equality.Equal(item, second) || Equality.Equal(item, third);
}

internal readonly struct Between<T>(T low, T high) : IItemSet<T>
    where T : IComparable<T>
{
    public bool Has(T item) => low.CompareTo(item) <= 0 && high.CompareTo(item) >= 0;
}

internal readonly struct Prepared<T>(Buffers.SearchValues<T> values) : IItemSet<T>
    where T : IEquatable<T>
{
    public bool Has(T item) => values.Contains(item);
}

internal readonly ref struct Listed<T>(ReadOnlySpan<T> values, IEqualityComparer<T> comparer) : IItemSet<T>
{
    private readonly ReadOnlySpan<T> _values = values;

    public bool Has(T item) =>
        comparer is null ? Searching.IndexOf(_values, item) >= 0 : _values.Contains(item, comparer);
}
