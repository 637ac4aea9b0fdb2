namespace System.Threading.Tasks;

public class TaskFactory
{
    public Task StartNew(Action action) => Task.Run(action);

    public Task StartNew(Action action, CancellationToken cancellationToken) => Task.Run(action, cancellationToken);

    public Task StartNew(Action action, TaskCreationOptions creationOptions) => Task.Run(action);

    public Task<TResult> StartNew<TResult>(Func<TResult> function) => Task.Run(function);

    public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
        Task.Run(function, cancellationToken);
}
