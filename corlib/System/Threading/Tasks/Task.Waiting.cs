namespace System.Threading.Tasks;

public partial class Task
{
    public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite);

    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WaitAll(tasks.ToArray());

    public static void WaitAll(IEnumerable<Task> tasks, CancellationToken cancellationToken = default) =>
        WaitAll([.. tasks], Timeout.Infinite, cancellationToken);

    public static void WaitAll(Task[] tasks, CancellationToken cancellationToken) =>
        WaitAll(tasks, Timeout.Infinite, cancellationToken);

    public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, (int)timeout.TotalMilliseconds);

    public static bool WaitAll(Task[] tasks, int millisecondsTimeout) => WaitAll(tasks, millisecondsTimeout, default);

    public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Check.NotNull(tasks);
        if (!WhenAll(tasks).Block(millisecondsTimeout, cancellationToken))
            return false;
        List<Exception> failures = [];
        foreach (Task task in tasks)
            failures.AddRange(task.IsCanceled ? [new TaskCanceledException(task)] : task.Failures ?? []);
        return failures.Count == 0 ? true : throw new AggregateException(failures);
    }

    public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite);

    public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) =>
        WaitAny(tasks, Timeout.Infinite, cancellationToken);

    public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, (int)timeout.TotalMilliseconds);

    public static int WaitAny(Task[] tasks, int millisecondsTimeout) => WaitAny(tasks, millisecondsTimeout, default);

    public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken) =>
        tasks.Length > 0 && WhenAny(tasks) is var first && first.Block(millisecondsTimeout, cancellationToken)
            ? Array.IndexOf(tasks, first.Result)
            : -1;

    public Task WaitAsync(TimeSpan timeout) => WaitAsync(timeout, default(CancellationToken));

    public Task WaitAsync(CancellationToken cancellationToken) =>
        WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);

    public Task WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
        NeedsNoLimit(timeout, cancellationToken)
            ? this
            : Within(Delay(timeout, cancellationToken), () => default(VoidTaskResult));

    public Task WaitAsync(TimeSpan timeout, TimeProvider timeProvider) => WaitAsync(timeout, timeProvider, default);

    public Task WaitAsync(TimeSpan timeout, TimeProvider timeProvider, CancellationToken cancellationToken) =>
        HasEnded ? this : Within(Delay(timeout, timeProvider, cancellationToken), () => default(VoidTaskResult));

    private protected bool NeedsNoLimit(TimeSpan timeout, CancellationToken token) =>
        HasEnded || (timeout == Timeout.InfiniteTimeSpan && !token.CanBeCanceled);

    private protected Task<TResult> Within<TResult>(Task limit, Func<TResult> result)
    {
        var first = new Task<TResult>();
        WhenDone(() => _ = Failures is null ? first.TrySucceed(result()) : first.TryEndAs(this));
        limit.WhenDone(() =>
            _ = limit.Failures is null ? first.TryFail(new TimeoutException()) : first.TryEndAs(limit)
        );
        return first;
    }
}
