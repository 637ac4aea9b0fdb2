namespace System.Threading;

/// <summary>One wait of one thread. It has no condition if it is only a sleep.</summary>
internal sealed class Waiting(Func<bool> isDone)
{
    /// <summary>Those of suspended threads that have a condition, the earliest first.</summary>
    private static readonly List<Waiting> Watched = Engine.Uncounted<List<Waiting>>();

    private readonly int _threadId = Running.Id;
    private int _fiber;

    /// <summary>Its time has passed, or its thread has been interrupted.</summary>
    public bool IsOver { get; private set; }
    public bool WasLate { get; set; }
    public bool IsDone => isDone is not null && isDone();

    /// <summary>For another thread to ask. A condition may depend on whose it is.</summary>
    public bool HasEnded
    {
        get
        {
            int asking = Running.Id;
            Running.Id = _threadId;
            bool hasEnded = IsOver || IsDone;
            Running.Id = asking;
            return hasEnded;
        }
    }

    [Uncounted, MethodImpl(NoInlining)]
    public static Waiting ForNextTurn() => new(() => true);

    /// <summary>Sets this thread aside until the wait may have ended. False if it cannot be.</summary>
    public bool TrySuspend()
    {
        _fiber = Fibers.Current;
        if (_fiber == 0)
            return false;
        if (isDone is not null)
            Watch();
        var own = new ThreadContext();
        Fibers.Suspend();
        own.Restore();
        return true;
    }

    [Uncounted, MethodImpl(NoInlining)]
    private void Watch() => Watched.Add(this);

    [Uncounted, MethodImpl(NoInlining)]
    public void End()
    {
        IsOver = true;
        if (_fiber != 0)
            Scheduler.Post(Resume);
    }

    /// <summary>Lets the first suspended thread whose condition holds go on, if there is one.</summary>
    public static bool TryResumeAny()
    {
        for (int i = 0; i < Watched.Count; i++)
        {
            if (!Watched[i].HasEnded)
                continue;
            Watched[i].Resume();
            return true;
        }
        return false;
    }

    private void Resume()
    {
        if (Interlocked.Exchange(ref _fiber, 0) is not (> 0 and var fiber))
            return;
        if (isDone is not null)
            Watched.Remove(this);
        var own = new ThreadContext();
        Fibers.Resume(fiber);
        own.Restore();
    }
}
