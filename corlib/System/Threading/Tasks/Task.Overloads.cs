// expand: ,~More~more= Token=default Options=default Chosen=null
// expand: More~more=CancellationToken~cancellationToken Token=cancellationToken Options=default Chosen=null
// expand: More~more=Flags~options Token=default Options=options Chosen=null
// expand: More~more=TaskScheduler~scheduler Token=default Options=default Chosen=scheduler ONLY_CONTINUES
// expand: More~more=CancellationToken~cancellationToken,Flags~options,TaskScheduler~scheduler Token=cancellationToken Options=options Chosen=scheduler
namespace System.Threading.Tasks
{
    using Flags = TaskContinuationOptions;

    public partial class Task
    {
        public Task ContinueWith(Action<Task> continuationAction, More more) =>
            Continue(Returning(() => continuationAction(this)), null, Token, Options, Chosen);

        public Task ContinueWith(Action<Task, object> continuationAction, object state, More more) =>
            Continue(Returning(() => continuationAction(this, state)), state, Token, Options, Chosen);

        public Task<TResult> ContinueWith<TResult>(Func<Task, TResult> continuationFunction, More more) =>
            Continue(() => continuationFunction(this), null, Token, Options, Chosen);

        public Task<TResult> ContinueWith<TResult>(
            Func<Task, object, TResult> continuationFunction,
            object state,
            More more
        ) => Continue(() => continuationFunction(this, state), state, Token, Options, Chosen);
    }

    public partial class Task<TResult>
    {
        public Task ContinueWith(Action<Task<TResult>> continuationAction, More more) =>
            Continue(Returning(() => continuationAction(this)), null, Token, Options, Chosen);

        public Task ContinueWith(Action<Task<TResult>, object> continuationAction, object state, More more) =>
            Continue(Returning(() => continuationAction(this, state)), state, Token, Options, Chosen);

        public Task<TNewResult> ContinueWith<TNewResult>(
            Func<Task<TResult>, TNewResult> continuationFunction,
            More more
        ) => Continue(() => continuationFunction(this), null, Token, Options, Chosen);

        public Task<TNewResult> ContinueWith<TNewResult>(
            Func<Task<TResult>, object, TNewResult> continuationFunction,
            object state,
            More more
        ) => Continue(() => continuationFunction(this, state), state, Token, Options, Chosen);
    }
}

#if !ONLY_CONTINUES
namespace System.Threading.Tasks
{
    using Flags = TaskCreationOptions;

    public partial class TaskFactory
    {
        public Task StartNew(Action action, More more) =>
            StartNew(Task.Returning(action), null, Token, Options, Chosen);

        public Task StartNew(Action<object> action, object state, More more) =>
            StartNew(Task.Returning(() => action(state)), state, Token, Options, Chosen);

        public Task<TResult> StartNew<TResult>(Func<TResult> function, More more) =>
            StartNew(function, null, Token, Options, Chosen);

        public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state, More more) =>
            StartNew(() => function(state), state, Token, Options, Chosen);
    }

    public partial class TaskFactory<TResult>
    {
        public Task<TResult> StartNew(Func<TResult> function, More more) =>
            Task.Factory.StartNew(function, Token, Options, Chosen);

        public Task<TResult> StartNew(Func<object, TResult> function, object state, More more) =>
            Task.Factory.StartNew(function, state, Token, Options, Chosen);
    }
}

namespace System.Threading.Tasks
{
    using Flags = TaskContinuationOptions;

    public partial class TaskFactory
    {
        public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuation, More more) =>
            Task.WhenAll(tasks).ContinueWith(_ => continuation(tasks), Token, Options, Chosen);

        public Task<TResult> ContinueWhenAll<TResult>(Task[] tasks, Func<Task[], TResult> continuation, More more) =>
            Task.WhenAll(tasks).ContinueWith(_ => continuation(tasks), Token, Options, Chosen);

        public Task ContinueWhenAll<TAntecedentResult>(
            Task<TAntecedentResult>[] tasks,
            Action<Task<TAntecedentResult>[]> continuation,
            More more
        ) => Task.WhenAll(tasks).ContinueWith(_ => continuation(tasks), Token, Options, Chosen);

        public Task<TResult> ContinueWhenAll<TAntecedentResult, TResult>(
            Task<TAntecedentResult>[] tasks,
            Func<Task<TAntecedentResult>[], TResult> continuation,
            More more
        ) => Task.WhenAll(tasks).ContinueWith(_ => continuation(tasks), Token, Options, Chosen);

        public Task ContinueWhenAny(Task[] tasks, Action<Task> continuation, More more) =>
            Task.WhenAny(tasks).ContinueWith(first => continuation(first.Result), Token, Options, Chosen);

        public Task<TResult> ContinueWhenAny<TResult>(Task[] tasks, Func<Task, TResult> continuation, More more) =>
            Task.WhenAny(tasks).ContinueWith(first => continuation(first.Result), Token, Options, Chosen);

        public Task ContinueWhenAny<TAntecedentResult>(
            Task<TAntecedentResult>[] tasks,
            Action<Task<TAntecedentResult>> continuation,
            More more
        ) => Task.WhenAny(tasks).ContinueWith(first => continuation(first.Result), Token, Options, Chosen);

        public Task<TResult> ContinueWhenAny<TAntecedentResult, TResult>(
            Task<TAntecedentResult>[] tasks,
            Func<Task<TAntecedentResult>, TResult> continuation,
            More more
        ) => Task.WhenAny(tasks).ContinueWith(first => continuation(first.Result), Token, Options, Chosen);
    }
}
#endif
