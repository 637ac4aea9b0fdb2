namespace System.Threading.Tasks;

public abstract class TaskScheduler
{
    private static int s_made;

    public static TaskScheduler Default => field ??= new ThreadPoolTaskScheduler();
    public static TaskScheduler Current => Running.Scheduler ?? Default;
    public int Id { get; } = ++s_made;
    public virtual int MaximumConcurrencyLevel => int.MaxValue;

    public static TaskScheduler FromCurrentSynchronizationContext() =>
        new SynchronizationContextTaskScheduler(
            SynchronizationContext.Current
                ?? throw new InvalidOperationException(
                    "The current SynchronizationContext may not be used as a TaskScheduler."
                )
        );

    protected internal abstract void QueueTask(Task task);
    protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued);
    protected abstract IEnumerable<Task> GetScheduledTasks();

    protected internal virtual bool TryDequeue(Task task) => false;

    internal bool TryInline(Task task) => TryExecuteTaskInline(task, false);

    protected bool TryExecuteTask(Task task)
    {
        TaskScheduler outer = Running.Scheduler;
        Running.Scheduler = this is ThreadPoolTaskScheduler ? null : this;
        bool hasRun = task.TryExecute();
        Running.Scheduler = outer;
        return hasRun;
    }

    private class ThreadPoolTaskScheduler : TaskScheduler
    {
        protected internal override void QueueTask(Task task) => Scheduler.Post(() => TryExecuteTask(task));

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) => TryExecuteTask(task);

        protected override IEnumerable<Task> GetScheduledTasks() => null;
    }

    private sealed class SynchronizationContextTaskScheduler(SynchronizationContext context) : TaskScheduler
    {
        public override int MaximumConcurrencyLevel => 1;

        protected internal override void QueueTask(Task task) => context.Post(_ => TryExecuteTask(task), null);

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) => false;

        protected override IEnumerable<Task> GetScheduledTasks() => null;
    }

    /// <summary>Only a finaliser raises it, and none ever runs.</summary>
    public static event EventHandler<UnobservedTaskExceptionEventArgs> UnobservedTaskException
    {
        add { }
        remove { }
    }
}

public class UnobservedTaskExceptionEventArgs(AggregateException exception) : EventArgs
{
    public AggregateException Exception => exception;
    public bool Observed { get; private set; }

    public void SetObserved() => Observed = true;
}
