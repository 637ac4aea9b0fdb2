using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks;

public enum TaskStatus
{
    Created,
    WaitingForActivation,
    WaitingToRun,
    Running,
    WaitingForChildrenToComplete,
    RanToCompletion,
    Canceled,
    Faulted,
}

public partial class Task : IAsyncResult, IDisposable
{
    /// <summary>Past this many continuations inside one another, the next is posted, to spare the stack.</summary>
    private const int MostNested = 100;
    private static int s_nested;

    private List<Action> _continuations;

    /// <summary>For a cancelled task, the one exception that awaiting it throws.</summary>
    internal Exception[] Failures;

    /// <summary>Continuations are posted, and never run by whoever completes it.</summary>
    internal bool Defers;

    /// <summary>Its own work, until that begins.</summary>
    private Action _work;
    private TaskStatus _status = TaskStatus.WaitingForActivation;

    /// <summary>Apart, so that a plain task has .NET's size.</summary>
    private Rarities _rarities;

    private sealed class Rarities
    {
        public AggregateException Exception;
        public List<Task> Children;
        public TaskCreationOptions Options;
        public int Id;
    }

    private static int s_ids;

    internal Task() { }

    private Rarities Rare => _rarities ??= new();
    public int Id => Rare.Id == 0 ? Rare.Id = ++s_ids : Rare.Id;
    public static int? CurrentId => Running.Task?.Id;
    public TaskCreationOptions CreationOptions
    {
        get => _rarities?.Options ?? default;
        internal init
        {
            if (value != default)
                Rare.Options = value;
            if ((value & TaskCreationOptions.AttachedToParent) != 0 && Running.Task is { DeniesChildren: false } parent)
                (parent.Rare.Children ??= []).Add(this);
        }
    }

    private bool DeniesChildren { get; init; }

    public Task(Action action)
        : this(action, default(CancellationToken), default) { }

    public Task(Action<object> action, object state)
        : this(action, state, default, default) { }

    public Task(Action<object> action, object state, TaskCreationOptions creationOptions)
        : this(action, state, default, creationOptions) { }

    public Task(Action<object> action, object state, CancellationToken cancellationToken)
        : this(action, state, cancellationToken, default) { }

    public Task(
        Action<object> action,
        object state,
        CancellationToken cancellationToken,
        TaskCreationOptions creationOptions
    )
        : this(() => action(state), cancellationToken, creationOptions) => AsyncState = state;

    public Task(Action action, TaskCreationOptions creationOptions)
        : this(action, default(CancellationToken), creationOptions) { }

    public Task(Action action, CancellationToken cancellationToken)
        : this(action, cancellationToken, default) { }

