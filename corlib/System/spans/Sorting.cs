namespace System;

/// <summary>
/// Introsort. It is not stable, and programs can see where equal items land, so every choice here is the one that
/// .NET documents or shows: insertion up to 16 items, the median of three as pivot, heapsort past 2 log n levels.
/// </summary>
internal readonly ref struct Sorter<TKey, TItem, TOrder>(Span<TKey> keys, Span<TItem> items, TOrder order)
    where TOrder : struct, IOrder<TKey>
{
    private const int MostInserted = 16;
    private readonly Span<TKey> _keys = keys;
    private readonly Span<TItem> _items = items;
    private readonly TOrder _order = order;

    public void Sort() => Sort(0, _keys.Length - 1, 2 * (BitOperations.Log2((uint)_keys.Length) + 1));

    private void Sort(int first, int last, int levels)
    {
        for (; last - first >= MostInserted; levels--)
        {
            if (levels == 0)
            {
                SortByHeap(first, last - first + 1);
                return;
            }
            int pivot = Partition(first, last);
            Sort(pivot + 1, last, levels - 1);
            last = pivot - 1;
        }
        if (last - first == 1)
            Order(first, last);
        else if (last - first == 2)
            Order(first, first + 1, last);
        else
            SortByInsertion(first, last);
    }

    [MethodImpl(NoInlining)]
    private int Partition(int first, int last)
    {
        int middle = (first + last) >>> 1,
            resting = last - 1;
        Order(first, middle, last);
        Swap(middle, resting);
        Span<TKey> keys = _keys;
        TOrder order = _order;
        TKey pivot = keys[resting];
        int up = first,
            down = resting;
        while (up < down)
        {
            do up++;
            while (order.IsBefore(keys[up], pivot));
            do down--;
            while (order.IsBefore(pivot, keys[down]));
            if (up < down)
                Swap(up, down);
        }
        Swap(up, resting);
        return up;
    }

    [MethodImpl(NoInlining)]
    private void SortByInsertion(int first, int last)
    {
        Span<TKey> keys = _keys;
        TOrder order = _order;
        for (int next = first + 1; next <= last; next++)
        for (int at = next; at > first && order.IsBefore(keys[at], keys[at - 1]); at--)
            Swap(at, at - 1);
    }

    [MethodImpl(NoInlining)]
    private void SortByHeap(int first, int count)
    {
        for (int node = count / 2 - 1; node >= 0; node--)
            Sink(first, node, count);
        while (--count > 0)
        {
            Swap(first, first + count);
            Sink(first, 0, count);
        }
    }

    private void Sink(int first, int node, int count)
    {
        for (int child; (child = 2 * node + 1) < count; node = child)
        {
            if (child + 1 < count && _order.IsBefore(_keys[first + child], _keys[first + child + 1]))
                child++;
            if (!_order.IsBefore(_keys[first + node], _keys[first + child]))
                return;
            Swap(first + node, first + child);
        }
    }

    private void Order(int a, int b, int c)
    {
        Order(a, b);
        Order(a, c);
        Order(b, c);
    }

    [MethodImpl(NoInlining)]
    private void Order(int a, int b)
    {
        if (_order.IsAfter(_keys[a], _keys[b]))
            Swap(a, b);
    }

    [MethodImpl(NoInlining)]
    private void Swap(int a, int b)
    {
        ref TKey x = ref Unsafe.Add(ref _keys._reference, a);
        ref TKey y = ref Unsafe.Add(ref _keys._reference, b);
        (x, y) = (y, x);
        if (typeof(TItem) != typeof(NoItem))
            (_items[a], _items[b]) = (_items[b], _items[a]);
    }
}

internal struct NoItem;

internal interface IOrder<T>
{
    bool IsBefore(T x, T y);
    bool IsAfter(T x, T y);
}

