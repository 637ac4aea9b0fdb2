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
