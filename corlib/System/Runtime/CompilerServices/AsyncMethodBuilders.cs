// expand: Self=AsyncTaskMethodBuilder<TResult> TASK RESULT
// expand: Self=AsyncTaskMethodBuilder TResult=VoidTaskResult TASK
// expand: Self=AsyncValueTaskMethodBuilder<TResult> VALUE RESULT
// expand: Self=AsyncValueTaskMethodBuilder TResult=VoidTaskResult VALUE
// expand: Self=PoolingAsyncValueTaskMethodBuilder<TResult> VALUE RESULT
// expand: Self=PoolingAsyncValueTaskMethodBuilder TResult=VoidTaskResult VALUE
// expand: Self=AsyncVoidMethodBuilder TResult=VoidTaskResult VOID
// expand: Self=AsyncIteratorMethodBuilder TResult=VoidTaskResult ITERATOR

using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

[Diagnostics.StackTraceHidden]
public partial struct Self
{
    /// <summary>Null until the method waits, fails or ends.</summary>
    private Task<TResult> _task;

    public static Self Create() => default;

    public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : INotifyCompletion
        where TStateMachine : IAsyncStateMachine => awaiter.OnCompleted(Suspend(ref stateMachine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
        where TAwaiter : ICriticalNotifyCompletion
        where TStateMachine : IAsyncStateMachine => awaiter.UnsafeOnCompleted(Suspend(ref stateMachine));

    private Action Suspend<TStateMachine>(ref TStateMachine stateMachine)
        where TStateMachine : IAsyncStateMachine
    {
        if (_task is not AsyncTaskMethodBuilder<TResult>.AsyncStateMachineBox<TStateMachine> suspended)
        {
            // This builder is inside the state machine, so it must know its task before it is copied.
            _task = suspended = new();
            suspended.Machine = stateMachine;
        }
        suspended.Context = Threading.ExecutionContext.Flowed;
        return suspended.Resume;
    }

#if ITERATOR
    public void MoveNext<TStateMachine>(ref TStateMachine stateMachine)
        where TStateMachine : IAsyncStateMachine => Steps.Take(ref stateMachine, Threading.ExecutionContext.Current);

    public void Complete() => _task = null;
#else
    public void Start<TStateMachine>(ref TStateMachine stateMachine)
        where TStateMachine : IAsyncStateMachine => Steps.Take(ref stateMachine, Threading.ExecutionContext.Current);

    public void SetStateMachine(IAsyncStateMachine stateMachine) => Check.NotNull(stateMachine);
#endif

#if VOID
    public void SetException(Exception exception) =>
        Threading.Scheduler.Post(ExceptionServices.ExceptionDispatchInfo.Capture(exception).Throw);
#elif !ITERATOR
    public void SetException(Exception exception) => (_task ??= new()).Abandon(exception);
#endif

#if VALUE && RESULT
    private TResult _result;

    public ValueTask<TResult> Task => _task is null ? new(_result) : new(_task);

    public void SetResult(TResult result)
    {
        _result = result;
        _task?.TrySucceed(result);
    }
#elif RESULT
    public Task<TResult> Task => _task ??= new();

    public void SetResult(TResult result) => (_task ??= Threading.Tasks.Task.FromResult(result)).TrySucceed(result);
#elif !ITERATOR
    public void SetResult() => _task?.TrySucceed();

#if TASK
    public Task Task => _task ?? Task.CompletedTask;
#elif VALUE
    public ValueTask Task => new(_task);
#endif
#endif
}
