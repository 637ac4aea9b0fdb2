// expand: RESULT
// expand: TResult~result= <TResult>= result=

namespace System.Threading.Tasks;

public class TaskCompletionSource<TResult>(TaskCreationOptions creationOptions)
{
    public TaskCompletionSource()
        : this(TaskCreationOptions.None) { }

    public TaskCompletionSource(object state)
        : this(state, TaskCreationOptions.None) { }

    public TaskCompletionSource(object state, TaskCreationOptions creationOptions)
        : this(creationOptions) => Task.AsyncState = state;

    public Task<TResult> Task { get; } =
        new() { Defers = (creationOptions & TaskCreationOptions.RunContinuationsAsynchronously) != 0 };

    private static void Insist(bool succeeded)
    {
        if (!succeeded)
            throw new InvalidOperationException(
                "An attempt was made to transition a task to a final state when it had already completed."
            );
    }

    public bool TrySetResult(TResult result) => Task.TrySucceed(result);

    public bool TrySetException(Exception exception)
    {
        Check.NotNull(exception);
        return Task.TryFail(exception);
    }

    public bool TrySetCanceled() => Task.TryCancel(default);

    public bool TrySetCanceled(CancellationToken cancellationToken) => Task.TryCancel(cancellationToken);

    public void SetResult(TResult result) => Insist(TrySetResult(result));

    public void SetException(Exception exception) => Insist(TrySetException(exception));

    public void SetCanceled() => Insist(TrySetCanceled());

    public void SetCanceled(CancellationToken cancellationToken) => Insist(TrySetCanceled(cancellationToken));

    public bool TrySetException(IEnumerable<Exception> exceptions) =>
        (Exception[])[.. exceptions] is [_, ..] failures
            ? Task.TryFail(failures)
            : throw new ArgumentException("The exceptions collection was empty.", nameof(exceptions));

    public void SetException(IEnumerable<Exception> exceptions) => Insist(TrySetException(exceptions));

    public void SetFromTask(Task<TResult> completedTask) => Insist(TrySetFromTask(completedTask));

    public bool TrySetFromTask(Task<TResult> completedTask)
    {
        Check.NotNull(completedTask);
        if (!completedTask.HasEnded)
            throw new ArgumentException("The provided task must have already completed.", nameof(completedTask));
#if RESULT
        if (completedTask.Failures is null)
            return Task.TrySucceed(completedTask.Result);
#endif
        return Task.TryEndAs(completedTask);
    }
}
