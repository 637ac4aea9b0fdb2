using System.Linq;

namespace System.Threading.Tasks;

public partial class Task
{
    public static Task CompletedTask => FromResult(default(VoidTaskResult));

    /// <summary>.NET shares the tasks of some small results, so that they cost nothing.</summary>
    private static class Shared<T>
    {
        public static readonly Task<T>[] Tasks = Scratch.Array<Task<T>>(10);
    }

    public static Task<TResult> FromResult<TResult>(TResult result)
    {
        int slot =
            result is null || typeof(TResult) == typeof(VoidTaskResult) ? 0
            : typeof(TResult) == typeof(int) ? (int)(object)result + 1
            : typeof(TResult) == typeof(bool) ? ((bool)(object)result ? 1 : 0)
            : -1;
        Task<TResult> task =
            (uint)slot < 10 ? Shared<TResult>.Tasks[slot] ??= Engine.Uncounted<Task<TResult>>() : new();
        task.TrySucceed(result);
        return task;
    }

    public static Task FromException(Exception exception) => FromException<VoidTaskResult>(exception);

    public static Task<TResult> FromException<TResult>(Exception exception)
    {
        Check.NotNull(exception);
        var task = new Task<TResult>();
        task.TryFail(exception);
        return task;
    }

    public static Task FromCanceled(CancellationToken cancellationToken) =>
        FromCanceled<VoidTaskResult>(cancellationToken);

