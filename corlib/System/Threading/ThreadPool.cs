namespace System.Threading;

public delegate void WaitCallback(object state);

public delegate void WaitOrTimerCallback(object state, bool timedOut);

public interface IThreadPoolWorkItem
{
    void Execute();
}

public static class ThreadPool
{
    // They are kept for the program to read, and limit nothing.
    private static (int Workers, int Ports) s_least = (Environment.ProcessorCount, 1),
        s_most = (short.MaxValue, 1000);

    public static void GetMinThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = s_least;

    public static void GetMaxThreads(out int workerThreads, out int completionPortThreads) =>
        (workerThreads, completionPortThreads) = s_most;

    public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads) =>
        GetMaxThreads(out workerThreads, out completionPortThreads);

    public static bool SetMinThreads(int workerThreads, int completionPortThreads) =>
        workerThreads >= 0
        && completionPortThreads >= 0
        && workerThreads <= s_most.Workers
        && Result.Some((Math.Max(workerThreads, 1), Math.Max(completionPortThreads, 1)), out s_least);

    public static bool SetMaxThreads(int workerThreads, int completionPortThreads) =>
        completionPortThreads > 0
        && workerThreads >= s_least.Workers
        && Result.Some((Math.Min(workerThreads, short.MaxValue), completionPortThreads), out s_most);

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
