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

public class TaskCanceledException : OperationCanceledException
{
    public TaskCanceledException()
        : this(null, null, default) { }

    public TaskCanceledException(string message)
        : this(message, null, default) { }

    public TaskCanceledException(string message, Exception innerException)
        : this(message, innerException, default) { }

    public TaskCanceledException(Task task)
        : this(null, null, (task?.Failures?[0] as OperationCanceledException)?.CancellationToken ?? default) { }

    public TaskCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message ?? "A task was canceled.", innerException, token) { }
}

public partial class Task : IAsyncResult, IDisposable
{
    /// <summary>Past this many continuations inside one another, the next is posted, to spare the stack.</summary>
    private const int MostNested = 100;
    private static int s_nested;
    private static Task s_executing;
    private static Dictionary<Task, int> s_ids;
    private List<Action> _continuations;

    /// <summary>For a cancelled task, the one exception that awaiting it throws.</summary>
    internal Exception[] Failures;

    /// <summary>Continuations are posted, and never run by whoever completes it.</summary>
    internal bool Defers;

    /// <summary>Its own work, until that begins.</summary>
    private Action _work;
    private TaskStatus _status = TaskStatus.WaitingForActivation;

    internal Task() { }

    public Task(Action action)
        : this(action, default(CancellationToken)) { }

    public Task(Action<object> action, object state)
        : this(() => action(state)) => AsyncState = state;

    public Task(Action<object> action, object state, TaskCreationOptions creationOptions)
        : this(action, state) { }

    public Task(
        Action<object> action,
        object state,
        CancellationToken cancellationToken,
        TaskCreationOptions creationOptions
    )
        : this(() => action(state), cancellationToken) => AsyncState = state;

    public Task(Action action, TaskCreationOptions creationOptions)
        : this(action) { }

    public Task(Action action, CancellationToken cancellationToken)
    {
        Check.NotNull(action);
        Hold(action, cancellationToken);
    }

    private protected void Hold(Action work, CancellationToken token)
    {
        _status = TaskStatus.Created;
        _work = ExecutionContext.Flowing(() =>
        {
            try
            {
                token.ThrowIfCancellationRequested();
                work();
            }
            catch (OperationCanceledException cancelled)
                when (cancelled.CancellationToken == token && token.IsCancelled)
            {
                TryCancel(token);
            }
            catch (Exception failure)
            {
                TryFail(failure);
            }
            TrySucceed();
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
        Task outer = Interlocked.Exchange(ref s_executing, this);
        work();
        s_executing = outer;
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
    public AggregateException Exception => _status == TaskStatus.Faulted ? field ??= new(Failures) : null;
    public int Id => (s_ids ??= []).TryAdd(this, s_ids.Count + 1) ? s_ids.Count : s_ids[this];
    public static int? CurrentId => s_executing?.Id;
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
        TryEnd(TaskStatus.Canceled, [new TaskCanceledException(null, null, token)]);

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

    public bool Wait(TimeSpan timeout) => Wait((int)timeout.TotalMilliseconds);

    public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default);

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
        Block(millisecondsTimeout, cancellationToken)
        && (
            IsCompletedSuccessfully
                ? true
                : throw new AggregateException(IsCanceled ? [new TaskCanceledException()] : Failures)
        );

    public TaskAwaiter GetAwaiter() => new(this);

    public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, continueOnCapturedContext);

    public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) => new(this, options);

    internal static Func<NoItem> Returning(Action action)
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
        var next = new Task<TNext> { AsyncState = state };
        CancellationTokenRegistration registration = token.Register(() => next.TryCancel(token));
        scheduler ??= TaskScheduler.Running;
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

public partial class Task<TResult> : Task
{
    private TResult _result;

    internal Task() { }

    public Task(Func<TResult> function)
        : this(function, default(CancellationToken)) { }

    public Task(Func<object, TResult> function, object state)
        : this(() => function(state)) => AsyncState = state;

    public Task(Func<TResult> function, CancellationToken cancellationToken)
    {
        Check.NotNull(function);
        Hold(() => _result = function(), cancellationToken);
    }

    public TResult Result
    {
        get
        {
            Wait();
            return _result;
        }
    }

    internal bool TrySucceed(TResult result)
    {
        if (!HasEnded)
            _result = result;
        return TrySucceed();
    }

    [Diagnostics.StackTraceHidden]
    internal TResult Await()
    {
        base.Await();
        return _result;
    }

    internal Task<TResult> Schedule(
        Func<TResult> work,
        CancellationToken token,
        TaskScheduler scheduler = null,
        bool isInline = false
    )
    {
        Hold(() => _result = work(), token);
        if (isInline && (scheduler is null || scheduler == TaskScheduler.Default))
            TryExecute();
        else
            Enqueue(scheduler);
        return this;
    }

    public new async Task<TResult> WaitAsync(TimeSpan timeout)
    {
        await base.WaitAsync(timeout);
        return _result;
    }

    public new async Task<TResult> WaitAsync(CancellationToken cancellationToken)
    {
        await base.WaitAsync(cancellationToken);
        return _result;
    }

    public new TaskAwaiter<TResult> GetAwaiter() => new(this);

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, continueOnCapturedContext);

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options) => new(this, options);
}
