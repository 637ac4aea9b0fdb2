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
        set
        {
            ArgumentOutOfRangeException.ThrowIfZero(value, nameof(MaxDegreeOfParallelism));
            ArgumentOutOfRangeException.ThrowIfLessThan(value, -1, nameof(MaxDegreeOfParallelism));
            field = value;
        }
    } = -1;
}

public class ParallelLoopState
{
    internal long Iteration;

    internal ParallelLoopState() { }

    public bool IsStopped { get; private set; }
    public long? LowestBreakIteration { get; private set; }
    public bool ShouldExitCurrentIteration => IsStopped;

    public void Stop() => IsStopped = true;

    public void Break() => LowestBreakIteration = Iteration;
}

/// <summary>The iterations run in order, on the one thread.</summary>
public static partial class Parallel
{
    private static IEnumerable<T> Between<T>(T from, T to)
        where T : INumber<T>
    {
        for (; from < to; from++)
            yield return from;
    }

    private static ParallelLoopResult Loop<T>(
        IEnumerable<T> source,
        long first,
        CancellationToken token,
        Action<T, ParallelLoopState> body
    )
    {
        Check.NotNull(source);
        var state = new ParallelLoopState { Iteration = first };
        try
        {
            token.ThrowIfCancellationRequested();
            foreach (T item in source)
            {
                body(item, state);
                token.ThrowIfCancellationRequested();
                if (state.IsStopped || state.LowestBreakIteration is not null)
                    return new() { LowestBreakIteration = state.LowestBreakIteration };
                state.Iteration++;
            }
        }
        catch (Exception failure) when (failure is not OperationCanceledException || !token.IsCancelled)
        {
            throw new AggregateException(failure);
        }
        return new() { IsCompleted = true };
    }

    private static ParallelLoopResult Fold<T, TLocal>(
        IEnumerable<T> source,
        long first,
        CancellationToken token,
        Func<TLocal> start,
        Func<T, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> finish
    )
    {
        TLocal local = start();
        try
        {
            return Loop(source, first, token, (item, state) => local = body(item, state, local));
        }
        finally
        {
            finish(local);
        }
    }

    /// <summary>As many bodies at once as the options allow, which by default is one for each processor.</summary>
    private static async Task LoopAsync<T>(
        IEnumerable<T> source,
        ParallelOptions options,
        Func<T, CancellationToken, ValueTask> body
    )
    {
        using IEnumerator<T> items = source.GetEnumerator();
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(options.CancellationToken);
        List<Task> running = [];
        while (!stop.IsCancelled && items.MoveNext())
        {
            running.Add(Work(items.Current));
            if (running.Count == Math.Max(options.MaxDegreeOfParallelism, Environment.ProcessorCount))
                await Task.WhenAny(running);
            running.RemoveAll(task => task.HasEnded && task.Failures is null);
        }
        await Task.WhenAll(running);
        options.CancellationToken.ThrowIfCancellationRequested();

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

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source,
        Func<TSource, CancellationToken, ValueTask> body
    ) => LoopAsync(source, new(), body);

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source,
        CancellationToken cancellationToken,
        Func<TSource, CancellationToken, ValueTask> body
    ) => LoopAsync(source, new() { CancellationToken = cancellationToken }, body);

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source,
        ParallelOptions parallelOptions,
        Func<TSource, CancellationToken, ValueTask> body
    ) => LoopAsync(source, parallelOptions, body);
}
