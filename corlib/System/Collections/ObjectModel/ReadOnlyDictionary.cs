namespace System.Collections.ObjectModel;

public partial class ReadOnlyDictionary<TKey, TValue>(IDictionary<TKey, TValue> dictionary)
{
    public static ReadOnlyDictionary<TKey, TValue> Empty => field ??= new(new Dictionary<TKey, TValue>());
    protected IDictionary<TKey, TValue> Dictionary { get; } =
        dictionary ?? throw new ArgumentNullException(nameof(dictionary));
    public int Count => Dictionary.Count;
    public KeyCollection Keys => field ??= new(Dictionary.Keys);
    public ValueCollection Values => field ??= new(Dictionary.Values);

    public TValue this[TKey key] => Dictionary[key];

    TValue IDictionary<TKey, TValue>.this[TKey key]
    {
        get => this[key];
        set => throw Errors.ReadOnly();
    }

    public bool ContainsKey(TKey key) => Dictionary.ContainsKey(key);

    public bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();

    private void Add(TKey key, TValue value) => throw Errors.ReadOnly();

    private bool Remove(TKey key) => throw Errors.ReadOnly();

    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => Add(key, value);

    bool IDictionary<TKey, TValue>.Remove(TKey key) => Remove(key);

    void ICollection<KeyValuePair<TKey, TValue>>.Clear() => throw Errors.ReadOnly();

    void IDictionary.Clear() => throw Errors.ReadOnly();
}
