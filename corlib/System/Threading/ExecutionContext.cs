namespace System.Threading;

public delegate void ContextCallback(object state);

/// <summary>The values of all `AsyncLocal`s, which never change: setting one makes a new context.</summary>
public sealed class ExecutionContext : IDisposable
{
    /// <summary>Null until an `AsyncLocal` is set, so that most programs pay nothing.</summary>
    internal static ExecutionContext Current;
    private static ExecutionContext s_empty;

    internal Dictionary<object, object> Values { get; init; }
    private bool IsSuppressed { get; init; }

    internal ExecutionContext() { }

    internal static ExecutionContext Flowed => Current is { IsSuppressed: false } ? Current : null;

    public static ExecutionContext Capture() => IsFlowSuppressed() ? null : Current ?? (s_empty ??= new());

    public static bool IsFlowSuppressed() => Current?.IsSuppressed ?? false;

    public static AsyncFlowControl SuppressFlow()
    {
        var control = new AsyncFlowControl(!IsFlowSuppressed());
        Current = new() { Values = Current?.Values, IsSuppressed = true };
        return control;
    }

    public static void RestoreFlow() => Current = new() { Values = Current?.Values };

    public static void Restore(ExecutionContext executionContext) => Current = executionContext;

    public static void Run(ExecutionContext executionContext, ContextCallback callback, object state)
    {
        ExecutionContext saved = Current;
        Current = executionContext ?? throw new InvalidOperationException("Cannot call Set on a null context");
        try
        {
            callback(state);
        }
        finally
        {
            Current = saved;
        }
    }

    /// <summary>The same work, made to run in the context that is current now.</summary>
    internal static Action Flowing(Action work) => Flowed is null ? work : Within(Flowed, work);

    private static Action Within(ExecutionContext context, Action work) => () => Run(context, _ => work(), null);

    internal static void Set(object local, object value) =>
        Current = new()
        {
            Values = new(Current?.Values ?? []) { [local] = value },
            IsSuppressed = IsFlowSuppressed(),
        };

    public void Dispose() { }
}

public struct AsyncFlowControl : IDisposable, IEquatable<AsyncFlowControl>
{
    private bool _hasSuppressed;

    internal AsyncFlowControl(bool hasSuppressed) => _hasSuppressed = hasSuppressed;

    public void Undo()
    {
        if (_hasSuppressed)
            ExecutionContext.RestoreFlow();
        _hasSuppressed = false;
    }

    public void Dispose() => Undo();

    public bool Equals(AsyncFlowControl obj) => _hasSuppressed == obj._hasSuppressed;
}

public sealed class AsyncLocal<T>
{
    public T Value
    {
        get => ExecutionContext.Current?.Values?.GetValueOrDefault(this) is T value ? value : default;
        set => ExecutionContext.Set(this, value);
    }
}
