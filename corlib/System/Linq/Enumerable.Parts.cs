namespace System.Linq;

// Operators that pick items by their position.
public static partial class Enumerable
{
    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count) =>
        Given(source) is var given && count > 0 ? new TakeQuery<TSource>(given, count) : Empty<TSource>();

    public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count)
    {
        return Run(Given(source), count);
        static IEnumerable<TSource> Run(IEnumerable<TSource> source, int left)
        {
            if (source is IList<TSource> list)
                for (int i = Math.Max(left, 0); i < list.Count; i++)
                    yield return list[i];
            else
                foreach (TSource item in source)
                    if (left > 0)
                        left--;
                    else
                        yield return item;
        }
    }

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, Range range) =>
        !range.Start.IsFromEnd && !range.End.IsFromEnd
            ? source.Take(range.End.Value).Skip(range.Start.Value)
            : Later(Given(source), all =>
            {
                IList<TSource> items = all as IList<TSource> ?? all.ToList();
                int start = Math.Max(range.Start.GetOffset(items.Count), 0);
                return items.Skip(start).Take(range.End.GetOffset(items.Count) - start);
            });

    public static IEnumerable<TSource> TakeLast<TSource>(this IEnumerable<TSource> source, int count) =>
        source.Take(^Math.Max(count, 0)..);

    public static IEnumerable<TSource> SkipLast<TSource>(this IEnumerable<TSource> source, int count)
    {
        return Run(Given(source));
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
        return Run(Given(source, predicate));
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
        return Run(Given(source, predicate));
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
    ) => Given(source, predicate).Index().TakeWhile(at => predicate(at.Item, at.Index)).Select(at => at.Item);

    public static IEnumerable<TSource> SkipWhile<TSource>(
        this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate
    ) => Given(source, predicate).Index().SkipWhile(at => predicate(at.Item, at.Index)).Select(at => at.Item);

    public static IEnumerable<TSource[]> Chunk<TSource>(this IEnumerable<TSource> source, int size)
    {
        return size < 1 ? throw new ArgumentOutOfRangeException(nameof(size)) : Run(Given(source));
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

    // In these three a null predicate matches everything.
    private static bool TryFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        foreach (T item in source)
            if (predicate?.Invoke(item) ?? true)
                return Result.Some(item, out found);
        return Result.None(out found);
    }

    private static bool TryLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        bool any = Result.None(out found);
        if (source is IList<T> list)
            for (int i = list.Count - 1; i >= 0 && !any; i--)
                any = (predicate?.Invoke(list[i]) ?? true) && Result.Some(list[i], out found);
        else
            foreach (T item in source)
                if (predicate?.Invoke(item) ?? true)
                    any = Result.Some(item, out found);
        return any;
    }

    private static bool TrySingle<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        bool any = Result.None(out found);
        foreach (T item in source)
            if (predicate?.Invoke(item) ?? true)
                any = any
                    ? throw new InvalidOperationException(
                        $"Sequence contains more than one {(predicate is null ? "" : "matching ")}element"
                    )
                    : Result.Some(item, out found);
        return any;
    }

    private static bool TryAt<T>(IEnumerable<T> source, Index index, out T found) =>
        TryFirst(source.Take(index..), null, out found) && (!index.IsFromEnd || index.Value <= source.Count())
        || Result.None(out found);

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, int index) =>
        source is IList<TSource> list ? list[index] : source.ElementAt(index < 0 ? ^0 : index);

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, Index index) =>
        TryAt(source, index, out TSource found) ? found : throw new ArgumentOutOfRangeException(nameof(index));

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, int index) =>
        source.ElementAtOrDefault(index < 0 ? ^0 : index);

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, Index index) =>
        TryAt(source, index, out TSource found) ? found : default;
}
