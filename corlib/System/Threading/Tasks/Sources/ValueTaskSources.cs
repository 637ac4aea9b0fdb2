namespace System.Threading.Tasks.Sources;

public enum ValueTaskSourceStatus
{
    Pending,
    Succeeded,
    Faulted,
    Canceled,
}

[Flags]
public enum ValueTaskSourceOnCompletedFlags
{
    None,
    UseSchedulingContext,
    FlowExecutionContext,
}

public interface IValueTaskSource
{
    ValueTaskSourceStatus GetStatus(short token);
    void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags);
    void GetResult(short token);
}

public interface IValueTaskSource<out TResult>
{
    ValueTaskSourceStatus GetStatus(short token);
    void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags);
    TResult GetResult(short token);
}

public struct ManualResetValueTaskSourceCore<TResult>
{
    private Task<TResult> _round;

    public bool RunContinuationsAsynchronously { get; set; }
    public short Version { get; private set; }

    private Task<TResult> Round(short token) =>
        token == Version
            ? _round ??= new() { Defers = RunContinuationsAsynchronously }
            : throw new InvalidOperationException();

    public void Reset()
    {
        Version++;
        _round = null;
    }

    public void SetResult(TResult result) => Round(Version).TrySucceed(result);

    public void SetException(Exception error) => Round(Version).Abandon(error);

    [Diagnostics.StackTraceHidden]
    public TResult GetResult(short token) => Round(token).Await();

    public ValueTaskSourceStatus GetStatus(short token) =>
        (token == Version && _round is null ? default : Round(token).Status) switch
        {
            TaskStatus.RanToCompletion => ValueTaskSourceStatus.Succeeded,
            TaskStatus.Faulted => ValueTaskSourceStatus.Faulted,
            TaskStatus.Canceled => ValueTaskSourceStatus.Canceled,
            _ => ValueTaskSourceStatus.Pending,
        };

    public void OnCompleted(
        Action<object> continuation,
        object state,
        short token,
        ValueTaskSourceOnCompletedFlags flags
    ) => Round(token).WhenDone(() => continuation(state));
}
