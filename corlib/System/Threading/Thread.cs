namespace System.Threading;

public static class Timeout
{
    public const int Infinite = -1;
    public static readonly TimeSpan InfiniteTimeSpan = TimeSpan.FromMilliseconds(Infinite);
}

public enum LazyThreadSafetyMode
{
    None,
    PublicationOnly,
    ExecutionAndPublication,
}

public enum ThreadPriority
{
    Lowest,
    BelowNormal,
    Normal,
    AboveNormal,
    Highest,
}

[Flags]
public enum ThreadState
{
    Running = 0,
    StopRequested = 1,
    SuspendRequested = 2,
    Background = 4,
    Unstarted = 8,
    Stopped = 16,
    WaitSleepJoin = 32,
    Suspended = 64,
    AbortRequested = 128,
    Aborted = 256,
}

public class ThreadStateException(string message) : SystemException(message);

public delegate void ThreadStart();
public delegate void ParameterizedThreadStart(object obj);

/// <summary>A thread runs to its end when it is started, which is one of the orders that real threads allow.</summary>
public sealed class Thread
{
    private static int s_made = 1;
    private readonly Action<object> _start;
    private bool _hasRun;

    private Thread()
    {
        ManagedThreadId = 1;
        IsAlive = true;
    }

    public Thread(ThreadStart start)
        : this(_ => start()) => Check.NotNull(start);

    public Thread(ThreadStart start, int maxStackSize)
        : this(start) { }

    public Thread(ParameterizedThreadStart start)
    {
        Check.NotNull(start);
        _start = start.Invoke;
        ManagedThreadId = ++s_made;
    }

    public Thread(ParameterizedThreadStart start, int maxStackSize)
        : this(start) { }

    public static Thread CurrentThread { get; private set; } = new();
    public int ManagedThreadId { get; }
    public string Name { get; set; }
    public bool IsBackground { get; set; }
    public bool IsAlive { get; private set; }
    public ThreadPriority Priority { get; set; } = ThreadPriority.Normal;
    public ThreadState ThreadState =>
        _hasRun && !IsAlive
            ? ThreadState.Stopped
            : (IsAlive ? 0 : ThreadState.Unstarted) | (IsBackground ? ThreadState.Background : 0);

    public CultureInfo CurrentCulture
    {
        get => CultureInfo.CurrentCulture;
        set => CultureInfo.CurrentCulture = value;
    }

    public void Start() => Start(null);

    public void Start(object parameter)
    {
        _hasRun =
            _hasRun || IsAlive
                ? throw new ThreadStateException("Thread is running or terminated; it cannot restart.")
                : true;
        Thread starter = CurrentThread;
        (CurrentThread, IsAlive) = (this, true);
        Scheduler.RunApart(ExecutionContext.Flowing(() => _start(parameter)));
        (CurrentThread, IsAlive) = (starter, false);
    }

    public void Join() => Scheduler.RunUntil(() => !IsAlive);

    public static void Sleep(int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, -1);
        Scheduler.Sleep(millisecondsTimeout);
    }

    public static void Sleep(TimeSpan timeout) => Sleep((int)timeout.TotalMilliseconds);

    public static void MemoryBarrier() { }

    public bool IsThreadPoolThread => ManagedThreadId == 1 && Scheduler.IsInWork;

    public CultureInfo CurrentUICulture
    {
        get => CultureInfo.CurrentUICulture;
        set => CultureInfo.CurrentUICulture = value;
    }

    public bool Join(int millisecondsTimeout) => Scheduler.Wait(() => !IsAlive, millisecondsTimeout);

    public bool Join(TimeSpan timeout) => Join((int)timeout.TotalMilliseconds);

    public static int GetCurrentProcessorId() => 0;

    public static void SpinWait(int iterations) => Scheduler.Poll(runsWork: true);

    public static bool Yield()
    {
        Sleep(1);
        return true;
    }
}