internal static class Sorting
{
    public static void Sort<TKey, TItem>(Span<TKey> keys, Span<TItem> items, IComparer<TKey> comparer)
    {
        if (keys.Length < 2)
            return;
        if (comparer is not null && comparer != Comparer<TKey>.Default)
        {
            Run(keys, items, new ByComparer<TKey>(comparer));
            return;
        }
        if (typeof(TKey) == typeof(double) || typeof(TKey) == typeof(float))
        {
            int skipped = MoveNaNsFirst(keys, items);
            keys = keys[skipped..];
            if (typeof(TItem) != typeof(NoItem))
                items = items[skipped..];
        }
        Run(keys, items, new Natural<TKey>());
    }

    public static void Sort<TKey, TItem>(Span<TKey> keys, Span<TItem> items, Comparison<TKey> comparison)
    {
        Check.NotNull(comparison);
        Run(keys, items, new ByComparison<TKey>(comparison));
    }

    /// <summary>With a null comparer it is the default order, with no call for the commonest keys.</summary>
    public static int Compare<T>(IComparer<T> comparer, T x, T y) =>
        comparer is not null ? comparer.Compare(x, y)
        : typeof(T) == typeof(int) ? ((int)(object)x).CompareTo((int)(object)y)
        : typeof(T) == typeof(long) ? ((long)(object)x).CompareTo((long)(object)y)
        : typeof(T) == typeof(double) ? ((double)(object)x).CompareTo((double)(object)y)
        : typeof(T) == typeof(char) ? ((char)(object)x).CompareTo((char)(object)y)
        : typeof(T) == typeof(string) ? string.Compare((string)(object)x, (string)(object)y)
        : Comparer<T>.Default.Compare(x, y);

    public static Exception ComparerFailed(Exception cause) =>
        new InvalidOperationException("Failed to compare two elements in the array.", cause);

    public static void Run<TKey, TItem, TOrder>(Span<TKey> keys, Span<TItem> items, TOrder order)
        where TOrder : struct, IOrder<TKey>
    {
        try
        {
            new Sorter<TKey, TItem, TOrder>(keys, items, order).Sort();
        }
        catch (IndexOutOfRangeException)
        {
            throw new ArgumentException(
                $"Unable to sort because the IComparer.Compare() method returns inconsistent results. Either a value does not compare equal to itself, or one value repeatedly compared to another value yields different results. IComparer: '{order}'."
            );
        }
        catch (Exception cause)
        {
            throw ComparerFailed(cause);
        }
    }

    private static int MoveNaNsFirst<TKey, TItem>(Span<TKey> keys, Span<TItem> items)
    {
        int count = 0;
        for (int i = 0; i < keys.Length; i++)
        {
            if (!double.IsNaN(typeof(TKey) == typeof(double) ? (double)(object)keys[i] : (float)(object)keys[i]))
                continue;
            (keys[i], keys[count]) = (keys[count], keys[i]);
            if (typeof(TItem) != typeof(NoItem))
                (items[i], items[count]) = (items[count], items[i]);
            count++;
        }
        return count;
    }

    private struct Natural<T> : IOrder<T>
    {
        public bool IsBefore(T x, T y) =>
            typeof(T) == typeof(int) ? (int)(object)x < (int)(object)y
            : typeof(T) == typeof(long) ? (long)(object)x < (long)(object)y
            : typeof(T) == typeof(double) ? (double)(object)x < (double)(object)y
            : Compare(null, x, y) < 0;

        public bool IsAfter(T x, T y) => Compare(null, x, y) > 0;

        public override string ToString() => "";
    }

    private struct ByComparer<T>(IComparer<T> comparer) : IOrder<T>
    {
        public bool IsBefore(T x, T y) => comparer.Compare(x, y) < 0;

        public bool IsAfter(T x, T y) => comparer.Compare(x, y) > 0;

        public override string ToString() => comparer.ToString();
    }

    private struct ByComparison<T>(Comparison<T> comparison) : IOrder<T>
    {
        public bool IsBefore(T x, T y) => comparison(x, y) < 0;

        public bool IsAfter(T x, T y) => comparison(x, y) > 0;

        public override string ToString() => comparison.ToString();
    }
}
