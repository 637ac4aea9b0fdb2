namespace System.Linq;

/// <summary>A read-only list whose items follow from their indexes.</summary>
internal abstract class Generator<T>(int count) : Cursor<T>, IList<T>, IReadOnlyList<T>
{
    protected int Next;

    public int Count { get; } = count;
    public bool IsReadOnly => true;

    protected abstract T At(int index);

    public abstract int IndexOf(T item);

    public sealed override void Dispose() => Next = Count;

    public T this[int index]
    {
        get => (uint)index < (uint)Count ? At(index) : throw new ArgumentOutOfRangeException(nameof(index));
        set => throw new NotSupportedException();
    }

    public bool Contains(T item) => IndexOf(item) >= 0;

    public void CopyTo(T[] array, int arrayIndex)
    {
        Untyped.CheckRoom(array, arrayIndex, Count);
        for (int i = 0; i < Count; i++)
            array[arrayIndex + i] = At(i);
    }

    public void Add(T item) => throw new NotSupportedException();

    public void Clear() => throw new NotSupportedException();

    public void Insert(int index, T item) => throw new NotSupportedException();

    public bool Remove(T item) => throw new NotSupportedException();

    public void RemoveAt(int index) => throw new NotSupportedException();
}

public static partial class Enumerable
{
    /// <summary>`T` is always `int`, and is there for the name alone.</summary>
    private sealed class RangeIterator<T>(int start, int count) : Generator<int>(count)
    {
        protected override Cursor<int> Again() => new RangeIterator<T>(start, Count);

        protected override int At(int index) => start + index;

        public override bool MoveNext()
        {
            if (Next == Count)
                return false;
            Item = start + Next++;
            return true;
        }

        public override int IndexOf(int item) => (uint)(item - start) < (uint)Count ? item - start : -1;

        public override IEnumerable<int> Part(int skipped, int taken) =>
            Range(start + skipped, PartLength(Count, skipped, taken));

        public override IEnumerable<TResult> Selecting<TResult>(Func<int, TResult> selector) =>
            new RangeSelectIterator<int, TResult>(this, selector);
    }

    private sealed class RepeatIterator<T>(T element, int count) : Generator<T>(count)
    {
        protected override Cursor<T> Again() => new RepeatIterator<T>(element, Count);

        protected override T At(int index) => element;

        public override bool MoveNext()
        {
            if (Next == Count)
                return false;
            (Item, Next) = (element, Next + 1);
            return true;
        }

        public override int IndexOf(T item) => Equality.Equal(element, item) ? 0 : -1;

        public override IEnumerable<T> Part(int skipped, int taken) =>
            Repeat(element, PartLength(Count, skipped, taken));
    }

    public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();

    public static IEnumerable<int> Range(int start, int count) =>
        count < 0 || (long)start + count - 1 > int.MaxValue ? throw new ArgumentOutOfRangeException(nameof(count))
        : count == 0 ? Empty<int>()
        : new RangeIterator<int>(start, count);

    public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
        count < 0 ? throw new ArgumentOutOfRangeException(nameof(count))
        : count == 0 ? Empty<TResult>()
        : new RepeatIterator<TResult>(element, count);

    public static IEnumerable<T> InfiniteSequence<T>(T start, T step)
        where T : IAdditionOperators<T, T, T>
    {
        Check.NotNull(start);
        Check.NotNull(step);
        return new InfiniteSequence_Iterator_116_0<T>(Run());

        IEnumerable<T> Run()
        {
            for (T value = start; ; value += step)
                yield return value;
        }
    }

    public static IEnumerable<T> Sequence<T>(T start, T endInclusive, T step)
        where T : INumber<T>
    {
        string wrong =
            T.IsNaN(start) ? nameof(start)
            : T.IsNaN(endInclusive) ? nameof(endInclusive)
            : T.IsNaN(step) || (T.IsZero(step) && start != endInclusive) ? nameof(step)
            : IsBeyond(start, endInclusive) ? nameof(endInclusive)
            : null;
        if (wrong is not null)
            throw new ArgumentOutOfRangeException(wrong);
        if (start == endInclusive && step != T.One)
            return Repeat(start, 1);
        if ((start, endInclusive, step) is (int first, int last, 1) && (long)last - first < int.MaxValue)
            return (IEnumerable<T>)Range(first, last - first + 1);
        return T.IsNegative(step)
            ? new Sequence_DecrementingIterator_268_2<T>(Run())
            : new Sequence_IncrementingIterator_268_1<T>(Run());

        bool IsBeyond(T value, T other) => T.IsNegative(step) ? value < other : value > other;

        IEnumerable<T> Run()
        {
            for (T value = start; !IsBeyond(value, endInclusive); value += step)
            {
                yield return value;
                // The next one has wrapped round, or the step is lost in rounding.
                if (!IsBeyond(value + step, value))
                    break;
            }
        }
    }
}
