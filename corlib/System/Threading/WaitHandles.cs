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

    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout)
    {
        int First() => Array.FindIndex(waitHandles, handle => handle.IsSignalled);
        if (!Scheduler.Wait(() => First() >= 0, millisecondsTimeout))
            return WaitTimeout;
        int index = First();
        waitHandles[index].Take();
        return index;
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
        Scheduler.Wait(() => _event.IsSignalled, millisecondsTimeout, cancellationToken);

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
