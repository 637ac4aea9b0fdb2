namespace System.Linq;

// Operators that pick items by their position.
public static partial class Enumerable
{
    /// <summary>A negative `taken` is all the rest.</summary>
    internal static IEnumerable<T> Part<T>(IEnumerable<T> source, int skipped, int taken) =>
        taken == 0 || IsEmptyArray(source) ? Empty<T>()
        : skipped == 0 && taken < 0 && source is Query<T> and not PartQuery<T> ? source
        : (source as Query<T>)?.Part(skipped, taken)
            ?? (
                source is IList<T>
                    ? new IListSkipTakeIterator<T>(source, skipped, taken)
                    : new IEnumerableSkipTakeIterator<T>(source, skipped, taken)
            );

    /// <summary>Negative, for unknown, if `count` is.</summary>
    internal static int PartLength(int count, int skipped, int taken) =>
        count < 0 ? count : (int)Math.Min((uint)Math.Max(count - skipped, 0), (uint)taken);

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count) =>
        Part(Given(source), 0, Math.Max(count, 0));

    public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count) =>
        Part(Given(source), Math.Max(count, 0), -1);

    /// <summary>The same items, in a form whose count is known.</summary>
    private static IEnumerable<T> Counted<T>(IEnumerable<T> source, out int count)
    {
        if (KnownCount(source) < 0)
            source = source.ToArray();
        count = KnownCount(source);
        return source;
    }

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, Range range) =>
        !range.Start.IsFromEnd && !range.End.IsFromEnd
            ? source.Take(range.End.Value).Skip(range.Start.Value)
            : Over(
                Given(source),
                new TakeRangeFromEndIterator_316<TSource>(
                    Later(() =>
                    {
                        IEnumerable<TSource> items = Counted(source, out int count);
                        int start = Math.Max(range.Start.GetOffset(count), 0);
                        return items.Skip(start).Take(range.End.GetOffset(count) - start);
                    })
                )
            );

    public static IEnumerable<TSource> TakeLast<TSource>(this IEnumerable<TSource> source, int count) =>
        source.Take(^Math.Max(count, 0)..);

    public static IEnumerable<TSource> SkipLast<TSource>(this IEnumerable<TSource> source, int count)
    {
        return count <= 0
            ? source.Skip(0)
            : Over(source, new TakeRangeFromEndIterator_316<TSource>(Run(Given(source))));
        IEnumerable<TSource> Run(IEnumerable<TSource> source)
        {
            var held = new Queue<TSource>();
            foreach (TSource item in source)
            {
                held.Enqueue(item);
                if (held.Count > count)
                    yield return held.Dequeue();
            }
        }
    }

    public static IEnumerable<TSource> TakeWhile<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, bool> predicate
    )
    {
        return Over(source, new TakeWhileIterator_318<TSource>(Run(Given(source, predicate))));
        IEnumerable<TSource> Run(IEnumerable<TSource> source)
        {
            foreach (TSource item in source)
                if (predicate(item))
                    yield return item;
                else
                    break;
        }
    }

    public static IEnumerable<TSource> SkipWhile<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, bool> predicate
    )
    {
        return Over(source, new SkipWhileIterator_281<TSource>(Run(Given(source, predicate))));
        IEnumerable<TSource> Run(IEnumerable<TSource> source)
        {
            bool skips = true;
            foreach (TSource item in source)
                if (!(skips = skips && predicate(item)))
                    yield return item;
        }
    }

    public static IEnumerable<TSource> TakeWhile<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate
    ) => Over(source, new TakeWhileIterator_320<TSource>(Counting(Given(source, predicate), predicate, TakeWhile)));

    public static IEnumerable<TSource> SkipWhile<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate
    ) => Over(source, new SkipWhileIterator_283<TSource>(Counting(Given(source, predicate), predicate, SkipWhile)));

    public static IEnumerable<TSource[]> Chunk<TSource>(this IEnumerable<TSource> source, int size)
    {
        Given(source);
        return size < 1 ? throw new ArgumentOutOfRangeException(nameof(size))
            : source is TSource[] ? Over(source, new ArrayChunkIterator_39<TSource>(Run(source)))
            : new EnumerableChunkIterator_40<TSource>(Run(source));
        IEnumerable<TSource[]> Run(IEnumerable<TSource> source)
        {
            var chunk = new List<TSource>();
            foreach (TSource item in source)
            {
                chunk.Add(item);
                if (chunk.Count < size)
                    continue;
                yield return chunk.ToArray();
                chunk.Clear();
            }
            if (chunk.Count > 0)
                yield return chunk.ToArray();
        }
    }

    private static InvalidOperationException NoElements() => new("Sequence contains no elements");

    private static InvalidOperationException NoMatch() => new("Sequence contains no matching element");

    // In the next four a null predicate matches everything.
    private static bool TryFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        if (predicate is null)
            return TryAt(source, 0, out found);
        foreach (T item in new Walker<T>(source))
            if (predicate(item))
                return Result.Some(item, out found);
        return Result.None(out found);
    }

    internal static bool TryLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found) =>
        predicate is null && source is Query<T> query and not IList<T>
            ? query.TryLast(out found)
            : WalkToLast(source, predicate, out found);

    internal static bool WalkToLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        bool any = Result.None(out found);
        if (source is IList<T> list)
            for (int i = list.Count - 1; i >= 0 && !any; i--)
                any = list[i] is var item && (predicate?.Invoke(item) ?? true) && Result.Some(item, out found);
        else
            foreach (T item in source)
                if (predicate?.Invoke(item) ?? true)
                    any = Result.Some(item, out found);
        return any;
    }

    private static bool TrySingle<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        bool any = Result.None(out found);
        foreach (T item in new Walker<T>(source))
            if (predicate?.Invoke(item) ?? true)
                any = any
                    ? throw new InvalidOperationException(
                        $"Sequence contains more than one {(predicate is null ? "" : "matching ")}element"
                    )
                    : Result.Some(item, out found);
        return any;
    }

    internal static bool TryAt<T>(IEnumerable<T> source, int index, out T found) =>
        index < 0 ? Result.None(out found)
        : source is IList<T> list ? (index < list.Count ? Result.Some(list[index], out found) : Result.None(out found))
        : source is Query<T> query ? query.TryAt(index, out found)
        : WalkTo(source.GetEnumerator(), index, out found);

    internal static bool WalkTo<T>(IEnumerator<T> items, int index, out T found)
    {
        using (items)
            while (items.MoveNext())
                if (index-- == 0)
                    return Result.Some(items.Current, out found);
        return Result.None(out found);
    }

    private static bool TryAt<T>(IEnumerable<T> source, Index index, out T found) =>
        index.IsFromEnd
            ? TryAt(Counted(Given(source), out int count), count - index.Value, out found)
            : TryAt(Given(source), index.Value, out found);

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, int index) =>
        source is IList<TSource> list ? list[index]
        : TryAt(Given(source), index, out TSource found) ? found
        : throw new ArgumentOutOfRangeException(nameof(index));

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, Index index) =>
        TryAt(source, index, out TSource found) ? found : throw new ArgumentOutOfRangeException(nameof(index));

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, int index) =>
        TryAt(Given(source), index, out TSource found) ? found : default;

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, Index index) =>
        TryAt(source, index, out TSource found) ? found : default;
}
