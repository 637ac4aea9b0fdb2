using System.Threading.Tasks;

namespace System.Threading;

public class SemaphoreSlim : IDisposable
{
    private readonly Queue<Task<bool>> _waiters = new();
    private bool _isDisposed;

    /// <summary>One that starts with room is used as a lock, and not as a signal.</summary>
    private readonly bool _isLock;
    private readonly int _maxCount;

    /// <summary>The thread that last took it as a lock, and has not released it.</summary>
    private int _holder;

    public SemaphoreSlim(int initialCount)
        : this(initialCount, int.MaxValue) { }

    public SemaphoreSlim(int initialCount, int maxCount)
    {
        if (initialCount < 0 || initialCount > maxCount)
            throw new ArgumentOutOfRangeException(
                nameof(initialCount),
                initialCount,
                "The initialCount argument must be non-negative and less than or equal to the maximumCount."
            );
        (CurrentCount, _maxCount, _isLock) = (initialCount, maxCount, initialCount > 0);
        Running.HasSignals |= !_isLock;
    }

    public int CurrentCount { get; private set; }

    public void Wait() => Wait(Timeout.Infinite);

    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);

    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);

    public bool Wait(TimeSpan timeout) => Wait(timeout, default);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
        Wait((int)timeout.TotalMilliseconds, cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(_isDisposed, this);
        bool isFree = Scheduler.Wait(() => CurrentCount > 0, millisecondsTimeout, cancellationToken);
        if (!isFree)
            return false;
        CurrentCount--;
        if (_isLock && Running.Id != 1 && _holder != Running.Id)
            (_holder, Running.Locks) = (Running.Id, Running.Locks + 1);
        return true;
    }

    public Task WaitAsync() => WaitAsync(Timeout.Infinite);

    public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.Infinite, cancellationToken);

    public Task<bool> WaitAsync(int millisecondsTimeout) => WaitAsync(millisecondsTimeout, default);

    public Task<bool> WaitAsync(TimeSpan timeout) => WaitAsync(timeout, default);

    public Task<bool> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
        WaitAsync((int)timeout.TotalMilliseconds, cancellationToken);

    public Task<bool> WaitAsync(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(_isDisposed, this);
        if (cancellationToken.IsCancelled)
            return Task.FromCanceled<bool>(cancellationToken);
        if (CurrentCount > 0)
            return Task.FromResult(CurrentCount-- > 0);
        if (millisecondsTimeout == 0)
            return Task.FromResult(false);
        var waiter = new Task<bool> { Defers = true };
        waiter.WhenDone(
            cancellationToken.Register(() => waiter.Abandon(new OperationCanceledException(cancellationToken))).Dispose
        );
        Scheduler.PostAfter(millisecondsTimeout, () => waiter.TrySucceed(false));
        _waiters.Enqueue(waiter);
        return waiter;
    }

    public int Release() => Release(1);

    public int Release(int releaseCount)
    {
        ObjectDisposedException.ThrowIf(_isDisposed, this);
        if (releaseCount < 1)
            throw new ArgumentOutOfRangeException(
                nameof(releaseCount),
                releaseCount,
                "The releaseCount argument must be greater than zero."
            );
        if (_holder == Running.Id)
        {
            _holder = 0;
            Running.Release(1);
        }
        int before = CurrentCount;
        CurrentCount = releaseCount <= _maxCount - before ? before + releaseCount : throw new SemaphoreFullException();
        while (CurrentCount > 0 && _waiters.TryDequeue(out Task<bool> waiter))
            if (waiter.TrySucceed(true))
                CurrentCount--;
        return before;
    }

    public void Dispose() => _isDisposed = true;
}
