namespace System.Threading;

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
