// expand: Options~options,= Token=default Index=int ALL
// expand: Options=ParallelOptions Token=options.CancellationToken Index=int ALL
// expand: Options~options,= Token=default Index=long
// expand: Options=ParallelOptions Token=options.CancellationToken Index=long
namespace System.Threading.Tasks;

public static partial class Parallel
{
    public static ParallelLoopResult For(Index from, Index to, Options options, Action<Index> body) =>
        Loop(Between(from, to), from, Token, (i, _) => body(i));

    public static ParallelLoopResult For(
        Index from,
        Index to,
        Options options,
        Action<Index, ParallelLoopState> body
    ) => Loop(Between(from, to), from, Token, body);

    public static ParallelLoopResult For<TLocal>(
        Index from,
        Index to,
        Options options,
        Func<TLocal> localInit,
        Func<Index, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally
    ) => Fold(Between(from, to), from, Token, localInit, body, localFinally);

#if ALL
    public static void Invoke(Options options, params Action[] actions) =>
        Loop(actions, 0, Token, (action, _) => action());

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source,
        Options options,
        Action<TSource> body
    ) => Loop(source, 0, Token, (item, _) => body(item));

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source,
        Options options,
        Action<TSource, ParallelLoopState> body
    ) => Loop(source, 0, Token, body);

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source,
        Options options,
        Action<TSource, ParallelLoopState, long> body
    ) => Loop(source, 0, Token, (item, state) => body(item, state, state.Iteration));

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source,
        Options options,
        Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally
    ) => Fold(source, 0, Token, localInit, body, localFinally);
#endif
}
