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

[Flags]
public enum TaskCreationOptions
{
    None = 0,
    LongRunning = 2,
    RunContinuationsAsynchronously = 64,
}

public class TaskCanceledException : OperationCanceledException
{
    public TaskCanceledException()
        : this(null, null, default) { }

    public TaskCanceledException(string message)
        : this(message, null, default) { }

    public TaskCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message ?? "A task was canceled.", innerException, token) { }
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

    /// <summary>What `Start` does, for a task that a program has constructed.</summary>
    private Action _start;

    /// <summary>A task is 64 bytes in .NET.</summary>
    private readonly object _padding;

    internal Task() { }

    public Task(Action action)
    {
        Check.NotNull(action);
        Hold(() =>
        {
            Task run = Run(action);
            run.WhenDone(() => TryEnd(run.Status, run.Failures));
        });
    }

    private protected void Hold(Action start) => (_start, Status) = (start, TaskStatus.Created);

    public void Start()
    {
        if (Status != TaskStatus.Created)
            throw new InvalidOperationException(
                $"Start may not be called on a {(IsCompleted ? "task that has completed" : _start is null ? "promise-style task" : "task that was already started")}."
            );
        Status = TaskStatus.WaitingToRun;
        _start();
    }

    public TaskStatus Status { get; private set; } = TaskStatus.WaitingForActivation;
    public bool IsCompleted => Status >= TaskStatus.RanToCompletion;
    public bool IsCompletedSuccessfully => Status == TaskStatus.RanToCompletion;
    public bool IsCanceled => Status == TaskStatus.Canceled;
    public bool IsFaulted => Status == TaskStatus.Faulted;
    public AggregateException Exception => IsFaulted ? field ??= new(Failures) : null;
    public object AsyncState => null;
    bool IAsyncResult.CompletedSynchronously => false;

    public void Dispose() { }

    internal bool TrySucceed() => TryEnd(TaskStatus.RanToCompletion, null);

    internal bool TryFail(params Exception[] failures) => TryEnd(TaskStatus.Faulted, failures);

    internal bool TryCancel(CancellationToken token) =>
        TryEnd(TaskStatus.Canceled, [new TaskCanceledException(null, null, token)]);

    /// <summary>Ends as an async method that threw.</summary>
    internal void Abandon(Exception failure) =>
        TryEnd(failure is OperationCanceledException ? TaskStatus.Canceled : TaskStatus.Faulted, [failure]);

    private bool TryEnd(TaskStatus status, Exception[] failures)
    {
        if (IsCompleted)
            return false;
        (Status, Failures) = (status, failures);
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
        if (IsCompleted)
            continuation();
        else
            (_continuations ??= []).Add(continuation);
    }

    private bool Block(double timeout) => IsCompleted || Scheduler.RunUntil(HasEnded, timeout);

    private bool HasEnded() => IsCompleted;

    [Diagnostics.StackTraceHidden]
    internal void Await()
    {
        Block(Timeout.Infinite);
        if (Failures is not null)
            ExceptionDispatchInfo.Throw(Failures[0]);
    }

    public void Wait() => Wait(Timeout.Infinite);

    public bool Wait(TimeSpan timeout) => Wait((int)timeout.TotalMilliseconds);

    public bool Wait(int millisecondsTimeout) =>
        Block(millisecondsTimeout)
        && (
            IsCompletedSuccessfully
                ? true
                : throw new AggregateException(IsCanceled ? [new TaskCanceledException()] : Failures)
        );

    public TaskAwaiter GetAwaiter() => new(this);

    public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) => new(this);

    public Task ContinueWith(Action<Task> continuationAction) =>
        ContinueWith(done =>
        {
            continuationAction(done);
            return default(NoItem);
        });

    public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction)
    {
        var next = new Task<TResult>();
        WhenDone(() => next.Schedule(() => continuationFunction(this), default));
        return next;
    }
}

public class Task<TResult> : Task
{
    private TResult _result;

    internal Task() { }

    public Task(Func<TResult> function)
    {
        Check.NotNull(function);
        Hold(() => Schedule(function, default));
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
        if (!IsCompleted)
            _result = result;
        return TrySucceed();
    }

    [Diagnostics.StackTraceHidden]
    internal new TResult Await()
    {
        base.Await();
        return _result;
    }

    internal Task<TResult> Schedule(Func<TResult> work, CancellationToken token)
    {
        Scheduler.Post(() =>
        {
            try
            {
                token.ThrowIfCancellationRequested();
                _result = work();
            }
            catch (OperationCanceledException cancelled)
                when (cancelled.CancellationToken == token && token.IsCancellationRequested)
            {
                TryCancel(token);
            }
            catch (Exception failure)
            {
                TryFail(failure);
            }
            TrySucceed();
        });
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

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) => new(this);

    public Task ContinueWith(Action<Task<TResult>> continuationAction) =>
        base.ContinueWith(_ => continuationAction(this));

    public Task<TNewResult> ContinueWith<TNewResult>(Func<Task<TResult>, TNewResult> continuationFunction) =>
        base.ContinueWith(_ => continuationFunction(this));
}
