namespace System.Threading;

public enum EventResetMode
{
    AutoReset,
    ManualReset,
}

public abstract class WaitHandle : IDisposable
{
    public const int WaitTimeout = 258;

    private protected WaitHandle() => Running.HasSignals = true;

    internal abstract bool IsSignalled { get; }

    /// <summary>Uses up the signal, where that is done.</summary>
    internal abstract void Take();

    /// <summary>Raised when it is signalled.</summary>
    internal Action Signalled;

    public virtual bool WaitOne() => WaitOne(Timeout.Infinite);

    public virtual bool WaitOne(int millisecondsTimeout) => WaitAny([this], millisecondsTimeout) == 0;

    public virtual bool WaitOne(int millisecondsTimeout, bool exitContext) => WaitOne(millisecondsTimeout);

    public virtual bool WaitOne(TimeSpan timeout) => WaitOne((int)timeout.TotalMilliseconds);

    public static int WaitAny(WaitHandle[] waitHandles) => WaitAny(waitHandles, Timeout.Infinite);

    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout) =>
        WaitAny(waitHandles, millisecondsTimeout, default);

    /// <summary>A waiter takes a signal at once, so that a reset or a second signal before its turn loses nothing.</summary>
    internal static int WaitAny(WaitHandle[] handles, int timeout, CancellationToken token)
    {
        int index = -1;
        int First() => Array.FindIndex(handles, handle => handle.IsSignalled);
        Action look = () =>
        {
            if (index < 0 && (index = First()) >= 0)
                handles[index].Take();
        };
        Array.ForEach(handles, handle => handle.Signalled += look);
        try
        {
            if (!Scheduler.Wait(() => index >= 0 || First() >= 0, timeout, token) && index < 0)
                return WaitTimeout;
            look();
            return index;
        }
        finally
        {
            Array.ForEach(handles, handle => handle.Signalled -= look);
        }
    }

    public static bool WaitAll(WaitHandle[] waitHandles) => WaitAll(waitHandles, Timeout.Infinite);

    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        bool areSignalled = Scheduler.Wait(
            () => Array.TrueForAll(waitHandles, handle => handle.IsSignalled),
            millisecondsTimeout
        );
        if (areSignalled)
            Array.ForEach(waitHandles, handle => handle.Take());
        return areSignalled;
    }

    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) =>
        WaitAny(waitHandles, (int)timeout.TotalMilliseconds);

    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) =>
        WaitAll(waitHandles, (int)timeout.TotalMilliseconds);

    public virtual void Close() => Dispose();

    public void Dispose() { }
}

public class EventWaitHandle(bool initialState, EventResetMode mode) : WaitHandle
{
    private bool _isSet = initialState;

    internal override bool IsSignalled => _isSet;

    internal override void Take() => _isSet = mode == EventResetMode.ManualReset;

    public bool Set()
    {
        _isSet = true;
        Signalled?.Invoke();
        return true;
    }

    public bool Reset()
    {
        _isSet = false;
        return true;
    }
}

public sealed class AutoResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.AutoReset);

public sealed class ManualResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.ManualReset);

public class ManualResetEventSlim(bool initialState) : IDisposable
{
    private readonly ManualResetEvent _event = new(initialState);

    public ManualResetEventSlim()
        : this(false) { }

    public ManualResetEventSlim(bool initialState, int spinCount)
        : this(initialState) { }

    public WaitHandle WaitHandle => _event;

    public bool IsSet
    {
        get
        {
            Scheduler.Poll(runsWork: !_event.IsSignalled);
            return _event.IsSignalled;
        }
    }

    public void Set() => _event.Set();

    public void Reset() => _event.Reset();

    public void Wait() => Wait(Timeout.Infinite);

    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);

    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);

    public bool Wait(TimeSpan timeout) => Wait(timeout, default);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
        Wait((int)timeout.TotalMilliseconds, cancellationToken);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
        WaitHandle.WaitAny([_event], millisecondsTimeout, cancellationToken) == 0;

    public void Dispose() { }
}

public sealed class Semaphore(int initialCount, int maximumCount) : WaitHandle
{
    private readonly SemaphoreSlim _places = new(initialCount, maximumCount);

    internal override bool IsSignalled => _places.CurrentCount > 0;

    internal override void Take() => _places.Wait();

    public int Release() => Release(1);

    public int Release(int releaseCount)
    {
        int before = _places.Release(releaseCount);
        Signalled?.Invoke();
        return before;
    }
}

public sealed class Mutex : WaitHandle
{
    private readonly Ownership _ownership = new();

    public Mutex() { }

    public Mutex(bool initiallyOwned)
    {
        if (initiallyOwned)
            Take();
    }

    internal override bool IsSignalled => _ownership.IsAvailable;

    internal override void Take() => _ownership.TryEnter();

    public void ReleaseMutex()
    {
        if (!_ownership.TryExit())
            throw new ApplicationException(
                "Object synchronization method was called from an unsynchronized block of code."
            );
    }
}
