namespace System.Linq;

// Operators that make a collection.
public static partial class Enumerable
{
    public static TSource[] ToArray<TSource>(this IEnumerable<TSource> source)
    {
        if (source is not ICollection<TSource> sized)
            return Gather(Given(source));
        TSource[] items = sized.Count == 0 ? [] : new TSource[sized.Count];
        sized.CopyTo(items, 0);
        return items;
    }

    /// <summary>As in .NET, only the result is allocated.</summary>
    private static T[] Gather<T>(IEnumerable<T> source)
    {
        T[] items = Scratch.Array<T>(16);
        int count = 0;
        using IEnumerator<T> each = source is Query<T> query ? query.Snapshot() : source.GetEnumerator();
        while (each.MoveNext())
        {
            if (count == items.Length)
                items = Buffer.CopyStart(Scratch.Array<T>(Array.Doubled(count)), items, count);
            items[count++] = each.Current;
        }
        return count == 0 ? [] : Buffer.CopyStart(new T[count], items, count);
    }

    public static List<TSource> ToList<TSource>(this IEnumerable<TSource> source) =>
        source is Query<TSource> ? List<TSource>.Over(source.ToArray()) : new(Given(source));

    public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source) => new(Given(source));

    public static HashSet<TSource> ToHashSet<TSource>(
        this IEnumerable<TSource> source,
        IEqualityComparer<TSource> comparer
    ) => new(Given(source), comparer);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source
    ) => new(Given(source));

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source
    ) => source.ToDictionary(comparer: null);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source,
        IEqualityComparer<TKey> comparer
    ) => source.ToDictionary(pair => pair.Key, pair => pair.Value, comparer);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector
    ) => source.ToDictionary(keySelector, item => item, null);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        IEqualityComparer<TKey> comparer
    ) => source.ToDictionary(keySelector, item => item, comparer);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector
    ) => source.ToDictionary(keySelector, elementSelector, null);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(
        this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector,
        Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        Given(source, keySelector);
        Given(elementSelector);
        var map = new Dictionary<TKey, TElement>(Math.Max(KnownCount(source), 0), comparer);
        foreach (TSource item in new Walker<TSource>(source))
            map.Add(keySelector(item), elementSelector(item));
        return map;
    }

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source,
        IEqualityComparer<TKey> comparer
    ) => new(Given(source), comparer);
}
