namespace System.Threading;

public readonly struct CancellationToken : IEquatable<CancellationToken>
{
    private readonly CancellationTokenSource _source;

    internal CancellationToken(CancellationTokenSource source) => _source = source;

    public CancellationToken(bool canceled) => _source = canceled ? CancellationTokenSource.Cancelled : null;

    public static CancellationToken None => default;
    public bool CanBeCanceled => _source is not null;
    public bool IsCancellationRequested => _source?.IsCancellationRequested ?? false;
    internal bool IsCancelled => _source?.IsCancelled ?? false;

    public WaitHandle WaitHandle
    {
        get
        {
            var cancelled = new ManualResetEvent(false);
            Register(() => cancelled.Set());
            return cancelled;
        }
    }

    public void ThrowIfCancellationRequested()
    {
        if (IsCancellationRequested)
            throw new OperationCanceledException(this);
    }

    public CancellationTokenRegistration Register(Action callback)
    {
        Check.NotNull(callback);
        if (!IsCancelled)
            return new(_source?.Callbacks.AddLast(callback), this);
        callback();
        return default;
    }

    public CancellationTokenRegistration Register(Action<object> callback, object state) =>
        Register(() => callback(state));

    public CancellationTokenRegistration Register(Action callback, bool useSynchronizationContext) =>
        Register(callback);

    public CancellationTokenRegistration Register(
        Action<object> callback,
        object state,
        bool useSynchronizationContext
    ) => Register(callback, state);

    public CancellationTokenRegistration Register(Action<object, CancellationToken> callback, object state)
    {
        CancellationToken token = this;
        return Register(() => callback(state, token));
    }

    public CancellationTokenRegistration UnsafeRegister(Action<object> callback, object state) =>
        Register(callback, state);

    public CancellationTokenRegistration UnsafeRegister(Action<object, CancellationToken> callback, object state) =>
        Register(callback, state);

    public bool Equals(CancellationToken other) => _source == other._source;

    public override bool Equals(object other) => other is CancellationToken token && Equals(token);

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(_source);

    public static bool operator ==(CancellationToken left, CancellationToken right) => left.Equals(right);

    public static bool operator !=(CancellationToken left, CancellationToken right) => !left.Equals(right);
}

public readonly struct CancellationTokenRegistration
    : IDisposable,
        IAsyncDisposable,
        IEquatable<CancellationTokenRegistration>
{
    private readonly LinkedListNode<Action> _node;

    internal CancellationTokenRegistration(LinkedListNode<Action> node, CancellationToken token) =>
        (_node, Token) = (node, token);

    public CancellationToken Token { get; }

    public bool Unregister()
    {
        bool isWaiting = _node?.List is not null;
        Dispose();
        return isWaiting;
    }

    public void Dispose() => _node?.List?.Remove(_node);

    public async Tasks.ValueTask DisposeAsync() => Dispose();

    public bool Equals(CancellationTokenRegistration other) => _node == other._node;

    public static bool operator ==(CancellationTokenRegistration left, CancellationTokenRegistration right) =>
        left.Equals(right);

    public static bool operator !=(CancellationTokenRegistration left, CancellationTokenRegistration right) =>
        !left.Equals(right);
}
