// expand: Self=Dictionary<TKey,TValue> VALUES
// expand: Self=HashSet<T> TKey=T
namespace System.Collections.Generic;

#if VALUES
public interface IAlternateEqualityComparer<in TAlternate, T>
    where TAlternate : allows ref struct
    where T : allows ref struct
{
    bool Equals(TAlternate alternate, T other);
    int GetHashCode(TAlternate alternate);
    T Create(TAlternate alternate);
}
#endif

public partial class Self
{
    public bool TryGetAlternateLookup<TAlternate>(out AlternateLookup<TAlternate> lookup)
        where TAlternate : allows ref struct =>
        Comparer is IAlternateEqualityComparer<TAlternate, TKey>
            ? Result.Some(new(this), out lookup)
            : Result.None(out lookup);

    public AlternateLookup<TAlternate> GetAlternateLookup<TAlternate>()
        where TAlternate : allows ref struct =>
        TryGetAlternateLookup(out AlternateLookup<TAlternate> lookup)
            ? lookup
            : throw new InvalidOperationException(
                "The collection's comparer does not support the requested operation."
            );

    public readonly struct AlternateLookup<TAlternate>
        where TAlternate : allows ref struct
    {
        private readonly Self _table;

        internal AlternateLookup(Self table) => _table = table;

        private IAlternateEqualityComparer<TAlternate, TKey> Comparer =>
            (IAlternateEqualityComparer<TAlternate, TKey>)_table.Comparer;

        private bool Find(TAlternate key, out TKey actual)
        {
            int hash = Comparer.GetHashCode(key) & int.MaxValue;
            for (
                int index = _table._chains is { } chains ? chains[hash % chains.Length] - 1 : -1;
                index >= 0;
                index = _table._entries[index].Next - 1
            )
                if (_table._entries[index].Hash == hash && Comparer.Equals(key, actual = _table._entries[index].Key))
                    return true;
            return Result.None(out actual);
        }

        public bool Remove(TAlternate key) => Find(key, out TKey actual) && _table.Remove(actual);

#if VALUES
        public Self Dictionary => _table;

        public TValue this[TAlternate key]
        {
            get => _table[Find(key, out TKey actual) ? actual : Comparer.Create(key)];
            set => _table[Find(key, out TKey actual) ? actual : Comparer.Create(key)] = value;
        }

        public bool Remove(TAlternate key, out TKey actualKey, out TValue value) =>
            Find(key, out actualKey) ? _table.Remove(actualKey, out value) : Result.None(out value);

        internal ref TValue ValueOrNull(TAlternate key) =>
            ref Find(key, out TKey actual) ? ref _table.ValueOrNull(actual) : ref Unsafe.NullRef<TValue>();

        internal ref TValue Place(TAlternate key, out bool exists) =>
            ref _table.Place(Find(key, out TKey actual) ? actual : Comparer.Create(key), out exists);

        public bool ContainsKey(TAlternate key) => Find(key, out _);

        public bool TryAdd(TAlternate key, TValue value) =>
            !ContainsKey(key) && _table.TryAdd(Comparer.Create(key), value);

        public bool TryGetValue(TAlternate key, out TValue value) => TryGetValue(key, out _, out value);

        public bool TryGetValue(TAlternate key, out TKey actualKey, out TValue value) =>
            Find(key, out actualKey) ? _table.TryGetValue(actualKey, out value) : Result.None(out value);
#else
        public Self Set => _table;

        public bool Add(TAlternate item) => !Contains(item) && _table.Add(Comparer.Create(item));

        public bool Contains(TAlternate item) => Find(item, out _);

        public bool TryGetValue(TAlternate equalValue, out T actualValue) => Find(equalValue, out actualValue);
#endif
    }
}
