using System.Threading.Tasks.Sources;

namespace System.Threading.Tasks;

[AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder))]
public readonly struct ValueTask(Task task) : IEquatable<ValueTask>
{
    public ValueTask(IValueTaskSource source, short token)
        : this(
            Adapt(
                token,
                source.OnCompleted,
                at =>
                {
                    source.GetResult(at);
                    return default(VoidTaskResult);
                },
                source.GetStatus(token)
            )
        ) { }

    public static ValueTask CompletedTask => default;
    public bool IsCompleted => task?.IsCompleted ?? true;
    public bool IsCompletedSuccessfully => task?.IsCompletedSuccessfully ?? true;

    public bool IsFaulted => task?.IsFaulted ?? false;
    public bool IsCanceled => task?.IsCanceled ?? false;
    internal bool HasEnded => task?.HasEnded ?? true;

    public ValueTask Preserve() => this;

    public static ValueTask FromCanceled(CancellationToken cancellationToken) =>
        new(Task.FromCanceled(cancellationToken));

    public static ValueTask<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
        new(Task.FromCanceled<TResult>(cancellationToken));

    public static ValueTask FromException(Exception exception) => new(Task.FromException(exception));

    public static ValueTask<TResult> FromException<TResult>(Exception exception) =>
        new(Task.FromException<TResult>(exception));

    public static ValueTask<TResult> FromResult<TResult>(TResult result) => new(result);

    public Task AsTask() => task ?? Task.CompletedTask;

    public bool Equals(ValueTask other) => AsTask() == other.AsTask();

    public static bool operator ==(ValueTask left, ValueTask right) => left.Equals(right);

    public static bool operator !=(ValueTask left, ValueTask right) => !left.Equals(right);

    public ValueTaskAwaiter GetAwaiter() => new(this);

    public ConfiguredValueTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, continueOnCapturedContext);

    internal void WhenDone(Action continuation) => AsTask().WhenDone(continuation);

    [Diagnostics.StackTraceHidden]
    internal void Await() => task?.Await();

    /// <summary>A task that ends as a reusable source does.</summary>
    internal static Task<T> Adapt<T>(
        short token,
        Action<Action<object>, object, short, ValueTaskSourceOnCompletedFlags> subscribe,
        Func<short, T> getResult,
        ValueTaskSourceStatus status
    )
    {
        var adapted = new Task<T>();
        if (status == ValueTaskSourceStatus.Pending)
            subscribe(End, null, token, default);
        else
            End(null);
        return adapted;
        void End(object _)
        {
            T result = default;
            try
            {
                result = getResult(token);
            }
            catch (Exception failure)
            {
                adapted.Abandon(failure);
            }
            adapted.TrySucceed(result);
        }
    }
}

[AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder<>))]
public readonly struct ValueTask<TResult> : IEquatable<ValueTask<TResult>>
{
    private readonly Task<TResult> _task;
    private readonly TResult _result;

    public ValueTask(TResult result) => _result = result;

    public ValueTask(Task<TResult> task) => _task = task ?? throw new ArgumentNullException(nameof(task));

    public ValueTask(IValueTaskSource<TResult> source, short token)
        : this(ValueTask.Adapt(token, source.OnCompleted, source.GetResult, source.GetStatus(token))) { }

    public bool IsCompleted => _task?.IsCompleted ?? true;
    public bool IsCompletedSuccessfully => _task?.IsCompletedSuccessfully ?? true;
    public bool IsFaulted => _task?.IsFaulted ?? false;
    public bool IsCanceled => _task?.IsCanceled ?? false;
    internal bool HasEnded => _task?.HasEnded ?? true;
    public TResult Result => Await();

    public ValueTask<TResult> Preserve() => this;

    public static bool operator ==(ValueTask<TResult> left, ValueTask<TResult> right) => left.Equals(right);

    public static bool operator !=(ValueTask<TResult> left, ValueTask<TResult> right) => !left.Equals(right);

    public bool Equals(ValueTask<TResult> other) => _task == other._task && Equality.Equal(_result, other._result);

    public override string ToString() => IsCompletedSuccessfully ? Result?.ToString() ?? "" : "";

    public Task<TResult> AsTask() => _task ?? Task.FromResult(_result);

    public ValueTaskAwaiter<TResult> GetAwaiter() => new(this);

    public ConfiguredValueTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, continueOnCapturedContext);

    internal void WhenDone(Action continuation) => AsTask().WhenDone(continuation);

    [Diagnostics.StackTraceHidden]
    internal TResult Await() => _task is null ? _result : _task.Await();
}
