namespace System.Collections.Generic;

/// <summary>A generic dictionary's pairs, as `IDictionary` gives them.</summary>
internal sealed class EntryEnumerator<TKey, TValue>(IEnumerator<KeyValuePair<TKey, TValue>> pairs)
    : IDictionaryEnumerator
{
    public DictionaryEntry Entry => new(Key, Value);
    public object Key => pairs.Current.Key;
    public object Value => pairs.Current.Value;
    public object Current => Entry;

    public bool MoveNext() => pairs.MoveNext();

    public void Reset() => pairs.Reset();
}
