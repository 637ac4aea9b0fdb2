namespace System.Threading;

/// <summary>There is one thread, so a lock is only a count of how often it has been entered.</summary>
public static class Monitor
{
    /// <summary>Adds to the count, which stays at least zero, and returns what it was.</summary>
    [MethodImpl(InternalCall)]
    private static extern int Adjust(object obj, int change);

    public static void Enter(object obj)
    {
        Check.NotNull(obj);
        Adjust(obj, 1);
    }

    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken)
            throw new ArgumentException("Argument must be initialized to false", nameof(lockTaken));
        Enter(obj);
        lockTaken = true;
    }

    public static bool TryEnter(object obj)
    {
        Enter(obj);
        return true;
    }

    public static bool TryEnter(object obj, int millisecondsTimeout) => TryEnter(obj);

    public static void TryEnter(object obj, ref bool lockTaken) => Enter(obj, ref lockTaken);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken) => Enter(obj, ref lockTaken);

    public static bool IsEntered(object obj)
    {
        Check.NotNull(obj);
        return Adjust(obj, 0) > 0;
    }

    public static void Exit(object obj)
    {
        Check.NotNull(obj);
        if (Adjust(obj, -1) == 0)
            throw new SynchronizationLockException();
    }

    public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj);

    public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) => Enter(obj, ref lockTaken);

    /// <summary>Who waits on which object, the earliest first.</summary>
    private static List<StrongBox<object>> Waiters => field ??= [];

    private static void CheckEntered(object obj)
    {
        if (!IsEntered(obj))
            throw new SynchronizationLockException();
    }

    public static bool Wait(object obj) => Wait(obj, Timeout.Infinite);

    public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, (int)timeout.TotalMilliseconds);

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        CheckEntered(obj);
        var waiter = new StrongBox<object>(obj);
        int count = Adjust(obj, -int.MaxValue);
        Waiters.Add(waiter);
        Scheduler.Wait(() => !Waiters.Contains(waiter), millisecondsTimeout);
        Adjust(obj, count);
        return !Waiters.Remove(waiter);
    }

    public static void Pulse(object obj)
    {
        CheckEntered(obj);
        Waiters.Remove(Waiters.Find(waiter => waiter.Value == obj));
    }

    public static void PulseAll(object obj)
    {
        CheckEntered(obj);
        Waiters.RemoveAll(waiter => waiter.Value == obj);
    }
}

public sealed class Lock
{
    private int _count;

    public bool IsHeldByCurrentThread => _count > 0;

    public void Enter() => _count++;

    public bool TryEnter()
    {
        Enter();
        return true;
    }

    public bool TryEnter(int millisecondsTimeout) => TryEnter();

    public bool TryEnter(TimeSpan timeout) => TryEnter();

    public void Exit() =>
        _count =
            _count > 0
                ? _count - 1
                : throw new SynchronizationLockException("The calling thread does not hold the lock.");

    public Scope EnterScope()
    {
        Enter();
        return new(this);
    }

    public ref struct Scope
    {
        private Lock _owner;

        internal Scope(Lock owner) => _owner = owner;

        public void Dispose()
        {
            _owner?.Exit();
            _owner = null;
        }
    }
}
