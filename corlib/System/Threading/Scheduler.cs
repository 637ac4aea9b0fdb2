namespace System.Threading;

/// <summary>
/// Stands for the thread pool. Work runs in the order it was posted, whenever the program waits. When none is left,
/// the clock skips to the next timer.
/// </summary>
internal static class Scheduler
{
    private static readonly Queue<Action> Ready = new();
    private static PriorityQueue<Action, (double Due, int Order)> Timers => field ??= new();
    private static int s_timersMade;

    /// <summary>Moves only by skipping, so that timers fire in the same order in every run.</summary>
    private static double s_time;

    public static void Post(Action work) => Ready.Enqueue(work);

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
            Run(Ready.TryDequeue(out Action work) ? work : NextTimer());
        return isDone();
    }

    private static Action NextTimer()
    {
        if (!Timers.TryDequeue(out Action work, out var time))
            throw Engine.Lacks("a second thread: the program waits for something that only code waiting for it can do");
        Clock.Skip(time.Due - s_time);
        s_time = time.Due;
        return work;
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
