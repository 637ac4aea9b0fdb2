// expand: AS_WRITTEN
// expand: <TResult>= TResult=void
// expand: Task=ValueTask TaskAwaiter=ValueTaskAwaiter ConfiguredTaskAwaitable=ConfiguredValueTaskAwaitable ConfiguredTaskAwaiter=ConfiguredValueTaskAwaiter
// expand: Task=ValueTask TaskAwaiter=ValueTaskAwaiter ConfiguredTaskAwaitable=ConfiguredValueTaskAwaitable ConfiguredTaskAwaiter=ConfiguredValueTaskAwaiter <TResult>= TResult=void

using System.Diagnostics;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

[StackTraceHidden]
public readonly struct TaskAwaiter<TResult> : ICriticalNotifyCompletion
{
    private readonly Task<TResult> _task;

    internal TaskAwaiter(Task<TResult> task) => _task = task;

    public bool IsCompleted => _task.IsCompleted;

    public TResult GetResult() => _task.Await();

    public void OnCompleted(Action continuation) => _task.WhenDone(continuation);

    public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
}

/// <summary>There is no synchronisation context, so there is nothing to configure.</summary>
public readonly struct ConfiguredTaskAwaitable<TResult>
{
    private readonly Task<TResult> _task;

    internal ConfiguredTaskAwaitable(Task<TResult> task) => _task = task;

    public ConfiguredTaskAwaiter GetAwaiter() => new(_task);

    [StackTraceHidden]
    public readonly struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly Task<TResult> _task;

        internal ConfiguredTaskAwaiter(Task<TResult> task) => _task = task;

        public bool IsCompleted => _task.IsCompleted;

        public TResult GetResult() => _task.Await();

        public void OnCompleted(Action continuation) => _task.WhenDone(continuation);

        public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
    }
}
