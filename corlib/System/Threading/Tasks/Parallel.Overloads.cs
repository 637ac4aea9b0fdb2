// expand: Counter=int SEQUENCES
// expand: Counter=long
// expand: Counter=int ParallelOptions~parallelOptions,= parallelOptions=null SEQUENCES
// expand: Counter=long ParallelOptions~parallelOptions,= parallelOptions=null
namespace System.Threading.Tasks;

public static partial class Parallel
{
    public static ParallelLoopResult For(
        Counter fromInclusive,
        Counter toExclusive,
        ParallelOptions parallelOptions,
        Action<Counter> body
    ) => Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, (i, _, _) => body(i));

    public static ParallelLoopResult For(
        Counter fromInclusive,
        Counter toExclusive,
        ParallelOptions parallelOptions,
        Action<Counter, ParallelLoopState> body
    ) => Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, (i, state, _) => body(i, state));

    public static ParallelLoopResult For<TLocal>(
        Counter fromInclusive,
        Counter toExclusive,
        ParallelOptions parallelOptions,
        Func<TLocal> localInit,
        Func<Counter, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally
    ) =>
        Loop(
            Between(fromInclusive, toExclusive),
            fromInclusive,
            parallelOptions,
            localInit,
            (i, state, _, local) => body(i, state, local),
            localFinally
        );

#if SEQUENCES
    public static void Invoke(ParallelOptions parallelOptions, params Action[] actions)
    {
        ParallelOptions options = parallelOptions;
        if (Fibers.AreUsed && options?.MaxDegreeOfParallelism != 1)
        {
            // They may wait for each other.
            CancellationToken token = options?.CancellationToken ?? default;
            Task.WaitAll(Array.ConvertAll(actions, action => Task.Run(action, token)), token);
            return;
        }
        List<Exception> failures = [];
        Loop(actions, 0, options, (action, _, _) =>
        {
            try
            {
                action();
            }
            catch (Exception failure)
            {
                failures.Add(failure);
            }
        });
        if (failures.Count > 0)
            throw new AggregateException(failures);
    }

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source,
        ParallelOptions parallelOptions,
        Func<TSource, CancellationToken, ValueTask> body
    ) => Overlap(AsAsync(source), parallelOptions, body);

    public static Task ForEachAsync<TSource>(
        IAsyncEnumerable<TSource> source,
        ParallelOptions parallelOptions,
        Func<TSource, CancellationToken, ValueTask> body
    ) => Overlap(source, parallelOptions, body);

    public static Task ForAsync<T>(
        T fromInclusive,
        T toExclusive,
        ParallelOptions parallelOptions,
        Func<T, CancellationToken, ValueTask> body
    )
        where T : IBinaryInteger<T> => Overlap(AsAsync(Between(fromInclusive, toExclusive)), parallelOptions, body);
#endif
}
