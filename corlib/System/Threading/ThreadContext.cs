using System.Threading.Tasks;

namespace System.Threading;

/// <summary>What the library keeps in static fields for the running thread, as it is when this is constructed.</summary>
internal readonly struct ThreadContext()
{
    private readonly ExecutionContext _flowing = ExecutionContext.Current;
    private readonly SynchronizationContext _context = SynchronizationContext.Current;
    private readonly Thread _started = Running.Started;
    private readonly Task _task = Running.Task;
    private readonly TaskScheduler _scheduler = Running.Scheduler;
    private readonly int _id = Running.Id,
        _locks = Running.Locks,
        _sleeps = Running.Sleeps;

    /// <summary>For a thread that begins.</summary>
    public static void Clear(int id)
    {
        (ExecutionContext.Current, SynchronizationContext.Current, Running.Started) = (null, null, null);
        (Running.Task, Running.Scheduler, Running.Id, Running.Locks, Running.Sleeps) = (null, null, id, 0, 0);
    }

    public void Restore()
    {
        (ExecutionContext.Current, SynchronizationContext.Current, Running.Started) = (_flowing, _context, _started);
        (Running.Task, Running.Scheduler) = (_task, _scheduler);
        (Running.Id, Running.Locks, Running.Sleeps) = (_id, _locks, _sleeps);
    }
}
