namespace System.Threading.Tasks;

public static class TaskAsyncEnumerableExtensions
{
    public static ConfiguredCancelableAsyncEnumerable<T> WithCancellation<T>(
        this IAsyncEnumerable<T> source,
        CancellationToken cancellationToken
    ) => new(source, cancellationToken, true);

    public static ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait<T>(
        this IAsyncEnumerable<T> source,
        bool continueOnCapturedContext
    ) => new(source, default, continueOnCapturedContext);

    public static ConfiguredAsyncDisposable ConfigureAwait(
        this IAsyncDisposable source,
        bool continueOnCapturedContext
    ) => new(source, continueOnCapturedContext);

    public static IEnumerable<T> ToBlockingEnumerable<T>(
        this IAsyncEnumerable<T> source,
        CancellationToken cancellationToken = default
    )
    {
        IAsyncEnumerator<T> items = source.GetAsyncEnumerator(cancellationToken);
        try
        {
            while (items.MoveNextAsync().Await())
                yield return items.Current;
        }
        finally
        {
            items.DisposeAsync().Await();
        }
    }
}
