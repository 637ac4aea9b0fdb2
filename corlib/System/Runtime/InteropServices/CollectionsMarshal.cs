namespace System.Runtime.InteropServices;

public static class CollectionsMarshal
{
    public static Span<T> AsSpan<T>(List<T> list) => list is null ? default : list.Span;

    public static void SetCount<T>(List<T> list, int count) => list.SetCount(count);

    public static ref TValue GetValueRefOrNullRef<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key) =>
        ref dictionary.ValueOrNull(key);

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(
        Dictionary<TKey, TValue> dictionary,
        TKey key,
        out bool exists
    ) => ref dictionary.Place(key, out exists);

    public static ref TValue GetValueRefOrNullRef<TKey, TValue, TAlternateKey>(
        Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> dictionary,
        TAlternateKey key
    )
        where TAlternateKey : allows ref struct => ref dictionary.ValueOrNull(key);

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue, TAlternateKey>(
        Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> dictionary,
        TAlternateKey key,
        out bool exists
    )
        where TAlternateKey : allows ref struct => ref dictionary.Place(key, out exists);
}
