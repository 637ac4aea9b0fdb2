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

public delegate void ThreadStart();
public delegate void ParameterizedThreadStart(object obj);

/// <summary>A thread runs to its end when it is started, which is one of the orders that real threads allow.</summary>
public sealed class Thread
{
    private static int s_made = 1;
    private readonly Action<object> _start;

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

    public static Thread CurrentThread { get; private set; } = new();
    public int ManagedThreadId { get; }
    public string Name { get; set; }
    public bool IsBackground { get; set; }
    public bool IsAlive { get; private set; }

    public CultureInfo CurrentCulture
    {
        get => CultureInfo.CurrentCulture;
        set => CultureInfo.CurrentCulture = value;
    }

    public void Start() => Start(null);

    public void Start(object parameter)
    {
        Thread starter = CurrentThread;
        (CurrentThread, IsAlive) = (this, true);
        Scheduler.RunApart(ExecutionContext.Flowing(() => _start(parameter)));
        (CurrentThread, IsAlive) = (starter, false);
    }

    public void Join() => Scheduler.RunUntil(() => !IsAlive);

    public static void Sleep(int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, -1);
        Scheduler.RunUntil(() => false, millisecondsTimeout);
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

    public static int GetCurrentProcessorId() => 0;

    public static void SpinWait(int iterations) => Scheduler.Poll(runsWork: true);

    public static bool Yield()
    {
        Sleep(1);
        return true;
    }
}
