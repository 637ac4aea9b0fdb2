using System.Linq;

namespace System.Collections.Concurrent;

[Flags]
public enum EnumerablePartitionerOptions
{
    None = 0,
    NoBuffering = 1,
}

public abstract class Partitioner<TSource>
{
    public virtual bool SupportsDynamicPartitions => false;

    public abstract IList<IEnumerator<TSource>> GetPartitions(int partitionCount);

    public virtual IEnumerable<TSource> GetDynamicPartitions() => throw NotDynamic();

    private protected static Exception NotDynamic() =>
        new NotSupportedException("Dynamic partitions are not supported by this partitioner.");
}

public abstract class OrderablePartitioner<TSource> : Partitioner<TSource>
{
    protected OrderablePartitioner(
        bool keysOrderedInEachPartition,
        bool keysOrderedAcrossPartitions,
        bool keysNormalized
    ) =>
        (KeysOrderedInEachPartition, KeysOrderedAcrossPartitions, KeysNormalized) = (
            keysOrderedInEachPartition,
            keysOrderedAcrossPartitions,
            keysNormalized
        );

    public bool KeysOrderedInEachPartition { get; }
    public bool KeysOrderedAcrossPartitions { get; }
    public bool KeysNormalized { get; }

    public abstract IList<IEnumerator<KeyValuePair<long, TSource>>> GetOrderablePartitions(int partitionCount);

    public virtual IEnumerable<KeyValuePair<long, TSource>> GetOrderableDynamicPartitions() => throw NotDynamic();

    public override IList<IEnumerator<TSource>> GetPartitions(int partitionCount) =>
        GetOrderablePartitions(partitionCount).Select(Values).ToArray();

    public override IEnumerable<TSource> GetDynamicPartitions() =>
        GetOrderableDynamicPartitions().Select(pair => pair.Value);

    private static IEnumerator<TSource> Values(IEnumerator<KeyValuePair<long, TSource>> partition)
    {
        using (partition)
            while (partition.MoveNext())
                yield return partition.Current.Value;
    }
}

public static class Partitioner
{
    public static OrderablePartitioner<TSource> Create<TSource>(IEnumerable<TSource> source) =>
        Create(source, EnumerablePartitionerOptions.None);

    public static OrderablePartitioner<TSource> Create<TSource>(
        IEnumerable<TSource> source,
        EnumerablePartitionerOptions partitionerOptions
    ) => new Sharing<TSource>(source ?? throw new ArgumentNullException(nameof(source)));

    public static OrderablePartitioner<TSource> Create<TSource>(TSource[] array, bool loadBalance) =>
        Create((IList<TSource>)array ?? throw new ArgumentNullException(nameof(array)), loadBalance);

    public static OrderablePartitioner<TSource> Create<TSource>(IList<TSource> list, bool loadBalance)
    {
        Check.NotNull(list);
        return loadBalance ? new Sharing<TSource>(list) : new Dividing<TSource>(list);
    }

    public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive) =>
        Create(fromInclusive, toExclusive, (int)UsualRange(fromInclusive, toExclusive));

    public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive) =>
        Create(fromInclusive, toExclusive, UsualRange(fromInclusive, toExclusive));

    public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive, int rangeSize) =>
        Ranges(fromInclusive, toExclusive, rangeSize);

    public static OrderablePartitioner<Tuple<long, long>> Create(
        long fromInclusive,
        long toExclusive,
        long rangeSize
    ) => Ranges(fromInclusive, toExclusive, rangeSize);

    private static long UsualRange(long from, long to) =>
        Math.Max((long)((ulong)(to - from) / (3 * (ulong)Environment.ProcessorCount)), 1);

    private static Sharing<Tuple<T, T>> Ranges<T>(T fromInclusive, T toExclusive, T rangeSize)
        where T : IBinaryInteger<T>
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(toExclusive, fromInclusive);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(rangeSize);
        return new(Run());

        IEnumerable<Tuple<T, T>> Run()
        {
            for (T from = fromInclusive, to; from < toExclusive; from = to)
            {
                to = from + rangeSize;
                // It may have wrapped round.
                if (to < from || to > toExclusive)
                    to = toExclusive;
                yield return new(from, to);
            }
        }
    }

    /// <summary>Each partition takes the next item of one enumeration.</summary>
    private sealed class Sharing<T>(IEnumerable<T> source) : OrderablePartitioner<T>(true, false, true)
    {
        public override bool SupportsDynamicPartitions => true;

        public override IList<IEnumerator<KeyValuePair<long, T>>> GetOrderablePartitions(int partitionCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(partitionCount);
            IEnumerable<KeyValuePair<long, T>> shared = GetOrderableDynamicPartitions();
            return Enumerable.Range(0, partitionCount).Select(_ => shared.GetEnumerator()).ToArray();
        }

        public override IEnumerable<KeyValuePair<long, T>> GetOrderableDynamicPartitions()
        {
            IEnumerator<T> items = source.GetEnumerator();
            long index = 0;
            return Run();

            IEnumerable<KeyValuePair<long, T>> Run()
            {
                while (items.MoveNext())
                    yield return new(index++, items.Current);
            }
        }
    }

    /// <summary>Each partition has one stretch of a list, and the first ones are longer by one if need be.</summary>
    private sealed class Dividing<T>(IList<T> list) : OrderablePartitioner<T>(true, true, true)
    {
        public override IList<IEnumerator<KeyValuePair<long, T>>> GetOrderablePartitions(int partitionCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(partitionCount);
            int Start(int part) => part * (list.Count / partitionCount) + Math.Min(part, list.Count % partitionCount);
            return Enumerable.Range(0, partitionCount).Select(part => Stretch(Start(part), Start(part + 1))).ToArray();
        }

        private IEnumerator<KeyValuePair<long, T>> Stretch(int start, int end)
        {
            for (int i = start; i < end; i++)
                yield return new(i, list[i]);
        }
    }
}
