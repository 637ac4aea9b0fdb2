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

    /// <summary>The ids of the pool's threads that have no work.</summary>
    private static readonly Stack<int> Idle = Engine.Uncounted<Stack<int>>();
    private static int s_poolSize;

    /// <summary>That of the thread right beneath the running one. Null if that only polls.</summary>
    private static Waiting s_beneath;
    private static bool s_hasJustResumed;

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

    public static bool RunUntil(Func<bool> isDone, double timeout = Timeout.Infinite)
    {
        Thread thread = Running.Started;
        thread?.CheckInterruption();
        Waiting wait = Begin(isDone, timeout);
        thread?.Waiting = wait;
        while (!wait.IsDone && !wait.IsOver)
        {
            if (!wait.TrySuspend())
                RunNext(wait);
        }
        wait.End();
        thread?.Waiting = null;
        thread?.CheckInterruption();
        return !wait.WasLate && wait.IsDone;
    }

    /// <summary>
    /// A thread that sleeps on top of this one goes on to its end, even past the timeout. That is still a timeout, unless
    /// some thread was held up only because they take turns.
    /// </summary>
    [Uncounted, MethodImpl(NoInlining)]
    private static Waiting Begin(Func<bool> isDone, double timeout)
    {
        int delays = s_delays;
        var wait = new Waiting(isDone);
        PostAfter(timeout, () =>
        {
            wait.WasLate = !wait.IsOver && s_delays == delays && s_wakingTime > s_time && !wait.HasEnded;
            wait.End();
        });
        return wait;
    }

    public static void Sleep(int milliseconds)
    {
        if (milliseconds == Timeout.Infinite || (Fibers.AreUsed && (Running.Id == 1 || Fibers.Current != 0)))
            RunUntil(null, milliseconds);
        else
            SleepBeneath(milliseconds);
    }

    /// <summary>
    /// For a thread that those on top of it may come to wait for, in vain. It has a place among the timers, but needs
    /// none of its own.
    /// </summary>
    private static void SleepBeneath(int milliseconds)
    {
        Running.Started?.CheckInterruption();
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

    private static void RunNext(Waiting wait)
    {
        Waiting outer = s_beneath;
        s_beneath = wait;
        if (!TryRunWork())
            RunApart(NextTimer(0));
        s_beneath = outer;
    }

    /// <summary>Suspended threads and new work go first by turns, so that neither starves.</summary>
    private static bool TryRunWork()
    {
        s_hasJustResumed = Fibers.AreUsed && !(s_hasJustResumed && Ready.Count > 0);
        if (s_hasJustResumed && Waiting.TryResumeAny())
            return true;
        if (!Ready.TryDequeue(out Action work))
            return false;
        RunApart(work);
        return true;
    }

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
        if (++s_polls % PollsOfAWait == 0)
            GiveWay(runsWork);
    }

    private static void GiveWay(bool runsWork)
    {
        if (!Fibers.AreUsed && !Running.GivesWay())
            return;
        Waiting beneath = s_beneath;
        s_beneath = null;
        bool hasWorked = (runsWork || Fibers.AreUsed) && TryRunWork();
        if (
            (!hasWorked || Fibers.AreUsed)
            && s_timers is not null
            && s_timers.TryPeek(out _, out var next)
            && Engine.Now() - (s_pollingSince ??= Engine.Now()) is var passed
            && passed >= next.Due - s_time
        )
            RunApart(NextTimer(next.Due - s_time));
        s_beneath = beneath;
        if (Fibers.Current != 0 && beneath is not { HasEnded: false })
            Waiting.ForNextTurn().TrySuspend();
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
        Engine.Lacks("another thread: all of them wait, or one waits for a thread beneath it that cannot be set aside");

    /// <summary>On a thread of the pool, which has none of this one's contexts.</summary>
    public static void RunApart(Action work)
    {
        var own = new ThreadContext();
        if (Fibers.AreUsed)
            Fibers.Start(work);
        else
            Serve(work);
        own.Restore();
    }

    private static void Serve(Action work)
    {
        int id = Idle.Count > 0 ? Idle.Pop() : 4 + 2 * s_poolSize++;
        ThreadContext.Clear(id);
        Run(work);
        Retire(id);
    }

    [Uncounted, MethodImpl(NoInlining)]
    private static void Retire(int id) => Idle.Push(id);

    /// <summary>As on another thread, an exception ends the process, whatever handlers the waiting code has.</summary>
    public static void Run(Action work)
    {
        try
        {
            work();
        }
        catch (Exception failure) when (Ending.Report(failure))
        {
            Ending.Abort($"Unhandled exception. {failure}");
        }
    }
}