    public static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken)
    {
        if (!cancellationToken.IsCancelled)
            throw new ArgumentOutOfRangeException(nameof(cancellationToken));
        var task = new Task<TResult>();
        task.TryCancel(cancellationToken);
        return task;
    }

    public static TaskFactory Factory => field ??= Engine.Uncounted<TaskFactory>();

    public static YieldAwaitable Yield() => default;

    public static Task Delay(int millisecondsDelay) => Delay(millisecondsDelay, default);

    public static Task Delay(TimeSpan delay) => Delay(delay, default(CancellationToken));

    public static Task Delay(TimeSpan delay, CancellationToken cancellationToken) =>
        (long)delay.TotalMilliseconds is >= -1 and < uint.MaxValue and var milliseconds
            ? Pause(milliseconds, cancellationToken)
            : throw new ArgumentOutOfRangeException(
                nameof(delay),
                "The value needs to translate in milliseconds to -1 (signifying an infinite timeout), 0, or a positive integer less than or equal to the maximum allowed timer duration."
            );

    public static Task Delay(TimeSpan delay, TimeProvider timeProvider) => Delay(delay, timeProvider, default);

    public static Task Delay(TimeSpan delay, TimeProvider timeProvider, CancellationToken cancellationToken)
    {
        Check.NotNull(timeProvider);
        Task task = Pause(delay == default ? 0 : Timeout.Infinite, cancellationToken);
        if (!task.HasEnded)
            task.WhenDone(
                timeProvider.CreateTimer(_ => task.TrySucceed(), null, delay, Timeout.InfiniteTimeSpan).Dispose
            );
        return task;
    }

    public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken)
    {
        if (millisecondsDelay < -1)
            throw new ArgumentOutOfRangeException(
                nameof(millisecondsDelay),
                "The value needs to be either -1 (signifying an infinite timeout), 0 or a positive integer."
            );
        return Pause(millisecondsDelay, cancellationToken);
    }

    private sealed class DelayPromise : Task;

    private static Task Pause(long millisecondsDelay, CancellationToken cancellationToken)
    {
        Task task = new DelayPromise();
        CancellationTokenRegistration registration = cancellationToken.Register(() =>
        {
            task.Defers = true;
            task.TryCancel(cancellationToken);
        });
        task.WhenDone(registration.Dispose);
        if (millisecondsDelay == 0)
            task.TrySucceed();
        else
            Scheduler.PostAfter(millisecondsDelay, () => task.TrySucceed());
        return task;
    }

    public static Task Run(Action action) => Run(action, default);

    public static Task Run(Action action, CancellationToken cancellationToken)
    {
        Check.NotNull(action);
        var task = new Task { DeniesChildren = true };
        task.Hold(action, cancellationToken);
        task.Enqueue(null);
        return task;
    }

    public static Task<TResult> Run<TResult>(Func<TResult> function) => Run(function, default);

    public static Task<TResult> Run<TResult>(Func<TResult> function, CancellationToken cancellationToken)
    {
        Check.NotNull(function);
        return new Task<TResult> { DeniesChildren = true }.Schedule(function, cancellationToken);
    }

    public static Task Run(Func<Task> function) => Run(function, default);

    public static Task Run(Func<Task> function, CancellationToken cancellationToken) =>
        TaskExtensions.Unwrap(Run<Task>(function, cancellationToken), _ => default(VoidTaskResult), isRun: true);

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function) => Run(function, default);

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken) =>
        TaskExtensions.Unwrap(Run<Task<TResult>>(function, cancellationToken), inner => inner.Result, isRun: true);

    private static Task<TResult> Gather<TResult>(Task[] tasks, Func<TResult> collect)
    {
        var all = new Task<TResult>();
        int left = tasks.Length + 1;
        foreach (Task task in tasks)
            (task ?? throw new ArgumentException("The tasks argument included a null value.", nameof(tasks))).WhenDone(
                Arrive
            );
        Arrive();
        return all;
        void Arrive()
        {
            if (--left > 0)
                return;
            foreach (Task task in tasks)
                if (!task.IsCompletedSuccessfully)
                {
                    all.FailAs(tasks);
                    return;
                }
            all.TrySucceed(collect());
        }
    }

    private void FailAs(Task[] tasks)
    {
        if (tasks.Where(task => task.IsFaulted).SelectMany(task => task.Failures).ToArray() is [_, ..] failures)
            TryFail(failures);
        else
            Abandon(tasks.First(task => task.IsCanceled).Failures[0]);
    }

    public static Task WhenAll(IEnumerable<Task> tasks) => Gather(tasks.ToArray(), () => default(VoidTaskResult));

    public static Task WhenAll(params Task[] tasks) => WhenAll(tasks.AsEnumerable());

    public static Task WhenAll(params ReadOnlySpan<Task> tasks) => WhenAll(tasks.ToArray());

    public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
    {
        Task<TResult>[] each = tasks.ToArray();
        return Gather(each, () => Array.ConvertAll(each, task => task.Result));
    }

    public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) => WhenAll(tasks.AsEnumerable());

    public static Task<TResult[]> WhenAll<TResult>(params ReadOnlySpan<Task<TResult>> tasks) =>
        WhenAll(tasks.ToArray());

    private static Task<TTask> First<TTask>(IEnumerable<TTask> tasks)
        where TTask : Task
    {
        var first = new Task<TTask>();
        foreach (TTask task in tasks.DefaultIfEmpty())
            (task ?? throw new ArgumentException("The tasks argument contains no tasks.", nameof(tasks))).WhenDone(() =>
                first.TrySucceed(task)
            );
        return first;
    }

    public static Task<Task> WhenAny(IEnumerable<Task> tasks) => First(tasks);

    public static Task<Task> WhenAny(params Task[] tasks) => First(tasks);

    public static Task<Task> WhenAny(params ReadOnlySpan<Task> tasks) => First(tasks.ToArray());

    public static Task<Task> WhenAny(Task task1, Task task2) => First([task1, task2]);

    public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => First(tasks);

    public static Task<Task<TResult>> WhenAny<TResult>(params Task<TResult>[] tasks) => First(tasks);

    public static Task<Task<TResult>> WhenAny<TResult>(params ReadOnlySpan<Task<TResult>> tasks) =>
        First(tasks.ToArray());

    public static Task<Task<TResult>> WhenAny<TResult>(Task<TResult> task1, Task<TResult> task2) =>
        First([task1, task2]);

    public static IAsyncEnumerable<Task> WhenEach(IEnumerable<Task> tasks) => Each(tasks);

    public static IAsyncEnumerable<Task> WhenEach(params Task[] tasks) => Each(tasks);

    public static IAsyncEnumerable<Task> WhenEach(params ReadOnlySpan<Task> tasks) => Each(tasks.ToArray());

    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(IEnumerable<Task<TResult>> tasks) => Each(tasks);

    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(params Task<TResult>[] tasks) => Each(tasks);

    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(params ReadOnlySpan<Task<TResult>> tasks) =>
        Each(tasks.ToArray());

    private static IAsyncEnumerable<TTask> Each<TTask>(IEnumerable<TTask> tasks)
        where TTask : Task
    {
        Check.NotNull(tasks);
        TTask[] all = [.. tasks];
        Task<TTask>[] places = Array.ConvertAll(all, _ => new Task<TTask> { Defers = true });
        int ended = 0;
        foreach (TTask task in all)
            task.WhenDone(() => places[ended++].TrySucceed(task));
        return Run(default);

        async IAsyncEnumerable<TTask> Run([EnumeratorCancellation] CancellationToken token)
        {
            foreach (Task<TTask> place in places)
                yield return await place.WaitAsync(token);
        }
    }
}
