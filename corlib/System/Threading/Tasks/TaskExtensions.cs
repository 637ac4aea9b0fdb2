namespace System.Threading.Tasks;

public static class TaskExtensions
{
    public static Task Unwrap(this Task<Task> task) => Unwrap(task, _ => default(VoidTaskResult), false);

    public static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task) =>
        Unwrap(task, inner => inner.Result, false);

    /// <summary>With `isRun`, the outer task stands for the start of an async method, which any cancellation cancels.</summary>
    internal static Task<TResult> Unwrap<TInner, TResult>(
        Task<TInner> outer,
        Func<TInner, TResult> resultOf,
        bool isRun
    )
        where TInner : Task
    {
        var whole = new Task<TResult>();
        outer.WhenDone(() =>
        {
            if (isRun && outer.Failures is [var failure])
                whole.Abandon(failure);
            else if (outer.Failures is not null)
                whole.TryEndAs(outer);
            else if (outer.Result is not { } inner)
                whole.TryCancel(default);
            else
                inner.WhenDone(() =>
                    _ = inner.Failures is null ? whole.TrySucceed(resultOf(inner)) : whole.TryEndAs(inner)
                );
        });
        return whole;
    }
}
