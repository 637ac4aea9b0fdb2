using System.Collections.Concurrent;

namespace System.Threading.Tasks;

public struct ParallelLoopResult
{
    public bool IsCompleted { get; internal init; }
    public long? LowestBreakIteration { get; internal init; }
}

public class ParallelOptions
{
    public CancellationToken CancellationToken { get; set; }
    public TaskScheduler TaskScheduler { get; set; } = TaskScheduler.Default;
    public int MaxDegreeOfParallelism
    {
        get;
        set =>
            field = value is > 0 or -1 ? value : throw new ArgumentOutOfRangeException(nameof(MaxDegreeOfParallelism));
    } = -1;
}

public class ParallelLoopState
{
    internal long Iteration;

    internal ParallelLoopState() { }

    public bool IsStopped { get; private set; }
    public bool IsExceptional => false;
    public long? LowestBreakIteration { get; private set; }
    public bool ShouldExitCurrentIteration => IsStopped;

    public void Stop() => IsStopped = true;

    public void Break() => LowestBreakIteration = Iteration;
}

/// <summary>The iterations run in order, on the one thread.</summary>
public static partial class Parallel
{
    private static IEnumerable<T> Between<T>(T from, T to)
        where T : IBinaryInteger<T>
    {
        for (; from < to; from++)
            yield return from;
    }

    private static IEnumerable<T> ItemsOf<T>(IEnumerable<T> source) => source;

    private static IEnumerable<T> ItemsOf<T>(Partitioner<T> source) => Dynamic(source).GetDynamicPartitions();

    private static IEnumerable<KeyValuePair<long, T>> PairsOf<T>(IEnumerable<T> source)
    {
        long index = 0;
        foreach (T item in source)
            yield return new(index++, item);
    }

    private static IEnumerable<KeyValuePair<long, T>> PairsOf<T>(OrderablePartitioner<T> source) =>
        ((OrderablePartitioner<T>)Dynamic(source)).GetOrderableDynamicPartitions();

    private static Partitioner<T> Dynamic<T>(Partitioner<T> source)
    {
        Check.NotNull(source);
        return source.SupportsDynamicPartitions
            ? source
            : throw new InvalidOperationException("The Partitioner must support dynamic partitioning.");
    }

    /// <summary>`Break` reports iterations counted from `first`.</summary>
    private static ParallelLoopResult Loop<T, TLocal>(
        IEnumerable<T> source,
        long first,
        ParallelOptions options,
        Func<TLocal> localInit,
        Func<T, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally
    )
    {
        Check.NotNull(source);
        CancellationToken token = options?.CancellationToken ?? default;
        var state = new ParallelLoopState { Iteration = first };
        token.ThrowIfCancellationRequested();
        try
        {
            TLocal local = localInit();
            try
            {
                foreach (T item in source)
                {
                    local = body(item, state, state.Iteration, local);
                    token.ThrowIfCancellationRequested();
                    if (state.IsStopped || state.LowestBreakIteration is not null)
                        break;
                    state.Iteration++;
                }
            }
            finally
            {
                localFinally(local);
            }
        }
        catch (Exception failure) when (failure is not OperationCanceledException || !token.IsCancelled)
        {
            throw new AggregateException(failure);
        }
        return new()
        {
            IsCompleted = !state.IsStopped && state.LowestBreakIteration is null,
            LowestBreakIteration = state.LowestBreakIteration,
        };
    }

    private static ParallelLoopResult Loop<T>(
        IEnumerable<T> source,
        long first,
        ParallelOptions options,
        Action<T, ParallelLoopState, long> body
    ) =>
        Loop(
            source,
            first,
            options,
            () => 0,
            (item, state, index, _) =>
            {
                body(item, state, index);
                return 0;
            },
            _ => { }
        );

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source,
        CancellationToken cancellationToken,
        Func<TSource, CancellationToken, ValueTask> body
    ) => ForEachAsync(source, new ParallelOptions { CancellationToken = cancellationToken }, body);

    public static Task ForEachAsync<TSource>(
        IAsyncEnumerable<TSource> source,
        CancellationToken cancellationToken,
        Func<TSource, CancellationToken, ValueTask> body
    ) => ForEachAsync(source, new ParallelOptions { CancellationToken = cancellationToken }, body);

    public static Task ForAsync<T>(
        T fromInclusive,
        T toExclusive,
        CancellationToken cancellationToken,
        Func<T, CancellationToken, ValueTask> body
    )
        where T : IBinaryInteger<T> => ForEachAsync(Between(fromInclusive, toExclusive), cancellationToken, body);

    private static async IAsyncEnumerable<T> AsAsync<T>(IEnumerable<T> source)
    {
        foreach (T item in source)
            yield return item;
    }

    /// <summary>Bodies that wait overlap, as many as are allowed.</summary>
    private static async Task Overlap<T>(
        IAsyncEnumerable<T> source,
        ParallelOptions options,
        Func<T, CancellationToken, ValueTask> body
    )
    {
        CancellationToken token = options?.CancellationToken ?? default;
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(token);
        int most = options?.MaxDegreeOfParallelism is > 0 and int given ? given : Environment.ProcessorCount;
        List<Task> running = [];
        await foreach (T item in source.WithCancellation(token))
        {
            running.Add(Task.Run(() => Work(item), stop.Token));
            if (running.Count == most)
                await Task.WhenAny(running);
            running.RemoveAll(task => task.IsCompletedSuccessfully);
            if (stop.IsCancelled)
                break;
        }
        await Task.WhenAll(running);
        await (token.IsCancelled ? Task.FromCanceled(token) : Task.CompletedTask);

        async Task Work(T item)
        {
            try
            {
                await body(item, stop.Token);
            }
            catch
            {
                stop.Cancel();
                throw;
            }
        }
    }
}
