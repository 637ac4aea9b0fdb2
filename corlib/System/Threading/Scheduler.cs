namespace System.Threading;

/// <summary>
/// Stands for the thread pool. Work runs in the order it was posted, whenever the program waits. When none is left,
/// the clock skips to the next timer.
/// </summary>
internal static class Scheduler
{
    /// <summary>A program that asks this often whether something has happened is waiting for it.</summary>
    private const int PollsOfAWait = 256;

    private static readonly Queue<Action> Ready = Engine.Uncounted<Queue<Action>>();
    private static PriorityQueue<Action, (double Due, int Order)> s_timers;
    private static PriorityQueue<Action, (double Due, int Order)> Timers => s_timers ??= new();
    private static int s_timersMade;
    private static int s_polls;

    /// <summary>The host's time when polling began to wait for the next timer.</summary>
    private static double? s_pollingSince;

    /// <summary>Moves only when a timer fires, so that timers fire in the same order in every run.</summary>
    private static double s_time;

    public static bool IsInWork { get; private set; }

    public static void Post(Action work) => Ready.Enqueue(ExecutionContext.Flowing(work));

    public static void PostAfter(double milliseconds, Action work)
    {
        if (milliseconds != Timeout.Infinite)
            Timers.Enqueue(work, (s_time + milliseconds, s_timersMade++));
    }

    public static bool RunUntil(Func<bool> isDone, double timeout = Timeout.Infinite)
    {
        bool hasTimedOut = false;
        PostAfter(timeout, () => hasTimedOut = true);
        while (!isDone() && !hasTimedOut)
            RunNext();
        return isDone();
    }

    /// <summary>It has a place among the timers, but needs none of its own.</summary>
    public static void Sleep(int milliseconds)
    {
        if (milliseconds == Timeout.Infinite)
            Hang();
        (double Due, int Order) end = (s_time + milliseconds, s_timersMade++);
        while (
            Ready.Count > 0
            || (
                s_timers is not null
                && s_timers.TryPeek(out _, out var next)
                && (next.Due < end.Due || (next.Due == end.Due && next.Order < end.Order))
            )
        )
            RunNext();
        Clock.Skip(Math.Max(end.Due - s_time, 0));
        (s_time, s_pollingSince) = (Math.Max(end.Due, s_time), null);
    }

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
        if (!isDone() && millisecondsTimeout != 0)
            RunUntil(() => isDone() || token.IsCancelled, millisecondsTimeout);
        token.ThrowIfCancellationRequested();
        return isDone();
    }

    /// <summary>
    /// Lets things happen while the program only asks. It may be doing real work in between, so the clock does not
    /// skip: a timer fires when its time has really passed.
    /// </summary>
    public static void Poll(bool runsWork)
    {
        if (++s_polls % PollsOfAWait != 0)
            return;
        if (runsWork && Ready.TryDequeue(out Action work))
            RunApart(work);
        else if (
            Timers.TryPeek(out _, out var next)
            && Engine.Now() - (s_pollingSince ??= Engine.Now()) is var passed
            && passed >= next.Due - s_time
        )
            RunApart(NextTimer(next.Due - s_time));
    }

    private static Action NextTimer(double passed)
    {
        if (!Timers.TryDequeue(out Action work, out var time))
            throw Engine.Lacks("a second thread: the program waits for something that only code waiting for it can do");
        Clock.Skip(time.Due - s_time - passed);
        (s_time, s_pollingSince) = (time.Due, null);
        return work;
    }

    /// <summary>As on another thread, which has none of this one's contexts.</summary>
    public static void RunApart(Action work)
    {
        var saved = (ExecutionContext.Current, SynchronizationContext.Current, IsInWork);
        (ExecutionContext.Current, SynchronizationContext.Current, IsInWork) = (null, null, true);
        Run(work);
        (ExecutionContext.Current, SynchronizationContext.Current, IsInWork) = saved;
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
            Engine.Write(toError: true, $"Unhandled exception. {failure}\n");
            Environment.Exit(134);
        }
    }
}
