namespace System.Threading.Tasks;

public class TaskCanceledException : OperationCanceledException
{
    public TaskCanceledException()
        : this(null, null, default) { }

    public TaskCanceledException(string message)
        : this(message, null, default) { }

    public TaskCanceledException(string message, Exception innerException)
        : this(message, innerException, default) { }

    public TaskCanceledException(Task task)
        : this(null, null, (task?.Failures?[0] as OperationCanceledException)?.CancellationToken ?? default) =>
        Task = task;

    public TaskCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message ?? "A task was canceled.", innerException, token) { }

    public Task Task { get; internal init; }
}
