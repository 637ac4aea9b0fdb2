namespace System.Threading;

/// <summary>The thread that is running. The others are suspended, wait further down the one real stack, or have not begun.</summary>
internal static class Running
{
    /// <summary>A thread that sleeps this often in a row is waiting for another.</summary>
    private const int MostPatience = 256;

    private static int s_idLessOne;
    private static int s_refusals;

    /// <summary>How many locks it holds.</summary>
    public static int Locks;

    /// <summary>How often it has slept.</summary>
    public static int Sleeps;

    /// <summary>The program has made something with which one thread can wake another.</summary>
    public static bool HasSignals;

    /// <summary>Null for the first thread and those of the pool, whose objects are made when they are asked for.</summary>
    public static Thread Started;

    /// <summary>The task whose own work it runs, and that task's scheduler unless it is the pool.</summary>
    public static Tasks.Task Task;
    public static Tasks.TaskScheduler Scheduler;

    /// <summary>The pool's are even, and all others odd.</summary>
    public static int Id
    {
        get => s_idLessOne + 1;
        set
        {
            Engine.SwitchThread(Id, value);
            s_idLessOne = value - 1;
        }
    }

    public static void Release(int locks) => (Locks, s_refusals) = (Math.Max(Locks - locks, 0), 0);

    /// <summary>
    /// Whether others may run while it only sleeps or polls. One that then wanted its lock could never be given it, so
    /// it goes on alone, as a real thread may, unless it keeps asking.
    /// </summary>
    public static bool GivesWay() => Locks == 0 || ++s_refusals > MostPatience;

    /// <summary>
    /// Counts a sleep, and says whether work that has not begun may do so meanwhile. Work that then waited for the sleeper
    /// could never go on, so a thread that may be a producer lets only timers fire, unless it keeps sleeping.
    /// </summary>
    public static bool LetsWorkBegin() => Id == 1 || (Started is null && !HasSignals) || ++Sleeps > MostPatience;
}
