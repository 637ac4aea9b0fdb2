using System.Collections.ObjectModel;

namespace System.Collections.Generic;

public static class CollectionExtensions
{
    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key) =>
        dictionary.GetValueOrDefault(key, default);

    public static TValue GetValueOrDefault<TKey, TValue>(
        this IReadOnlyDictionary<TKey, TValue> dictionary,
        TKey key,
        TValue defaultValue
    )
    {
        Check.NotNull(dictionary);
        return dictionary.TryGetValue(key, out TValue value) ? value : defaultValue;
    }

    public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
    {
        Check.NotNull(dictionary);
        if (dictionary.ContainsKey(key))
            return false;
        dictionary.Add(key, value);
        return true;
    }

    public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, out TValue value)
    {
        Check.NotNull(dictionary);
        return dictionary.TryGetValue(key, out value) && dictionary.Remove(key);
    }

    public static ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new(list);

    public static void AddRange<T>(this List<T> list, params ReadOnlySpan<T> source)
    {
        Check.NotNull(list);
        list.InsertRange(list.Count, source);
    }

    public static void InsertRange<T>(this List<T> list, int index, params ReadOnlySpan<T> source)
    {
        Check.NotNull(list);
        Check.Position(index, list.Count);
        if (!source.IsEmpty)
            source.CopyTo(list.OpenGap(index, source.Length));
    }

    public static void CopyTo<T>(this List<T> list, Span<T> destination)
    {
        Check.NotNull(list);
        list.Span.CopyTo(destination);
    }

    public static ObjectModel.ReadOnlyDictionary<TKey, TValue> AsReadOnly<TKey, TValue>(
        this IDictionary<TKey, TValue> dictionary
    ) => new(dictionary);

    public static ReadOnlySet<T> AsReadOnly<T>(this ISet<T> set) => new(set);
}
