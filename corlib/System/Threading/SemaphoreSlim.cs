using System.Threading.Tasks;

namespace System.Threading;

public class SemaphoreSlim(int initialCount, int maxCount) : IDisposable
{
    private readonly Queue<Task> _waiters = new();

    public SemaphoreSlim(int initialCount)
        : this(initialCount, int.MaxValue) { }

    public int CurrentCount { get; private set; } = initialCount;

    public void Wait() => WaitAsync().Wait();

    public Task WaitAsync() => WaitAsync(default);

    public Task WaitAsync(CancellationToken cancellationToken)
    {
        if (CurrentCount > 0 && !cancellationToken.IsCancellationRequested)
        {
            CurrentCount--;
            return Task.CompletedTask;
        }
        Task waiter = Task.Delay(Timeout.Infinite, cancellationToken);
        waiter.Defers = true;
        _waiters.Enqueue(waiter);
        return waiter;
    }

    public int Release() => Release(1);

    public int Release(int releaseCount)
    {
        int before = CurrentCount;
        CurrentCount = releaseCount <= maxCount - before ? before + releaseCount : throw new SemaphoreFullException();
        while (CurrentCount > 0 && _waiters.TryDequeue(out Task waiter))
            if (waiter.TrySucceed())
                CurrentCount--;
        return before;
    }

    public void Dispose() { }
}

public class SemaphoreFullException : SystemException
{
    public SemaphoreFullException()
        : base("Adding the specified count to the semaphore would cause it to exceed its maximum count.") { }
}
