// expand: Self=Dictionary Space=Generic IsFrozen=false HASHED
// expand: Self=SortedDictionary Space=Generic IsFrozen=false
// expand: Self=SortedList Space=Generic IsFrozen=false LIST
// expand: Self=ReadOnlyDictionary Space=ObjectModel IsFrozen=true LIST

namespace System.Collections.Space;

/// <summary>The interfaces of a dictionary, over its own public members.</summary>
public partial class Self<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>
{
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
    ICollection IDictionary.Keys => (ICollection)Keys;
    ICollection IDictionary.Values => (ICollection)Values;
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => IsFrozen;
    bool IDictionary.IsReadOnly => IsFrozen;
    bool IDictionary.IsFixedSize => IsFrozen;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    private bool Holds(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out TValue value) && Equality.Equal(value, pair.Value);

    private static bool IsKey(object key)
    {
        Check.NotNull(key);
        return key is TKey;
    }

    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> pair) => Add(pair.Key, pair.Value);

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> pair) => Holds(pair);

    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> pair) =>
        Holds(pair) && Remove(pair.Key);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index)
    {
        Untyped.CheckRoom(array, index, Count);
        foreach (var pair in this)
            array[index++] = pair;
    }

    void ICollection.CopyTo(Array array, int index)
    {
        if (array is DictionaryEntry[] entries)
        {
            Untyped.CheckRoom(array, index, Count);
            foreach (var pair in this)
                entries[index++] = new(pair.Key, pair.Value);
        }
        else
            Untyped.CopyTo(this, Count, array, index);
    }

    object IDictionary.this[object key]
    {
        get => IsKey(key) && TryGetValue((TKey)key, out TValue value) ? value : null;
        set => ((IDictionary<TKey, TValue>)this)[Untyped.Cast<TKey>(key)] = Untyped.Cast<TValue>(value);
    }

    void IDictionary.Add(object key, object value) => Add(Untyped.Cast<TKey>(key), Untyped.Cast<TValue>(value));

    bool IDictionary.Contains(object key) => IsKey(key) && ContainsKey((TKey)key);

    void IDictionary.Remove(object key)
    {
        if (IsKey(key))
            Remove((TKey)key);
    }

    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
        Count == 0 ? SZGenericArrayEnumerator<KeyValuePair<TKey, TValue>>.Empty : GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<KeyValuePair<TKey, TValue>>)this).GetEnumerator();

#if HASHED
    IDictionaryEnumerator IDictionary.GetEnumerator() => new Enumerator(this, givesEntries: true);
#else
    IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(GetEnumerator());
#endif

#if !LIST
    public partial struct Enumerator : IDictionaryEnumerator
    {
        DictionaryEntry IDictionaryEnumerator.Entry => new(Current.Key, Current.Value);
        object IDictionaryEnumerator.Key => Current.Key;
        object IDictionaryEnumerator.Value => Current.Value;
    }
#endif
}
