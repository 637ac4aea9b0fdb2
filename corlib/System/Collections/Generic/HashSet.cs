namespace System.Collections.Generic;

public partial class HashSet<T> : ISet<T>, IReadOnlySet<T>
{
    public HashSet() { }

    public HashSet(int capacity) => EnsureCapacity(capacity);

    public HashSet(IEqualityComparer<T> comparer) => _comparer = comparer;

    public HashSet(int capacity, IEqualityComparer<T> comparer)
        : this(capacity) => _comparer = comparer;

    public HashSet(IEnumerable<T> collection)
        : this(collection, null) { }

    public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer)
        : this(comparer)
    {
        Check.NotNull(collection);
        if (collection is HashSet<T> other && other.Comparer.Equals(Comparer))
        {
            CopyFrom(other);
            return;
        }
        EnsureCapacity((collection as ICollection<T>)?.Count ?? 0);
        UnionWith(collection);
        if (_count > 0 && Capacity / _count > 3)
            TrimExcess();
    }

    /// <summary>Unless it is mostly empty, the copy keeps the original's freed entries, and so its future order.</summary>
    private void CopyFrom(HashSet<T> other)
    {
        if (other._count == 0)
            return;
        if (Primes.AtLeast(2 * (other._count + 1)) < other.Capacity)
        {
            EnsureCapacity(other._count);
            foreach (T item in other)
                Add(item);
            return;
        }
        (_chains, _entries) = ((int[])other._chains.Clone(), (Entry[])other._entries.Clone());
        (_end, _count, _free) = (other._end, other._count, other._free);
    }

    bool ICollection<T>.IsReadOnly => false;

    public bool Add(T item) => FindOrAdd(item) < 0;

    void ICollection<T>.Add(T item) => Add(item);

    public bool Contains(T item) => Find(item) >= 0;

    public bool TryGetValue(T equalValue, out T actualValue) =>
        Find(equalValue) is >= 0 and var index
            ? Result.Some(_entries[index].Key, out actualValue)
            : Result.None(out actualValue);

    public bool Remove(T item)
    {
        int index = Find(item);
        if (index >= 0)
            Delete(index);
        return index >= 0;
    }

    public int RemoveWhere(Predicate<T> match)
    {
        Check.NotNull(match);
        int removed = 0;
        for (int i = NextUsed(0); i >= 0; i = NextUsed(i + 1))
            if (_entries[i].Key is var item && match(item) && Remove(item))
                removed++;
        return removed;
    }

    public void CopyTo(T[] array) => CopyTo(array, 0, _count);

    public void CopyTo(T[] array, int arrayIndex) => CopyTo(array, arrayIndex, _count);

    public void CopyTo(T[] array, int arrayIndex, int count)
    {
        Check.NotNull(array);
        Check.NotBelowZero(arrayIndex);
        Check.NotBelowZero(count);
        if (count > array.Length - arrayIndex)
            throw Errors.ArrayTooSmall();
        for (int i = NextUsed(0); i >= 0 && count-- > 0; i = NextUsed(i + 1))
            array[arrayIndex++] = _entries[i].Key;
    }

    public void UnionWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        foreach (T item in other)
            Add(item);
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        if (other == this)
            Clear();
        else if (_count > 0)
            foreach (T item in other)
                Remove(item);
    }

    public void IntersectWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        if (other is ICollection<T> { Count: 0 })
        {
            Clear();
            return;
        }
        bool[] shared = Survey(other, out _, out _);
        for (int i = NextUsed(0); i >= 0; i = NextUsed(i + 1))
            if (!shared[i])
                Delete(i);
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        if (_count == 0)
        {
            UnionWith(other);
            return;
        }
        if (other == this)
        {
            Clear();
            return;
        }
        if (IsAlike(other))
        {
            foreach (T item in (HashSet<T>)other)
                if (!Remove(item))
                    Add(item);
            return;
        }
        bool[] added = Marks(mostOnStack: 50),
            shared = Marks(mostOnStack: 50);
        foreach (T item in other)
        {
            int index = FindOrAdd(item);
            if (index < 0 && ~index < added.Length)
                added[~index] = true;
            else if (index >= 0 && index < added.Length && !added[index])
                shared[index] = true;
        }
        for (int i = 0; i < shared.Length; i++)
            if (shared[i])
                Delete(i);
    }

    private bool IsAlike(IEnumerable<T> other) => other is HashSet<T> set && set.Comparer.Equals(Comparer);

    /// <summary>One for each entry. .NET packs them into words, which are on the heap once there are too many.</summary>
    private bool[] Marks(int mostOnStack)
    {
        int words = (_end + 31) / 32;
        if (words > mostOnStack)
            Engine.Count<int[]>(24 + 4 * words);
        return Scratch.Array<bool>(_end);
    }

    /// <summary>A count often settles a comparison with no enumeration. It is negative when it is not known.</summary>
    private static int CountOf(IEnumerable<T> other)
    {
        Check.NotNull(other);
        return (other as ICollection<T>)?.Count ?? -1;
    }

    /// <summary>Which entries `other` has too, how many those are, and whether it has anything else.</summary>
    private bool[] Survey(IEnumerable<T> other, out int sharedCount, out bool hasMore)
    {
        Check.NotNull(other);
        bool[] shared = IsAlike(other) ? Scratch.Array<bool>(_end) : Marks(mostOnStack: 100);
        sharedCount = 0;
        if (IsAlike(other))
        {
            var set = (HashSet<T>)other;
            for (int i = NextUsed(0); i >= 0; i = NextUsed(i + 1))
                if (shared[i] = set.Contains(_entries[i].Key))
                    sharedCount++;
            hasMore = set._count > sharedCount;
            return shared;
        }
        hasMore = false;
        foreach (T item in other)
        {
            if (_count == 0)
            {
                hasMore = true;
                break;
            }
            int index = Find(item);
            if (index < 0)
                hasMore = true;
            else if (!shared[index])
            {
                shared[index] = true;
                sharedCount++;
            }
        }
        return shared;
    }

    private (bool InOther, bool OtherHasMore) Relate(IEnumerable<T> other)
    {
        Survey(other, out int shared, out bool hasMore);
        return (shared == _count, hasMore);
    }

    public bool IsSubsetOf(IEnumerable<T> other) =>
        (uint)CountOf(other) >= (uint)_count && (_count == 0 || Relate(other).InOther);

    public bool IsProperSubsetOf(IEnumerable<T> other) =>
        CountOf(other) is var count
        && (uint)count > (uint)_count
        && ((_count == 0 && count > 0) || Relate(other) is (true, true));

    public bool IsProperSupersetOf(IEnumerable<T> other) =>
        CountOf(other) is var count && _count > 0 && (count == 0 || Relate(other) is (false, false));

    public bool SetEquals(IEnumerable<T> other) =>
        CountOf(other) is var count
        && (uint)count >= (uint)_count
        && (_count == 0 && count >= 0 ? count == 0 : Relate(other) is (true, false));

    public bool IsSupersetOf(IEnumerable<T> other)
    {
        int count = CountOf(other);
        if (other == this || count == 0)
            return true;
        if (count > _count && IsAlike(other))
            return false;
        foreach (T item in other)
            if (!Contains(item))
                return false;
        return true;
    }

    public bool Overlaps(IEnumerable<T> other)
    {
        Check.NotNull(other);
        if (_count == 0 || other == this)
            return _count > 0;
        foreach (T item in other)
            if (Contains(item))
                return true;
        return false;
    }

    public static IEqualityComparer<HashSet<T>> CreateSetComparer() =>
        EqualityComparer<HashSet<T>>.Create(
            (x, y) => x == y || (x is not null && y is not null && x.SetEquals(y)),
            set =>
            {
                int hash = 0;
                foreach (T item in set)
                    hash ^= item?.GetHashCode() ?? 0;
                return hash;
            }
        );

    public Enumerator GetEnumerator() => new(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => _count == 0 ? SZGenericArrayEnumerator<T>.Empty : GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

    public struct Enumerator : IEnumerator<T>
    {
        private readonly HashSet<T> _set;
        private readonly int _version;
        private int _next;

        internal Enumerator(HashSet<T> set)
        {
            _set = set;
            _version = set._version;
        }

        public T Current { get; private set; }
        object IEnumerator.Current => _next > 0 ? Current : throw Errors.NotEnumerating();

        public bool MoveNext()
        {
            int index = _set.Step(ref _next, _version);
            Current = index < 0 ? default : _set._entries[index].Key;
            return index >= 0;
        }

        void IEnumerator.Reset() => this = _version == _set._version ? new(_set) : throw Errors.Modified();

        public void Dispose() { }
    }
}
