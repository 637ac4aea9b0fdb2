namespace System.Threading.Tasks;

public partial class Task<TResult> : Task
{
    private TResult _result;

    internal Task() { }

    public Task(Func<TResult> function)
        : this(function, default(CancellationToken)) { }

    public Task(Func<object, TResult> function, object state)
        : this(function, state, default, default) { }

    public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken)
        : this(function, state, cancellationToken, default) { }

    public Task(Func<object, TResult> function, object state, TaskCreationOptions creationOptions)
        : this(function, state, default, creationOptions) { }

    public Task(
        Func<object, TResult> function,
        object state,
        CancellationToken cancellationToken,
        TaskCreationOptions creationOptions
    )
        : this(() => function(state), cancellationToken, creationOptions) => AsyncState = state;

    public Task(Func<TResult> function, TaskCreationOptions creationOptions)
        : this(function, default(CancellationToken), creationOptions) { }

    public Task(Func<TResult> function, CancellationToken cancellationToken)
        : this(function, cancellationToken, default) { }

    public Task(Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
    {
        Check.NotNull(function);
        CreationOptions = creationOptions;
        HoldUnlessCancelled(() => _result = function(), cancellationToken);
    }

    public static new TaskFactory<TResult> Factory => field ??= new();

    public TResult Result
    {
        get
        {
            Wait();
            return _result;
        }
    }

    internal bool TrySucceed(TResult result)
    {
        if (!HasEnded)
            _result = result;
        return TrySucceed();
    }

    [Diagnostics.StackTraceHidden]
    internal TResult Await()
    {
        base.Await();
        return _result;
    }

    internal Task<TResult> Schedule(
        Func<TResult> work,
        CancellationToken token,
        TaskScheduler scheduler = null,
        bool isInline = false
    )
    {
        Hold(() => _result = work(), token);

        if (isInline && (scheduler is null || scheduler == TaskScheduler.Default))
            TryExecute();
        else
            Enqueue(scheduler);
        return this;
    }

    public new Task<TResult> WaitAsync(TimeSpan timeout) => WaitAsync(timeout, default(CancellationToken));

    public new Task<TResult> WaitAsync(TimeSpan timeout, TimeProvider timeProvider) =>
        WaitAsync(timeout, timeProvider, default);

    public new Task<TResult> WaitAsync(
        TimeSpan timeout,
        TimeProvider timeProvider,
        CancellationToken cancellationToken
    ) => HasEnded ? this : Within(Delay(timeout, timeProvider, cancellationToken), () => _result);

    public new Task<TResult> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
        NeedsNoLimit(timeout, cancellationToken) ? this : Within(Delay(timeout, cancellationToken), () => _result);

    public new Task<TResult> WaitAsync(CancellationToken cancellationToken) =>
        WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);

    public new TaskAwaiter<TResult> GetAwaiter() => new(this);

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, continueOnCapturedContext);

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options) => new(this, options);
}

/// <summary>The result of a task that has none.</summary>
internal struct VoidTaskResult;
