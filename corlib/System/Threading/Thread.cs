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

public enum ApartmentState
{
    STA,
    MTA,
    Unknown,
}

public delegate void ThreadStart();
public delegate void ParameterizedThreadStart(object obj);

/// <summary>A thread begins once another waits or the program ends, and then runs until it waits itself, as real threads may.</summary>
public sealed class Thread
{
    private static int s_lastId = 1;

    /// <summary>The first thread and those of the pool, by their ids.</summary>
    private static Dictionary<int, Thread> s_unnamed;
    private static int s_inForeground;

    private readonly Action<object> _start;
    private bool _isStarted;
    private bool _hasEnded;
    private bool _isInterrupted;

    internal Waiting Waiting;

    private Thread(int id)
    {
        (ManagedThreadId, _isStarted) = (id, true);
        if (IsThreadPoolThread)
            (Name, IsBackground) = (".NET TP Worker", true);
    }

    public Thread(ThreadStart start)
        : this(_ => start()) => Check.NotNull(start);

    public Thread(ThreadStart start, int maxStackSize)
        : this(start) { }

    public Thread(ParameterizedThreadStart start)
    {
        Check.NotNull(start);
        _start = start.Invoke;
        ManagedThreadId = s_lastId += 2;
    }

    public Thread(ParameterizedThreadStart start, int maxStackSize)
        : this(start) { }

    public static Thread CurrentThread =>
        Running.Started ?? ((s_unnamed ??= []).Place(Running.Id, out _) ??= new(Running.Id));
    public int ManagedThreadId { get; }
    public string Name { get; set; }
    public bool IsBackground { get; set; }

    /// <summary>A program may ask in a loop until it changes, so asking lets other work run.</summary>
    public bool IsAlive
    {
        get
        {
            Scheduler.Poll(runsWork: true);
            return _isStarted && !_hasEnded;
        }
    }

    public ThreadPriority Priority { get; set; } = ThreadPriority.Normal;
    public ThreadState ThreadState =>
        _hasEnded
            ? ThreadState.Stopped
            : (_isStarted ? 0 : ThreadState.Unstarted)
                | (Waiting is null ? 0 : ThreadState.WaitSleepJoin)
                | (IsBackground ? ThreadState.Background : 0);

    public CultureInfo CurrentCulture
    {
        get => CultureInfo.CurrentCulture;
        set => CultureInfo.CurrentCulture = value;
    }

    public void Start() => Start(null);

    public void Start(object parameter)
    {
        _isStarted = _isStarted
            ? throw new ThreadStateException("Thread is running or terminated; it cannot restart.")
            : true;
        int weight = IsBackground ? 0 : 1;
        s_inForeground += weight;
        if (Ending.Joining is null)
            Ending.Watch(ref Ending.Joining, () => Scheduler.RunUntil(() => s_inForeground == 0));
        Scheduler.Post(() =>
        {
            (Running.Id, Running.Started) = (ManagedThreadId, this);
            _start(parameter);
            (_hasEnded, s_inForeground) = (true, s_inForeground - weight);
        });
    }

    public void Interrupt()
    {
        _isInterrupted = _start is not null
            ? true
            : throw Engine.Lacks("interrupting a thread that the program did not start");
        Waiting?.End();
    }

    /// <summary>Comes before and after it sleeps or waits.</summary>
    internal void CheckInterruption()
    {
        if (Interlocked.Exchange(ref _isInterrupted, false))
            throw new ThreadInterruptedException();
    }

    public void Join() => Join(Timeout.Infinite);

    public static void Sleep(int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, -1);
        Scheduler.Sleep(millisecondsTimeout);
    }

    public static void Sleep(TimeSpan timeout) => Sleep((int)timeout.TotalMilliseconds);

    private static AsyncLocal<Security.Principal.IPrincipal> Principal => field ??= new();

    public static Security.Principal.IPrincipal CurrentPrincipal
    {
        get => Principal.Value;
        set => Principal.Value = value;
    }

    public ApartmentState GetApartmentState() => ApartmentState.Unknown;

    public static void MemoryBarrier() { }

    public bool IsThreadPoolThread => ManagedThreadId % 2 == 0;

    public CultureInfo CurrentUICulture
    {
        get => CultureInfo.CurrentUICulture;
        set => CultureInfo.CurrentUICulture = value;
    }

    public bool Join(int millisecondsTimeout) =>
        _isStarted
            ? Scheduler.Wait(() => _hasEnded, millisecondsTimeout)
            : throw new ThreadStateException("Thread has not been started.");

    public bool Join(TimeSpan timeout) => Join((int)timeout.TotalMilliseconds);

    public static int GetCurrentProcessorId() => 0;

    public static void SpinWait(int iterations) => Scheduler.Poll(runsWork: true);

    public static bool Yield()
    {
        Sleep(1);
        return true;
    }
}
