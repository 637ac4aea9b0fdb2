using System.Linq;

namespace System.Collections.Generic;

public partial class SortedSet<T> : ISet<T>, IReadOnlySet<T>
{
    private readonly RankedTree<T, NoItem> _tree;

    /// <summary>Set in a view, which shares the tree.</summary>
    private readonly (T Lower, T Upper)? _bounds;

    public SortedSet()
        : this((IComparer<T>)null) { }

    public SortedSet(IComparer<T> comparer) => _tree = new(comparer);

    public SortedSet(IEnumerable<T> collection)
        : this(collection, null) { }

    public SortedSet(IEnumerable<T> collection, IComparer<T> comparer)
        : this(comparer)
    {
        Check.NotNull(collection);
        UnionWith(collection);
    }

    private SortedSet(RankedTree<T, NoItem> tree, T lower, T upper)
    {
        _tree = tree;
        _bounds = (lower, upper);
    }

    private int Start =>
        _bounds is var (lower, _) ? (_tree.Search(lower, out _) is var rank && rank < 0 ? ~rank : rank) : 0;

    private int End =>
        _bounds is var (_, upper)
            ? (_tree.Search(upper, out _) is var rank && rank < 0 ? ~rank : rank + 1)
            : _tree.Count;

    private int Version => _tree.Version;
    public int Count => End - Start;
    public IComparer<T> Comparer => _tree.Comparer;
    public T Min => Count > 0 ? At(0) : default;
    public T Max => Count > 0 ? At(Count - 1) : default;
    bool ICollection<T>.IsReadOnly => false;

    private static Exception Modified() => Errors.ModifiedSinceEnumerator();

    private T At(int index) => _tree.At(Start + index).Key;

    private bool Admits(T item) =>
        _bounds is not var (lower, upper) || (Comparer.Compare(lower, item) <= 0 && Comparer.Compare(item, upper) <= 0);

    private T Admitted(T item, [CallerArgumentExpression(nameof(item))] string name = null) =>
        Admits(item) ? item : throw new ArgumentOutOfRangeException(name);

    public bool Add(T item)
    {
        _tree.Version++;
        int rank = _tree.Search(Admitted(item), out _);
        if (rank < 0)
            _tree.Insert(~rank, item, default);
        return rank < 0;
    }

    void ICollection<T>.Add(T item) => Add(item);

    public bool Remove(T item)
    {
        _tree.Version++;
        int rank = Admits(item) ? _tree.Search(item, out _) : -1;
        if (rank >= 0)
            _tree.RemoveAt(rank);
        return rank >= 0;
    }

    public virtual bool Contains(T item) => TryGetValue(item, out _);

    public bool TryGetValue(T equalValue, out T actualValue) =>
        Admits(equalValue) && _tree.Search(equalValue, out var node) >= 0
            ? Result.Some(node.Key, out actualValue)
            : Result.None(out actualValue);

    public virtual void Clear()
    {
        while (Count > 0)
            _tree.RemoveAt(Start);
    }

    public int RemoveWhere(Predicate<T> match)
    {
        Check.NotNull(match);
        return this.Where(match.Invoke).ToList().Count(Remove);
    }

    public void CopyTo(T[] array) => CopyTo(array, 0);

    public void CopyTo(T[] array, int index, int count)
    {
        Check.NotNull(array);
        Check.NotBelowZero(index);
        Check.NotBelowZero(count);
        if (count > array.Length - index)
            throw Errors.ArrayTooSmall();
        for (int i = Math.Min(count, Count) - 1; i >= 0; i--)
            array[index + i] = At(i);
    }

    public static IEqualityComparer<SortedSet<T>> CreateSetComparer() => CreateSetComparer(null);

    public static IEqualityComparer<SortedSet<T>> CreateSetComparer(IEqualityComparer<T> memberEqualityComparer) =>
        EqualityComparer<SortedSet<T>>.Create(
            (x, y) => x == y || (x is not null && y is not null && x.SetEquals(y)),
            set =>
                set.Aggregate(0, (hash, item) =>
                    hash
                    ^ (
                        item is null
                            ? 0
                            : (memberEqualityComparer ?? EqualityComparer<T>.Default).GetHashCode(item) & int.MaxValue
                    )
                )
        );

    public IEnumerable<T> Reverse()
    {
        for (int i = Count - 1, version = Version; i >= 0; i--)
            yield return version == Version ? At(i) : throw Modified();
    }

    public virtual SortedSet<T> GetViewBetween(T lowerValue, T upperValue) =>
        Comparer.Compare(lowerValue, upperValue) <= 0
            ? new(_tree, Admitted(lowerValue), Admitted(upperValue))
            : throw new ArgumentException("Must be less than or equal to upperValue.", nameof(lowerValue));

    private SortedSet<T> Alike(IEnumerable<T> other)
    {
        Check.NotNull(other);
        return new(other, Comparer);
    }

    public void UnionWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        foreach (T item in other)
            if (Admits(item) && other != this)
                Add(item);
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        foreach (T item in Alike(other))
            Remove(item);
    }

    public virtual void IntersectWith(IEnumerable<T> other)
    {
        SortedSet<T> kept = Alike(other);
        RemoveWhere(item => !kept.Contains(item));
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        foreach (T item in Alike(other))
            if (!Remove(item))
                Add(item);
    }

    public bool IsSubsetOf(IEnumerable<T> other) => Alike(other).IsSupersetOf(this);

    public bool IsSupersetOf(IEnumerable<T> other) => other.All(Contains);

    public bool IsProperSubsetOf(IEnumerable<T> other) => Alike(other).IsProperSupersetOf(this);

    public bool IsProperSupersetOf(IEnumerable<T> other) =>
        Alike(other) is var set && set.Count < Count && IsSupersetOf(set);

    public bool SetEquals(IEnumerable<T> other) => Alike(other) is var set && set.Count == Count && IsSupersetOf(set);

    public bool Overlaps(IEnumerable<T> other) => other.Any(Contains);
}
