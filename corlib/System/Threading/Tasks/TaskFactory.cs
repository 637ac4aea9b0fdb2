namespace System.Threading.Tasks;

public partial class TaskFactory(TaskScheduler scheduler)
{
    public TaskFactory()
        : this(null) { }

    public TaskScheduler Scheduler { get; } = scheduler;

    public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuationAction) =>
        ContinueWhenAll(tasks, continuationAction, default, default, Scheduler);

    public Task ContinueWhenAll(
        Task[] tasks,
        Action<Task[]> continuationAction,
        CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler
    ) =>
        Task.WhenAll(tasks)
            .ContinueWith(_ => continuationAction(tasks), cancellationToken, continuationOptions, scheduler);

    public Task ContinueWhenAll<TAntecedentResult>(
        Task<TAntecedentResult>[] tasks,
        Action<Task<TAntecedentResult>[]> continuationAction,
        CancellationToken cancellationToken,
        TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler
    ) =>
        ContinueWhenAll(
            (Task[])tasks,
            _ => continuationAction(tasks),
            cancellationToken,
            continuationOptions,
            scheduler
        );

    private Task<TResult> StartNew<TResult>(
        Func<TResult> function,
        object state,
        CancellationToken token,
        TaskScheduler chosen
    )
    {
        Check.NotNull(function);
        return new Task<TResult> { AsyncState = state }.Schedule(
            function,
            token,
            chosen ?? Scheduler ?? TaskScheduler.Running
        );
    }
}

public static class TaskExtensions
{
    public static Task Unwrap(this Task<Task> task) => Unwrap(task, _ => default(NoItem));

    public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) => Unwrap(task, inner => inner.Result);

    private static Task<TResult> Unwrap<TInner, TResult>(Task<TInner> outer, Func<TInner, TResult> resultOf)
        where TInner : Task
    {
        var whole = new Task<TResult>();
        outer.WhenDone(() =>
        {
            if (outer.Failures is not null)
                whole.TryEndAs(outer);
            else if (outer.Result is not { } inner)
                whole.TryCancel(default);
            else
                inner.WhenDone(() =>
                    _ = inner.Failures is null ? whole.TrySucceed(resultOf(inner)) : whole.TryEndAs(inner)
                );
        });
        return whole;
    }
}
