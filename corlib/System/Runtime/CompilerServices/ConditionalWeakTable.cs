namespace System.Runtime.CompilerServices;

/// <summary>It keeps what it holds, and a collection counts all of that as doubtful.</summary>
public sealed class ConditionalWeakTable<TKey, TValue> : IEnumerable<KeyValuePair<TKey, TValue>>
    where TKey : class
    where TValue : class
{
    private readonly Dictionary<TKey, TValue> _entries = new(ReferenceEqualityComparer.Instance);

    public delegate TValue CreateValueCallback(TKey key);

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value))
            throw new ArgumentException("An item with the same key has already been added.");
    }

    public bool TryAdd(TKey key, TValue value) => _entries.TryAdd(key, value);

    public void AddOrUpdate(TKey key, TValue value) => _entries[key] = value;

    public bool TryGetValue(TKey key, out TValue value) => _entries.TryGetValue(key, out value);

    public bool Remove(TKey key) => _entries.Remove(key);

    public bool Remove(TKey key, out TValue value) => _entries.Remove(key, out value);

    public void Clear() => _entries.Clear();

    public TValue GetOrAdd(TKey key, TValue value) => TryAdd(key, value) ? value : _entries[key];

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) =>
        TryGetValue(key, out TValue value) ? value : GetOrAdd(key, valueFactory(key));

    public TValue GetValue(TKey key, CreateValueCallback createValueCallback) =>
        TryGetValue(key, out TValue value) ? value : GetOrAdd(key, createValueCallback(key));

    public TValue GetOrCreateValue(TKey key) => GetValue(key, _ => Activator.CreateInstance<TValue>());

    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
        new List<KeyValuePair<TKey, TValue>>(_entries).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<KeyValuePair<TKey, TValue>>)this).GetEnumerator();
}
