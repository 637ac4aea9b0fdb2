namespace System.Threading;

public class CancellationTokenSource : IDisposable
{
    internal LinkedList<Action> Callbacks => _callbacks ??= new();
    private LinkedList<Action> _callbacks;
    private int _timer;
    private bool _isDisposed;

    public CancellationTokenSource() { }

    public CancellationTokenSource(int millisecondsDelay)
    {
        CancelAfter(millisecondsDelay);
        IsCancelled = millisecondsDelay == 0;
    }

    public CancellationTokenSource(TimeSpan delay)
        : this((int)delay.TotalMilliseconds) { }

    public CancellationTokenSource(TimeSpan delay, TimeProvider timeProvider) =>
        timeProvider.CreateTimer(_ => CancelIfOpen(), null, delay, Timeout.InfiniteTimeSpan);

    internal static CancellationTokenSource Cancelled
    {
        get
        {
            (field ??= Engine.Uncounted<CancellationTokenSource>()).IsCancelled = true;
            return field;
        }
    }

    internal bool IsCancelled { get; private set; }

    public bool IsCancellationRequested
    {
        get
        {
            if (!IsCancelled)
                Scheduler.Poll(runsWork: false);
            return IsCancelled;
        }
    }

    public CancellationToken Token
    {
        get
        {
            CheckOpen();
            return new(this);
        }
    }

    private void CheckOpen()
    {
        if (_isDisposed)
            throw new ObjectDisposedException(null, "The CancellationTokenSource has been disposed.");
    }

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) =>
        CreateLinkedTokenSource(token, default);

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1, CancellationToken token2) =>
        CreateLinkedTokenSource([token1, token2]);

    public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens) =>
        CreateLinkedTokenSource(tokens.AsSpan());

    public static CancellationTokenSource CreateLinkedTokenSource(params ReadOnlySpan<CancellationToken> tokens)
    {
        var linked = new CancellationTokenSource();
        foreach (CancellationToken token in tokens)
            token.Register(linked.CancelIfOpen);
        return linked;
    }

    public Tasks.Task CancelAsync()
    {
        CheckOpen();
        IsCancelled = true;
        return Tasks.Task.Run(CancelIfOpen);
    }

    public bool TryReset()
    {
        CheckOpen();
        if (IsCancelled)
            return false;
        _timer++;
        Callbacks.Clear();
        return true;
    }

    private void CancelIfOpen()
    {
        if (!_isDisposed)
            Cancel();
    }

    public void CancelAfter(TimeSpan delay) => CancelAfter((int)delay.TotalMilliseconds);

    public void CancelAfter(int millisecondsDelay)
    {
        CheckOpen();
        if (millisecondsDelay < -1)
            throw new ArgumentOutOfRangeException(nameof(millisecondsDelay));
        int timer = ++_timer;
        Scheduler.PostAfter(millisecondsDelay, () =>
        {
            if (timer == _timer)
                CancelIfOpen();
        });
    }

    public void Cancel() => Cancel(false);

    public void Cancel(bool throwOnFirstException)
    {
        CheckOpen();
        IsCancelled = true;
        List<Exception> failures = [];
        while (Callbacks.Last is { } last)
        {
            Callbacks.Remove(last);
            try
            {
                last.Value();
            }
            catch (Exception failure) when (!throwOnFirstException)
            {
                failures.Add(failure);
            }
        }
        if (failures.Count > 0)
            throw new AggregateException(failures);
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) => _isDisposed = true;
}