    public Task(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
    {
        Check.NotNull(action);
        CreationOptions = creationOptions;
        HoldUnlessCancelled(action, cancellationToken);
    }

    private protected void HoldUnlessCancelled(Action work, CancellationToken token)
    {
        if (token.IsCancelled)
            TryCancel(token);
        else
            Hold(work, token);
    }

    private protected void Hold(Action work, CancellationToken token)
    {
        _status = TaskStatus.Created;
        _work = ExecutionContext.Flowing(() =>
        {
            if (token.IsCancelled)
                TryCancel(token);
            else
                Perform(work, token);
        });
    }

    private void Perform(Action work, CancellationToken token)
    {
        Task outer = Running.Task;
        Exception thrown = null;
        Running.Task = this;
        try
        {
            work();
        }
        catch (Exception failure)
        {
            thrown = failure;
        }
        finally
        {
            Running.Task = outer;
        }
        if (_rarities?.Children is { } children)
            EndAfter(children, thrown);
        else if (thrown is null)
            TrySucceed();
        else if (
            thrown is OperationCanceledException cancelled
            && cancelled.CancellationToken == token
            && token.IsCancelled
        )
            Abandon(thrown);
        else
            TryFail(thrown);
    }

    private void EndAfter(List<Task> children, Exception thrown)
    {
        _status = TaskStatus.WaitingForChildrenToComplete;
        WhenAll(children)
            .WhenDone(() =>
            {
                List<Exception> failures = [thrown, .. children.ConvertAll(child => child.Exception)];
                failures.RemoveAll(failure => failure is null);
                _ = failures.Count == 0 ? TrySucceed() : TryFail([.. failures]);
            });
    }

    /// <summary>Null stands for the thread pool.</summary>
    private protected void Enqueue(TaskScheduler scheduler)
    {
        _status = TaskStatus.WaitingToRun;
        (scheduler ?? TaskScheduler.Default).QueueTask(this);
    }

    internal bool TryExecute()
    {
        if (Interlocked.Exchange(ref _work, null) is not { } work)
            return false;
        _status = TaskStatus.Running;

        work();

        return true;
    }

    private void CheckUnstarted(string method)
    {
        if (_status != TaskStatus.Created)
            throw new InvalidOperationException(
                $"{method} may not be called on a {(HasEnded ? "task that has completed" : _status == TaskStatus.WaitingForActivation ? "promise-style task" : "task that was already started")}."
            );
    }

    public void Start() => Start(TaskScheduler.Current);

    public void Start(TaskScheduler scheduler)
    {
        CheckUnstarted(nameof(Start));
        Enqueue(scheduler);
    }

    public void RunSynchronously(TaskScheduler scheduler)
    {
        CheckUnstarted(nameof(RunSynchronously));
        if (!scheduler.TryInline(this))
            Enqueue(scheduler);
        Await(throws: false);
    }

    public void RunSynchronously() => RunSynchronously(TaskScheduler.Current);

    /// <summary>A program may ask in a loop until it changes, so asking lets other work run.</summary>
    public TaskStatus Status
    {
        get
        {
            if (!HasEnded)
                Scheduler.Poll(runsWork: true);
            return _status;
        }
    }

    internal bool HasEnded => _status >= TaskStatus.RanToCompletion;
    public bool IsCompleted => Status >= TaskStatus.RanToCompletion;
    public bool IsCompletedSuccessfully => Status == TaskStatus.RanToCompletion;
    public bool IsCanceled => Status == TaskStatus.Canceled;
    public bool IsFaulted => Status == TaskStatus.Faulted;
    public AggregateException Exception => _status == TaskStatus.Faulted ? Rare.Exception ??= new(Failures) : null;

    public object AsyncState { get; internal set; }

    WaitHandle IAsyncResult.AsyncWaitHandle
    {
        get
        {
            var ended = new ManualResetEvent(false);
            WhenDone(() => ended.Set());
            return ended;
        }
    }

    bool IAsyncResult.CompletedSynchronously => false;

    public void Dispose() { }

    internal bool TrySucceed() => TryEnd(TaskStatus.RanToCompletion, null);

    internal bool TryFail(params Exception[] failures) => TryEnd(TaskStatus.Faulted, failures);

    internal bool TryCancel(CancellationToken token) =>
        TryEnd(TaskStatus.Canceled, [new TaskCanceledException(null, null, token) { Task = this }]);

    /// <summary>Ends as an async method that threw.</summary>
    internal void Abandon(Exception failure) =>
        TryEnd(failure is OperationCanceledException ? TaskStatus.Canceled : TaskStatus.Faulted, [failure]);

    internal bool TryEndAs(Task other) => TryEnd(other._status, other.Failures);

    private bool TryEnd(TaskStatus status, Exception[] failures)
    {
        if (HasEnded)
            return false;
        (_status, Failures) = (status, failures);
        if (_continuations is null)
            return true;
        foreach (Action continuation in _continuations)
        {
            if (Defers || s_nested == MostNested)
            {
                Scheduler.Post(continuation);
                continue;
            }
            s_nested++;
            Scheduler.Run(continuation);
            s_nested--;
        }
        _continuations = null;
        return true;
    }

    internal void WhenDone(Action continuation)
    {
        if (HasEnded)
            continuation();
        else
            (_continuations ??= []).Add(continuation);
    }

    private bool Block(int timeout, CancellationToken token) => HasEnded || WaitFor(timeout, token);

    private bool WaitFor(int timeout, CancellationToken token) => Scheduler.Wait(() => HasEnded, timeout, token);

    [Diagnostics.StackTraceHidden]
    internal void Await(bool throws = true)
    {
        Block(Timeout.Infinite, default);
        if (Failures is not null && throws)
            ExceptionDispatchInfo.Throw(Failures[0]);
    }

    public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);

    public void Wait() => Wait(Timeout.Infinite);

    public bool Wait(TimeSpan timeout) => Wait(timeout, default);

    public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
        Wait((int)timeout.TotalMilliseconds, cancellationToken);

    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
        Block(
            millisecondsTimeout >= -1
                ? millisecondsTimeout
                : throw new ArgumentOutOfRangeException(nameof(millisecondsTimeout)),
            cancellationToken
        )
        && (
            IsCompletedSuccessfully
                ? true
                : throw new AggregateException(IsCanceled ? [new TaskCanceledException(this)] : Failures)
        );

    public TaskAwaiter GetAwaiter() => new(this);

    public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, continueOnCapturedContext);

    public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) => new(this, options);

    internal static Func<VoidTaskResult> Returning(Action action)
    {
        Check.NotNull(action);
        return () =>
        {
            action();
            return default;
        };
    }

    private protected Task<TNext> Continue<TNext>(
        Func<TNext> work,
        object state,
        CancellationToken token,
        TaskContinuationOptions options,
        TaskScheduler scheduler
    )
    {
        var next = new Task<TNext>
        {
            AsyncState = state,
            CreationOptions = (TaskCreationOptions)(options & TaskContinuationOptions.AttachedToParent),
        };
        CancellationTokenRegistration registration = token.Register(() => next.TryCancel(token));
        scheduler ??= Running.Scheduler;
        WhenDone(
            ExecutionContext.Flowing(() =>
            {
                registration.Dispose();
                TaskContinuationOptions barring = _status switch
                {
                    TaskStatus.Faulted => TaskContinuationOptions.NotOnFaulted,
                    TaskStatus.Canceled => TaskContinuationOptions.NotOnCanceled,
                    _ => TaskContinuationOptions.NotOnRanToCompletion,
                };
                if ((options & barring) != 0 || next.HasEnded)
                    next.TryCancel(token);
                else
                    next.Schedule(
                        work,
                        token,
                        scheduler,
                        (options & TaskContinuationOptions.ExecuteSynchronously) != 0
                    );
            })
        );
        return next;
    }
}
