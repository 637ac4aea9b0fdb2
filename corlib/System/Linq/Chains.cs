namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Concat<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        IsEmptyArray(Given(first, second)) ? second
        : IsEmptyArray(second) ? first
        : first is Concat2Iterator<TSource> or ConcatNIterator<TSource> ? new ConcatNIterator<TSource>(first, second)
        : new Concat2Iterator<TSource>(first, second);

    public static IEnumerable<TSource> Append<TSource>(this IEnumerable<TSource> source, TSource element) =>
        Extended(source, Given(source), new[] { element });

    public static IEnumerable<TSource> Prepend<TSource>(this IEnumerable<TSource> source, TSource element) =>
        Extended(source, new[] { element }, Given(source));

    private static IEnumerable<T> Extended<T>(IEnumerable<T> source, IEnumerable<T> first, IEnumerable<T> second) =>
        source is AppendPrepend1Iterator<T> or AppendPrependN<T>
            ? new AppendPrependN<T>(first, second)
            : new AppendPrepend1Iterator<T>(first, second);

    private sealed class Concat2Iterator<T>(IEnumerable<T> first, IEnumerable<T> second) : Chain<T>(first, second);

    private sealed class ConcatNIterator<T>(IEnumerable<T> first, IEnumerable<T> second) : Chain<T>(first, second);

    private sealed class AppendPrepend1Iterator<T>(IEnumerable<T> first, IEnumerable<T> second)
        : Chain<T>(first, second);

    private sealed class AppendPrependN<T>(IEnumerable<T> first, IEnumerable<T> second) : Chain<T>(first, second);

    /// <summary>Chains of chains are walked with a stack, so that appending in a loop stays linear.</summary>
    private abstract class Chain<T>(IEnumerable<T> first, IEnumerable<T> second) : Query<T>
    {
        private readonly IEnumerable<T> _first = first,
            _second = second;

        public override int KnownCount
        {
            get
            {
                int total = 0;
                foreach (IEnumerable<T> part in Parts())
                    if (Enumerable.KnownCount(part) is >= 0 and var count)
                        total = checked(total + count);
                    else
                        return -1;
                return total;
            }
        }

        public override int CountItems() =>
            Parts().Sum(part => part.TryGetNonEnumeratedCount(out int count) ? count : part.Count());

        public override bool TryAt(int index, out T found)
        {
            foreach (IEnumerable<T> part in Parts())
                if (!part.TryGetNonEnumeratedCount(out int count))
                {
                    foreach (T item in part)
                        if (index-- == 0)
                            return Result.Some(item, out found);
                }
                else if (index < count)
                    return Enumerable.TryAt(part, index, out found);
                else
                    index -= count;
            return Result.None(out found);
        }

        public override bool TryLast(out T found)
        {
            foreach (IEnumerable<T> part in Parts().Reverse())
                if (Enumerable.TryLast(part, null, out found))
                    return true;
            return Result.None(out found);
        }

        public override IEnumerator<T> GetEnumerator() => Flatten(Parts()).GetEnumerator();

        private IEnumerable<IEnumerable<T>> Parts()
        {
            var pending = new Stack<IEnumerable<T>>();
            pending.Push(this);
            while (pending.TryPop(out IEnumerable<T> part))
                if (part is Chain<T> chain)
                {
                    pending.Push(chain._second);
                    pending.Push(chain._first);
                }
                else
                    yield return part;
        }
    }
}
