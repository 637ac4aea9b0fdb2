namespace System.Threading.Tasks;

public struct ParallelLoopResult
{
    public bool IsCompleted { get; internal init; }
}

/// <summary>The iterations run in order, on the one thread.</summary>
public static class Parallel
{
    public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
        ForEach(Linq.Enumerable.Range(fromInclusive, Math.Max(toExclusive - fromInclusive, 0)), body);

    public static void Invoke(params Action[] actions) => ForEach(actions, action => action());

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body)
    {
        Check.NotNull(source);
        Check.NotNull(body);
        try
        {
            foreach (TSource item in source)
                body(item);
        }
        catch (Exception failure)
        {
            throw new AggregateException(failure);
        }
        return new() { IsCompleted = true };
    }
}
