// expand: TASK RESULT
// expand: <TResult>= TResult=void TASK
// expand: Task=ValueTask TaskAwaiter=ValueTaskAwaiter ConfiguredTaskAwaitable=ConfiguredValueTaskAwaitable ConfiguredTaskAwaiter=ConfiguredValueTaskAwaiter RESULT
// expand: Task=ValueTask TaskAwaiter=ValueTaskAwaiter ConfiguredTaskAwaitable=ConfiguredValueTaskAwaitable ConfiguredTaskAwaiter=ConfiguredValueTaskAwaiter <TResult>= TResult=void
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

[StackTraceHidden]
public readonly struct TaskAwaiter<TResult> : ICriticalNotifyCompletion
{
    private readonly Task<TResult> _task;

    internal TaskAwaiter(Task<TResult> task) => _task = task;

    public bool IsCompleted => _task.HasEnded;

    public TResult GetResult() => _task.Await();

    public void OnCompleted(Action continuation) => UnsafeOnCompleted(ExecutionContext.Flowing(continuation));

    public void UnsafeOnCompleted(Action continuation) =>
        _task.WhenDone(SynchronizationContext.Returning(continuation));
}

public readonly struct ConfiguredTaskAwaitable<TResult>
{
    private readonly ConfiguredTaskAwaiter _awaiter;

    internal ConfiguredTaskAwaitable(Task<TResult> task, ConfigureAwaitOptions options) =>
        _awaiter = new(task, options);

    internal ConfiguredTaskAwaitable(Task<TResult> task, bool returns)
        : this(task, returns ? ConfigureAwaitOptions.ContinueOnCapturedContext : 0) { }

    public ConfiguredTaskAwaiter GetAwaiter() => _awaiter;

    [StackTraceHidden]
    public readonly struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly Task<TResult> _task;
        private readonly ConfigureAwaitOptions _options;

        internal ConfiguredTaskAwaiter(Task<TResult> task, ConfigureAwaitOptions options)
        {
            _task = task;
            _options = options;
        }

        public bool IsCompleted => _task.HasEnded && (_options & ConfigureAwaitOptions.ForceYielding) == 0;

#if TASK && !RESULT
        public void GetResult() => _task.Await(throws: (_options & ConfigureAwaitOptions.SuppressThrowing) == 0);
#else
        public TResult GetResult() => _task.Await();
#endif

        public void OnCompleted(Action continuation) => UnsafeOnCompleted(ExecutionContext.Flowing(continuation));

        public void UnsafeOnCompleted(Action continuation)
        {
            if ((_options & ConfigureAwaitOptions.ContinueOnCapturedContext) != 0)
                continuation = SynchronizationContext.Returning(continuation);
            if (_task.HasEnded)
                Scheduler.Post(continuation);
            else
                _task.WhenDone(continuation);
        }
    }
}
