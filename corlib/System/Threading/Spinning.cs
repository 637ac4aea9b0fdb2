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
    public SpinLock(bool enableThreadOwnerTracking) { }

    public bool IsHeld { get; private set; }
    public bool IsHeldByCurrentThread => IsHeld;

    public void Enter(ref bool lockTaken) =>
        IsHeld = lockTaken = !IsHeld
            ? true
            : throw new LockRecursionException("The calling thread already holds the lock.");

    public void TryEnter(ref bool lockTaken) => (lockTaken, IsHeld) = (!IsHeld, true);

    public void Exit() => IsHeld = false;

    public void Exit(bool useMemoryBarrier) => Exit();
}
