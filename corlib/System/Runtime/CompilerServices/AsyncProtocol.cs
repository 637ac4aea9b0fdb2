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

/// <summary>The task of an async method that has had to wait, with the method's state.</summary>
internal sealed class Suspended<TResult, TStateMachine> : Threading.Tasks.Task<TResult>
    where TStateMachine : IAsyncStateMachine
{
    public TStateMachine Machine;

    public Action Resume => field ??= () => Machine.MoveNext();
}

public readonly struct YieldAwaitable
{
    public YieldAwaiter GetAwaiter() => default;

    public readonly struct YieldAwaiter : ICriticalNotifyCompletion
    {
        public bool IsCompleted => false;

        public void GetResult() { }

        public void OnCompleted(Action continuation) => Scheduler.Post(continuation);

        public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
    }
}

public readonly struct ConfiguredCancelableAsyncEnumerable<T>
{
    private readonly IAsyncEnumerable<T> _source;
    private readonly CancellationToken _token;

    internal ConfiguredCancelableAsyncEnumerable(IAsyncEnumerable<T> source, CancellationToken token)
    {
        _source = source;
        _token = token;
    }

    public ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext) => this;

    public Enumerator GetAsyncEnumerator() => new(_source.GetAsyncEnumerator(_token));

    public readonly struct Enumerator
    {
        private readonly IAsyncEnumerator<T> _items;

        internal Enumerator(IAsyncEnumerator<T> items) => _items = items;

        public T Current => _items.Current;

        public ConfiguredValueTaskAwaitable<bool> MoveNextAsync() => new(_items.MoveNextAsync());

        public ConfiguredValueTaskAwaitable DisposeAsync() => new(_items.DisposeAsync());
    }
}
