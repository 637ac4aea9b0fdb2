namespace System.Linq;

public interface IOrderedEnumerable<out TElement> : IEnumerable<TElement>
{
    IOrderedEnumerable<TElement> CreateOrderedEnumerable<TKey>(
        Func<TElement, TKey> keySelector,
        IComparer<TKey> comparer,
        bool descending
    );
}

/// <summary>`ranking` reads the keys of some items, and gives the order of their indexes. Null is no order yet.</summary>
internal sealed class Ordered<T>(IEnumerable<T> source, Func<T[], Comparison<int>> ranking) : IOrderedEnumerable<T>
{
    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(
        Func<T, TKey> keySelector,
        IComparer<TKey> comparer,
        bool descending
    )
    {
        Check.NotNull(keySelector);
        comparer ??= Comparer<TKey>.Default;
        return new Ordered<T>(source, items =>
        {
            Comparison<int> earlier = ranking?.Invoke(items);
            TKey[] keys = Array.ConvertAll(items, keySelector.Invoke);
            return (a, b) =>
                earlier?.Invoke(a, b) is { } order and not 0 ? order
                : descending ? comparer.Compare(keys[b], keys[a])
                : comparer.Compare(keys[a], keys[b]);
        });
    }

    public IEnumerator<T> GetEnumerator()
    {
        T[] items = source.ToArray();
        int[] indexes = Enumerable.Range(0, items.Length).ToArray();
        Comparison<int> compare = ranking(items);
        Array.Sort(indexes, (a, b) => compare(a, b) is not 0 and var order ? order : a - b);
        foreach (int index in indexes)
            yield return items[index];
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
