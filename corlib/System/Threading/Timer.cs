namespace System.Threading;

public delegate void TimerCallback(object state);

public interface ITimer : IDisposable, IAsyncDisposable
{
    bool Change(TimeSpan dueTime, TimeSpan period);
}

public sealed class Timer : ITimer
{
    private readonly Action _tick;

    /// <summary>A timer cannot be taken back from the scheduler, so one of an earlier setting does nothing.</summary>
    private int _setting;
    private bool _isDisposed;

    public Timer(TimerCallback callback) => _tick = () => callback(this);

    public Timer(TimerCallback callback, object state, int dueTime, int period)
        : this(callback, state, (long)dueTime, period) { }

    public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
        : this(callback, state, (long)dueTime.TotalMilliseconds, (long)period.TotalMilliseconds) { }

    public Timer(TimerCallback callback, object state, long dueTime, long period)
    {
        Check.NotNull(callback);
        _tick = ExecutionContext.Flowing(() => callback(state));
        Change(dueTime, period);
    }

    public bool Change(int dueTime, int period) => Change((long)dueTime, period);

    public bool Change(TimeSpan dueTime, TimeSpan period) =>
        Change((long)dueTime.TotalMilliseconds, (long)period.TotalMilliseconds);

    public bool Change(long dueTime, long period)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(dueTime, -1);
        ArgumentOutOfRangeException.ThrowIfLessThan(period, -1);
        int setting = ++_setting;
        Scheduler.PostAfter(dueTime, Fire);
        return !_isDisposed;

        void Fire()
        {
            if (setting != _setting || _isDisposed)
                return;
            if (period > 0)
                Scheduler.PostAfter(period, Fire);
            _tick();
        }
    }

    public void Dispose() => _isDisposed = true;

    public async Tasks.ValueTask DisposeAsync() => Dispose();
}

public sealed class PeriodicTimer : IDisposable
{
    private readonly ITimer _timer;
    private Tasks.Task<bool> _waiter;
    private bool _hasTicked,
        _isDisposed;

    public PeriodicTimer(TimeSpan period)
        : this(period, TimeProvider.System) { }

    public PeriodicTimer(TimeSpan period, TimeProvider timeProvider)
    {
        _timer = timeProvider.CreateTimer(
            _ => _hasTicked = _waiter?.TrySucceed(true) != true,
            null,
            Timeout.InfiniteTimeSpan,
            Timeout.InfiniteTimeSpan
        );
        Period = period;
    }

    public TimeSpan Period
    {
        get;
        set
        {
            field = value.TotalMilliseconds is >= 1 or -1 ? value : throw new ArgumentOutOfRangeException("period");
            _timer.Change(value, value);
        }
    }

    public Tasks.ValueTask<bool> WaitForNextTickAsync(CancellationToken cancellationToken = default)
    {
        if (cancellationToken.IsCancelled)
            return Tasks.ValueTask.FromCanceled<bool>(cancellationToken);
        if (_isDisposed || Interlocked.Exchange(ref _hasTicked, false))
            return new(!_isDisposed);
        Tasks.Task<bool> waiter = _waiter = new() { Defers = true };
        waiter.WhenDone(
            cancellationToken.Register(() => waiter.Abandon(new OperationCanceledException(cancellationToken))).Dispose
        );
        return new(waiter);
    }

    public void Dispose()
    {
        _isDisposed = true;
        _timer.Dispose();
        _waiter?.TrySucceed(false);
    }
}
