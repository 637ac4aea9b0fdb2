namespace System.Threading;

public static class Monitor
{
    /// <summary>Made on first use, and not counted.</summary>
    [MethodImpl(InternalCall)]
    private static extern Ownership OwnershipOf(object obj);

    private static Ownership LockOf(object obj) => OwnershipOf(obj ?? throw new ArgumentNullException());

    private static Ownership Entered(object obj) =>
        IsEntered(obj) ? LockOf(obj) : throw new SynchronizationLockException();

    /// <summary>Who waits on which object, the earliest first.</summary>
    private static List<StrongBox<object>> Waiters => field ??= [];

    public static void Enter(object obj) => LockOf(obj).TryEnter();

    public static void Enter(object obj, ref bool lockTaken) => TryEnter(obj, Timeout.Infinite, ref lockTaken);

    public static bool TryEnter(object obj) => TryEnter(obj, 0);

    public static bool TryEnter(object obj, int millisecondsTimeout) => LockOf(obj).TryEnter(millisecondsTimeout);

    public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj, (int)timeout.TotalMilliseconds);

    public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken) =>
        lockTaken = !lockTaken
            ? TryEnter(obj, millisecondsTimeout)
            : throw new ArgumentException("Argument must be initialized to false", nameof(lockTaken));

    public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) =>
        TryEnter(obj, (int)timeout.TotalMilliseconds, ref lockTaken);

    public static bool IsEntered(object obj)
    {
        Check.NotNull(obj);
        return OwnershipOf(obj).IsMine;
    }

    public static void Exit(object obj)
    {
        if (!LockOf(obj).TryExit())
            throw new SynchronizationLockException();
    }

    public static bool Wait(object obj) => Wait(obj, Timeout.Infinite);

    public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, (int)timeout.TotalMilliseconds);

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        Ownership held = Entered(obj);
        var waiter = new StrongBox<object>(obj);
        Waiters.Add(waiter);
        bool isPulsed = false;
        held.Without(() =>
        {
            try
            {
                isPulsed = Scheduler.Wait(() => !Waiters.Contains(waiter), millisecondsTimeout);
            }
            finally
            {
                Waiters.Remove(waiter);
            }
        });
        return isPulsed;
    }

    public static void Pulse(object obj)
    {
        Entered(obj);
        Running.HasSignals = true;
        Waiters.Remove(Waiters.Find(waiter => waiter.Value == obj));
    }

    public static void PulseAll(object obj)
    {
        Entered(obj);
        Running.HasSignals = true;
        Waiters.RemoveAll(waiter => waiter.Value == obj);
    }
}
