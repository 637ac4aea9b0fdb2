namespace System.Threading;

/// <summary>
/// Stands for the thread pool. Work runs in the order it was posted, whenever the program waits. When none is left,
/// the clock skips to the next timer.
/// </summary>
internal static class Scheduler
{
    /// <summary>A program that asks this often whether something has happened is waiting for it.</summary>
    private const int PollsOfAWait = 256;

    /// <summary>A thread that sleeps this often while another should have woken is waiting for that one.</summary>
    private const int MostOversleeps = 10_000;

    private static readonly Queue<Action> Ready = Engine.Uncounted<Queue<Action>>();
    private static PriorityQueue<Action, (double Due, int Order)> s_timers;
    private static PriorityQueue<Action, (double Due, int Order)> Timers => s_timers ??= new();
    private static int s_timersMade;
    private static int s_polls;

    /// <summary>The host's time when polling began to wait for the next timer.</summary>
    private static double? s_pollingSince;

    /// <summary>Moves only when a timer fires, so that timers fire in the same order in every run.</summary>
    private static double s_time;

    /// <summary>How many threads wait further down the stack.</summary>
    private static int s_depth;

    /// <summary>When the first of those that only sleep should wake.</summary>
    private static double s_wakingTime = double.PositiveInfinity;
    private static int s_oversleeps;

    /// <summary>How often a sleep has made work wait that real threads would have begun meanwhile.</summary>
    private static int s_delays;

    public static void Post(Action work) => Ready.Enqueue(ExecutionContext.Flowing(work));

    public static void PostAfter(double milliseconds, Action work)
    {
        if (milliseconds != Timeout.Infinite)
            Timers.Enqueue(work, (s_time + milliseconds, s_timersMade++));
    }

    /// <summary>
    /// A thread that sleeps on top of this one goes on to its end, even past the timeout. That is still a timeout, unless
    /// some thread was held up only because they take turns.
    /// </summary>
    public static bool RunUntil(Func<bool> isDone, double timeout = Timeout.Infinite)
    {
        Running.Started?.CheckInterruption();
        int delays = s_delays;
        bool isOver = false,
            wasLate = false;
        PostAfter(timeout, () =>
        {
            wasLate = !isOver && s_delays == delays && s_wakingTime > s_time && !isDone();
            isOver = true;
        });
        while (!isDone() && !isOver)
            RunNext();
        isOver = true;
        return !wasLate && isDone();
    }

    /// <summary>It has a place among the timers, but needs none of its own.</summary>
    public static void Sleep(int milliseconds)
    {
        Running.Started?.CheckInterruption();
        if (milliseconds == Timeout.Infinite)
            Hang();
        (double Due, int Order) end = (s_time + milliseconds, s_timersMade++);
        double waking = s_wakingTime;
        if (s_time <= waking && milliseconds > 0)
            s_oversleeps = 0;
        else if (s_time > waking && ++s_oversleeps > MostOversleeps)
            throw LacksThread();
        s_wakingTime = Math.Min(waking, end.Due);
        bool givesWay = Running.GivesWay();
        bool beginsWork = givesWay && Running.LetsWorkBegin();
        if (!beginsWork && Ready.Count > 0)
            s_delays++;
        if (givesWay)
        {
            while ((beginsWork && Ready.Count > 0) || HasTimerBefore(end))
                RunApart(beginsWork && Ready.TryDequeue(out Action work) ? work : NextTimer(0));
        }
        s_wakingTime = waking;
        Clock.Skip(Math.Max(end.Due - s_time, 0));
        (s_time, s_pollingSince) = (Math.Max(end.Due, s_time), null);
    }

    private static bool HasTimerBefore((double Due, int Order) end) =>
        s_timers is not null
        && s_timers.TryPeek(out _, out var next)
        && (next.Due < end.Due || (next.Due == end.Due && next.Order < end.Order));

    private static void Hang()
    {
        while (true)
            RunNext();
    }

    private static void RunNext() => RunApart(Ready.TryDequeue(out Action work) ? work : NextTimer(0));

    /// <summary>A wait with the arguments that .NET's waits take.</summary>
    public static bool Wait(Func<bool> isDone, int millisecondsTimeout, CancellationToken token = default)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, -1);
        token.ThrowIfCancellationRequested();
        bool isInTime =
            isDone()
            || (millisecondsTimeout != 0 && RunUntil(() => isDone() || token.IsCancelled, millisecondsTimeout));
        token.ThrowIfCancellationRequested();
        return isInTime;
    }

    /// <summary>
    /// Lets things happen while the program only asks. It may be doing real work in between, so the clock does not
    /// skip: a timer fires when its time has really passed.
    /// </summary>
    public static void Poll(bool runsWork)
    {
        if (++s_polls % PollsOfAWait != 0 || !Running.GivesWay())
            return;
        if (runsWork && Ready.Count > 0)
            RunNext();
        else if (
            s_timers is not null
            && s_timers.TryPeek(out _, out var next)
            && Engine.Now() - (s_pollingSince ??= Engine.Now()) is var passed
            && passed >= next.Due - s_time
        )
            RunApart(NextTimer(next.Due - s_time));
    }

    private static Action NextTimer(double passed)
    {
        if (!Timers.TryDequeue(out Action work, out var time))
            throw LacksThread();
        Clock.Skip(Math.Max(time.Due - s_time - passed, 0));
        (s_time, s_pollingSince) = (Math.Max(time.Due, s_time), null);
        return work;
    }

    private static Exception LacksThread() =>
        Engine.Lacks("a second thread: the program waits for something that only code waiting for it can do");

    /// <summary>On a thread of the pool, which has none of this one's contexts.</summary>
    public static void RunApart(Action work)
    {
        ExecutionContext flowing = ExecutionContext.Current;
        SynchronizationContext context = SynchronizationContext.Current;
        Thread started = Running.Started;
        var (id, locks, sleeps) = (Running.Id, Running.Locks, Running.Sleeps);
        (ExecutionContext.Current, SynchronizationContext.Current, Running.Started) = (null, null, null);
        (Running.Id, Running.Locks, Running.Sleeps) = (4 + 2 * s_depth++, 0, 0);
        Run(work);
        s_depth--;
        (ExecutionContext.Current, SynchronizationContext.Current, Running.Started) = (flowing, context, started);
        (Running.Id, Running.Locks, Running.Sleeps) = (id, locks, sleeps);
    }

    /// <summary>As on another thread, an exception ends the process, whatever handlers the waiting code has.</summary>
    public static void Run(Action work)
    {
        try
        {
            work();
        }
        catch (Exception failure)
        {
            Ending.Crash(failure);
        }
    }
}
