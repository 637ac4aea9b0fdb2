namespace System.Linq;

public interface IOrderedEnumerable<out TElement> : IEnumerable<TElement>
{
    IOrderedEnumerable<TElement> CreateOrderedEnumerable<TKey>(
        Func<TElement, TKey> keySelector,
        IComparer<TKey> comparer,
        bool descending
    );
}

/// <summary>The order of some items, by their indexes. Equal items keep their order.</summary>
internal abstract class Ranking
{
    /// <summary>For items whose keys are equal.</summary>
    public Ranking Next;

    public abstract int Compare(int a, int b);

    public int[] SortedIndexes(int count)
    {
        var indexes = new int[count];
        for (int i = 0; i < count; i++)
            indexes[i] = i;
        Sorting.Run<int, NoItem, ByRank>(indexes, default, new(this));
        return indexes;
    }

    private readonly struct ByRank(Ranking ranking) : IOrder<int>
    {
        public bool IsBefore(int x, int y) => ranking.Compare(x, y) < 0;

        public bool IsAfter(int x, int y) => ranking.Compare(x, y) > 0;
    }
}

internal sealed class KeyRanking<TKey>(TKey[] keys, IComparer<TKey> comparer, bool descending) : Ranking
{
    public override int Compare(int a, int b)
    {
        int order = Sorting.Compare(comparer, keys[a], keys[b]);
        return order != 0 ? (order > 0 != descending ? 1 : -1)
            : Next is null ? a - b
            : Next.Compare(a, b);
    }
}

internal abstract class Ordered<T>(IEnumerable<T> source) : Cursor<T>, IOrderedEnumerable<T>
{
    protected readonly IEnumerable<T> Source = source;
    private T[] _items;
    private int[] _indexes;
    private int _given;

    /// <summary>Reads the keys of the items, and gives the first ranking of a chain.</summary>
    public abstract Ranking Rank(T[] items, out Ranking last);

    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(
        Func<T, TKey> keySelector,
        IComparer<TKey> comparer,
        bool descending
    )
    {
        Check.NotNull(keySelector);
        return new Enumerable.OrderedIterator<T, TKey>(Source, this, keySelector, comparer, descending);
    }

    public override int KnownCount => Enumerable.KnownCount(Source);

    public override int CountItems() => Source.Count();

    public override bool Has(T value) => Source.Contains(value);

    public override bool TryAt(int index, out T found) =>
        index == 0 ? TryEnd(-1, out found) : base.TryAt(index, out found);

    public override bool TryLast(out T found) => TryEnd(1, out found);

    public override IEnumerable<T> Part(int skipped, int taken) =>
        new Enumerable.SkipTakeOrderedIterator<T>(this, skipped, taken);

    /// <summary>The first item or the last, with no sort.</summary>
    private bool TryEnd(int direction, out T found)
    {
        T[] items = Source.ToArray();
        if (items.Length == 0)
            return Result.None(out found);
        // .NET reads the keys as it enumerates, and so sees a selector change the source.
        using IEnumerator<T> watch = (Source as List<T>)?.GetEnumerator();
        Ranking ranking = Rank(items, out _);
        watch?.MoveNext();
        int best = 0;
        for (int i = 1; i < items.Length; i++)
            if (Math.Sign(ranking.Compare(i, best)) == direction)
                best = i;
        return Result.Some(items[best], out found);
    }

    public override bool MoveNext()
    {
        if (_given == 0 && _indexes is null)
        {
            _items = Source.ToArray();
            _indexes = Rank(_items, out _).SortedIndexes(_items.Length);
        }
        if (_given < 0 || _given == _indexes.Length)
            return false;
        Item = _items[_indexes[_given++]];
        return true;
    }

    public override void Dispose() => (_items, _indexes, _given) = (null, null, -1);
}

/// <summary>`earlier` is the order that this one breaks the ties of.</summary>
internal class Ordered<T, TKey>(
    IEnumerable<T> source,
    Ordered<T> earlier,
    Func<T, TKey> keySelector,
    IComparer<TKey> comparer,
    bool descending
) : Ordered<T>(source)
{
    protected override Cursor<T> Again() => new Ordered<T, TKey>(Source, earlier, keySelector, comparer, descending);

    public override Ranking Rank(T[] items, out Ranking last)
    {
        Ranking before = null,
            first = earlier?.Rank(items, out before);
        var keys = new TKey[items.Length];
        for (int i = 0; i < keys.Length; i++)
            keys[i] = keySelector(items[i]);
        last = new KeyRanking<TKey>(keys, comparer, descending);
        before?.Next = last;
        return first ?? last;
    }
}

public static partial class Enumerable
{
    internal sealed class OrderedIterator<T, TKey>(
        IEnumerable<T> source,
        Ordered<T> earlier,
        Func<T, TKey> keySelector,
        IComparer<TKey> comparer,
        bool descending
    ) : Ordered<T, TKey>(source, earlier, keySelector, comparer, descending);

    /// <summary>.NET's class for items that cannot be told apart when they are equal.</summary>
    private sealed class ImplicitlyStableOrderedIterator<T>(IEnumerable<T> source, bool descending)
        : Ordered<T, T>(source, null, item => item, null, descending);

    private static IOrderedEnumerable<T> InOwnOrder<T>(IEnumerable<T> source, IComparer<T> comparer, bool descending) =>
        (comparer is null || comparer == Comparer<T>.Default)
        && (typeof(T).IsPrimitive || typeof(T).IsEnum)
        && default(T) is not (float or double)
            ? new ImplicitlyStableOrderedIterator<T>(source, descending)
            : new OrderedIterator<T, T>(source, null, item => item, comparer, descending);
}
