namespace System.Threading.Tasks;

public partial class TaskFactory(TaskScheduler scheduler)
{
    public TaskFactory()
        : this(scheduler: null) { }

    public TaskFactory(CancellationToken cancellationToken)
        : this(cancellationToken, default, default, null) { }

    public TaskFactory(TaskCreationOptions creationOptions, TaskContinuationOptions continuationOptions)
        : this(default, creationOptions, continuationOptions, null) { }

    public TaskFactory(
        CancellationToken cancellationToken,
        TaskCreationOptions creationOptions,
        TaskContinuationOptions continuationOptions,
        TaskScheduler scheduler
    )
        : this(scheduler) =>
        (CancellationToken, CreationOptions, ContinuationOptions) = (
            cancellationToken,
            creationOptions,
            continuationOptions
        );

    public CancellationToken CancellationToken { get; }
    public TaskCreationOptions CreationOptions { get; }
    public TaskContinuationOptions ContinuationOptions { get; }

    public TaskScheduler Scheduler { get; } = scheduler;

    private Task<TResult> StartNew<TResult>(
        Func<TResult> function,
        object state,
        CancellationToken token,
        TaskCreationOptions options,
        TaskScheduler chosen
    )
    {
        Check.NotNull(function);
        return new Task<TResult> { AsyncState = state, CreationOptions = options | CreationOptions }.Schedule(
            function,
            token.CanBeCanceled ? token : CancellationToken,
            chosen ?? Scheduler ?? Running.Scheduler
        );
    }
}

public partial class TaskFactory<TResult>;
