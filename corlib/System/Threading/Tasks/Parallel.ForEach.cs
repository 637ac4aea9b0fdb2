// expand: Source=IEnumerable Indexed=IEnumerable
// expand: Source=IEnumerable Indexed=IEnumerable ParallelOptions~parallelOptions,= parallelOptions=null
// expand: Source=Partitioner Indexed=OrderablePartitioner
// expand: Source=Partitioner Indexed=OrderablePartitioner ParallelOptions~parallelOptions,= parallelOptions=null
using System.Collections.Concurrent;

namespace System.Threading.Tasks;

public static partial class Parallel
{
    public static ParallelLoopResult ForEach<TSource>(
        Source<TSource> source,
        ParallelOptions parallelOptions,
        Action<TSource> body
    ) => Loop(ItemsOf(source), 0, parallelOptions, (item, _, _) => body(item));

    public static ParallelLoopResult ForEach<TSource>(
        Source<TSource> source,
        ParallelOptions parallelOptions,
        Action<TSource, ParallelLoopState> body
    ) => Loop(ItemsOf(source), 0, parallelOptions, (item, state, _) => body(item, state));

    public static ParallelLoopResult ForEach<TSource>(
        Indexed<TSource> source,
        ParallelOptions parallelOptions,
        Action<TSource, ParallelLoopState, long> body
    ) => Loop(PairsOf(source), 0, parallelOptions, (pair, state, _) => body(pair.Value, state, pair.Key));

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        Source<TSource> source,
        ParallelOptions parallelOptions,
        Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally
    ) =>
        Loop(
            ItemsOf(source),
            0,
            parallelOptions,
            localInit,
            (item, state, _, local) => body(item, state, local),
            localFinally
        );

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        Indexed<TSource> source,
        ParallelOptions parallelOptions,
        Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally
    ) =>
        Loop(
            PairsOf(source),
            0,
            parallelOptions,
            localInit,
            (pair, state, _, local) => body(pair.Value, state, pair.Key, local),
            localFinally
        );
}
