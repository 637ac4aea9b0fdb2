namespace System.Threading;

public delegate void WaitCallback(object state);

public delegate void WaitOrTimerCallback(object state, bool timedOut);

public interface IThreadPoolWorkItem
{
    void Execute();
}

public static class ThreadPool
{
    public static bool QueueUserWorkItem(WaitCallback callBack) => QueueUserWorkItem(callBack, null);

    public static bool QueueUserWorkItem(WaitCallback callBack, object state)
    {
        Check.NotNull(callBack);
        return QueueUserWorkItem(callBack.Invoke, state, false);
    }

    public static bool QueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        Check.NotNull(callBack);
        Scheduler.Post(() => callBack(state));
        return true;
    }

    public static bool UnsafeQueueUserWorkItem(WaitCallback callBack, object state) =>
        UnsafeQueueUserWorkItem(callBack.Invoke, state, false);

    public static bool UnsafeQueueUserWorkItem(IThreadPoolWorkItem callBack, bool preferLocal) =>
        UnsafeQueueUserWorkItem(item => item.Execute(), callBack, preferLocal);

    public static bool UnsafeQueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
    {
        using (ExecutionContext.SuppressFlow())
            return QueueUserWorkItem(callBack, state, preferLocal);
    }

    public static RegisteredWaitHandle RegisterWaitForSingleObject(
        WaitHandle waitObject,
        WaitOrTimerCallback callBack,
        object state,
        int millisecondsTimeOutInterval,
        bool executeOnlyOnce
    ) => new(waitObject, timedOut => callBack(state, timedOut), millisecondsTimeOutInterval, executeOnlyOnce);
}

public sealed class RegisteredWaitHandle
{
    private readonly WaitHandle _handle;
    private readonly Action<bool> _callback;
    private readonly int _timeout;
    private readonly bool _isOnce;
    private readonly Timer _timer;

    internal RegisteredWaitHandle(WaitHandle handle, Action<bool> callback, int timeout, bool isOnce)
    {
        (_handle, _callback, _timeout, _isOnce) = (handle, callback, timeout, isOnce);
        _timer = new(_ => Fire(timedOut: true), null, timeout, Timeout.Infinite);
        handle.Signalled += Look;
        Look();
    }

    private void Look()
    {
        if (!_handle.IsSignalled)
            return;
        _handle.Take();
        Fire(timedOut: false);
    }

    private void Fire(bool timedOut)
    {
        if (_isOnce)
            Unregister(null);
        else
            _timer.Change(_timeout, Timeout.Infinite);
        Scheduler.Post(() => _callback(timedOut));
    }

    public bool Unregister(WaitHandle waitObject)
    {
        _handle.Signalled -= Look;
        _timer.Dispose();
        (waitObject as EventWaitHandle)?.Set();
        return true;
    }
}
