using System.Threading;

namespace System.Runtime.CompilerServices;

public interface IAsyncStateMachine
{
    void MoveNext();
    void SetStateMachine(IAsyncStateMachine stateMachine);
}

public interface INotifyCompletion
{
    void OnCompleted(Action continuation);
}

public interface ICriticalNotifyCompletion : INotifyCompletion
{
    void UnsafeOnCompleted(Action continuation);
}

public partial struct AsyncTaskMethodBuilder<TResult>
{
    /// <summary>The task of any async method that has had to wait. A program that forgets to await it prints this name.</summary>
    internal sealed class AsyncStateMachineBox<TStateMachine> : Threading.Tasks.Task<TResult>
        where TStateMachine : IAsyncStateMachine
    {
        public TStateMachine Machine;

        public ExecutionContext Context;
        public Action Resume => field ??= () => Steps.Take(ref Machine, Context);
    }
}

[Diagnostics.StackTraceHidden]
internal static class Steps
{
    /// <summary>Runs an async method to its next wait. What it does to the contexts does not reach its caller.</summary>
    public static void Take<TStateMachine>(ref TStateMachine machine, ExecutionContext context)
        where TStateMachine : IAsyncStateMachine
    {
        ExecutionContext outer = ExecutionContext.Current;
        SynchronizationContext synchronisation = SynchronizationContext.Current;
        ExecutionContext.Current = context;
        machine.MoveNext();
        ExecutionContext.Current = outer;
        SynchronizationContext.Current = synchronisation;
    }
}

public readonly struct YieldAwaitable
{
    public YieldAwaiter GetAwaiter() => default;

    public readonly struct YieldAwaiter : ICriticalNotifyCompletion
    {
        public bool IsCompleted => false;

        public void GetResult() { }

        public void OnCompleted(Action continuation)
        {
            if (SynchronizationContext.Current is null)
                Scheduler.Post(continuation);
            else
                SynchronizationContext.Returning(continuation)();
        }

        public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
    }
}

public readonly struct ConfiguredCancelableAsyncEnumerable<T>
{
    private readonly IAsyncEnumerable<T> _source;
    private readonly CancellationToken _token;
    private readonly bool _returns;

    internal ConfiguredCancelableAsyncEnumerable(IAsyncEnumerable<T> source, CancellationToken token, bool returns) =>
        (_source, _token, _returns) = (source, token, returns);

    public ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext) =>
        new(_source, _token, continueOnCapturedContext);

    public ConfiguredCancelableAsyncEnumerable<T> WithCancellation(CancellationToken cancellationToken) =>
        new(_source, cancellationToken, _returns);

    public Enumerator GetAsyncEnumerator() => new(_source.GetAsyncEnumerator(_token), _returns);

    public readonly struct Enumerator
    {
        private readonly IAsyncEnumerator<T> _items;
        private readonly bool _returns;

        internal Enumerator(IAsyncEnumerator<T> items, bool returns) => (_items, _returns) = (items, returns);

        public T Current => _items.Current;

        public ConfiguredValueTaskAwaitable<bool> MoveNextAsync() => new(_items.MoveNextAsync(), _returns);

        public ConfiguredValueTaskAwaitable DisposeAsync() => new(_items.DisposeAsync(), _returns);
    }
}

public readonly struct ConfiguredAsyncDisposable
{
    private readonly IAsyncDisposable _source;
    private readonly bool _returns;

    internal ConfiguredAsyncDisposable(IAsyncDisposable source, bool returns) =>
        (_source, _returns) = (source, returns);

    public ConfiguredValueTaskAwaitable DisposeAsync() => new(_source.DisposeAsync(), _returns);
}
