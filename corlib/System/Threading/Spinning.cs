namespace System.Threading;

public struct SpinWait
{
    public int Count { get; private set; }

    /// <summary>As on any machine with one processor.</summary>
    public bool NextSpinWillYield => true;

    public void Reset() => Count = 0;

    public void SpinOnce()
    {
        Count++;
        Thread.Sleep(1);
    }

    public void SpinOnce(int sleep1Threshold) => SpinOnce();

    public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);

    public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) =>
        SpinUntil(condition, (int)timeout.TotalMilliseconds);

    public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout) =>
        Scheduler.Wait(condition, millisecondsTimeout);
}

public struct SpinLock
{
    private int _owner;

    public SpinLock(bool enableThreadOwnerTracking) { }

    public bool IsHeld => _owner != 0;
    public bool IsHeldByCurrentThread => _owner == Running.Id;

    public void Enter(ref bool lockTaken) => TryEnter(Timeout.Infinite, ref lockTaken);

    public void TryEnter(ref bool lockTaken) => TryEnter(0, ref lockTaken);

    public void TryEnter(TimeSpan timeout, ref bool lockTaken) =>
        TryEnter((int)timeout.TotalMilliseconds, ref lockTaken);

    public void TryEnter(int millisecondsTimeout, ref bool lockTaken)
    {
        if (IsHeldByCurrentThread)
            throw new LockRecursionException("The calling thread already holds the lock.");
        for (int waited = 0; IsHeld && waited != millisecondsTimeout; waited++)
            Thread.Sleep(1);
        if (!IsHeld)
            (_owner, lockTaken, Running.Locks) = (Running.Id, true, Running.Locks + 1);
    }

    public void Exit()
    {
        _owner = 0;
        Running.Release(1);
    }

    public void Exit(bool useMemoryBarrier) => Exit();
}
