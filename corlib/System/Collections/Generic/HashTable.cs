// expand: Self=Dictionary<TKey,TValue> VALUES
// expand: Self=HashSet<T> TKey=T

namespace System.Collections.Generic;

/// <summary>
/// Chained hashing over one array of entries. Programs see that array's order when they enumerate, so as in .NET new
/// entries go at its end, or else into the slot that was freed last.
/// </summary>
public partial class Self
{
    private struct Entry
    {
        /// <summary>Never negative while the entry is in use.</summary>
        public int Hash;

        /// <summary>One more than the index of the next entry in its chain or in the free list. Zero ends either.</summary>
        public int Next;
        public TKey Key;

#if VALUES
        public TValue Value;
#endif
    }

    private const int Freed = -1;
    private int[] _chains;
    private Entry[] _entries;

    /// <summary>Null for the default.</summary>
    private readonly IEqualityComparer<TKey> _comparer;

    /// <summary>How many entries have ever been used.</summary>
    private int _end;
    private int _count;
    private int _free;
    private int _version;

    /// <summary>Brings the object to its size in .NET.</summary>
    private readonly object _padding;

    public int Count => _count;
    public int Capacity => _entries?.Length ?? 0;
    public IEqualityComparer<TKey> Comparer => _comparer ?? EqualityComparer<TKey>.Default;

    private int HashOf(TKey key) =>
        key is null ? 0 : (_comparer is null ? key.GetHashCode() : _comparer.GetHashCode(key)) & int.MaxValue;

    private int ChainOf(int hash) => (int)((uint)hash % (uint)_chains.Length);

    internal int Find(TKey key) => _chains is null ? -1 : Find(key, HashOf(key));

    private int Find(TKey key, int hash)
    {
        Entry[] entries = _entries;
        int index = _chains[ChainOf(hash)] - 1;
        while (index >= 0)
        {
            ref Entry entry = ref entries[index];
            if (entry.Hash == hash && (_comparer is null ? Equality.Equal(entry.Key, key) : _comparer.Equals(entry.Key, key)))
                break;
            index = entry.Next - 1;
        }
        return index;
    }

    /// <summary>The index of the key's entry, or the complement of the index where it has just been added.</summary>
    internal int FindOrAdd(TKey key)
    {
        if (_chains is null)
            Rehash(0);
        int hash = HashOf(key),
            index = Find(key, hash);
        if (index >= 0)
            return index;
        if (_free > 0)
        {
            index = _free - 1;
            _free = _entries[index].Next;
        }
        else
        {
            if (_end == _entries.Length)
                Rehash(2 * _end);
            index = _end++;
        }
        ref Entry entry = ref _entries[index];
        entry.Hash = hash;
        entry.Key = key;
        Link(ref entry, index);
        _count++;
        _version++;
        return ~index;
    }

    private void Link(ref Entry entry, int index)
    {
        ref int chain = ref _chains[ChainOf(entry.Hash)];
        entry.Next = chain;
        chain = index + 1;
    }

    private void Delete(int index)
    {
        ref int link = ref _chains[ChainOf(_entries[index].Hash)];
        while (link != index + 1)
            link = ref _entries[link - 1].Next;
        link = _entries[index].Next;
        _entries[index] = new() { Hash = Freed, Next = _free };
        _free = index + 1;
        _count--;
    }

    /// <summary>Freed entries keep their places.</summary>
    private void Rehash(int capacity)
    {
        int size = Primes.AtLeast(capacity);
        _chains = new int[size];
        if (size != Capacity)
            _entries = _end == 0 ? new Entry[size] : Buffer.CopyStart(new Entry[size], _entries, _end);
        for (int i = 0; i < _end; i++)
            if (_entries[i].Hash != Freed)
                Link(ref _entries[i], i);
    }

    /// <summary>The first entry in use at or after an index, or -1.</summary>
    private int NextUsed(int index)
    {
        for (; (uint)index < (uint)_end; index++)
            if (_entries[index].Hash != Freed)
                return index;
        return -1;
    }

    /// <summary>Moves an enumerator, whose `next` is -1 once it has ended, and returns the entry that it is at.</summary>
    private int Step(ref int next, int version)
    {
        if (version != _version)
            throw Errors.Modified();
        int index = NextUsed(next);
        next = index < 0 ? -1 : index + 1;
        return index;
    }

    public void Clear()
    {
        if (_end == 0)
            return;
        _chains.AsSpan().Clear();
        _entries.AsSpan(0, _end).Clear();
        _end = _count = _free = 0;
    }

    public int EnsureCapacity(int capacity)
    {
        if (capacity < 0)
            throw new ArgumentOutOfRangeException(nameof(capacity));
        if (capacity > Capacity)
        {
            Rehash(capacity);
            _version++;
        }
        return Capacity;
    }

    public void TrimExcess() => TrimExcess(_count);

    public void TrimExcess(int capacity)
    {
        if (capacity < _count)
            throw new ArgumentOutOfRangeException(nameof(capacity));
        if (Primes.AtLeast(capacity) >= Capacity)
            return;
        int kept = 0;
        for (int i = NextUsed(0); i >= 0; i = NextUsed(i + 1))
            _entries[kept++] = _entries[i];
        _entries.AsSpan(kept).Clear();
        (_end, _free) = (kept, 0);
        Rehash(capacity);
        _version++;
    }
}
