namespace System.Threading;

public delegate void ContextCallback(object state);

public delegate void SendOrPostCallback(object state);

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

public class SynchronizationContext
{
    public static SynchronizationContext Current { get; internal set; }

    public static void SetSynchronizationContext(SynchronizationContext syncContext) => Current = syncContext;

    public virtual void Post(SendOrPostCallback d, object state) => Scheduler.Post(() => d(state));

    public virtual void Send(SendOrPostCallback d, object state) => d(state);

    public virtual void OperationStarted() { }

    public virtual void OperationCompleted() { }

    public virtual SynchronizationContext CreateCopy() => new();

    /// <summary>A continuation, made to come back to the current context if there is one.</summary>
    internal static Action Returning(Action continuation) =>
        Current is null ? continuation : Current.PostOf(continuation);

    private Action PostOf(Action continuation) => () => Post(_ => continuation(), null);
}

public class ThreadLocal<T>(Func<T> valueFactory, bool trackAllValues) : IDisposable
{
    private readonly Dictionary<Thread, T> _values = [];

    public ThreadLocal()
        : this(null, false) { }

    public ThreadLocal(bool trackAllValues)
        : this(null, trackAllValues) { }

    public ThreadLocal(Func<T> valueFactory)
        : this(valueFactory, false) { }

    public bool IsValueCreated => _values.ContainsKey(Thread.CurrentThread);

    public T Value
    {
        get =>
            _values.TryGetValue(Thread.CurrentThread, out T value)
                ? value
                : Value = valueFactory is null ? default : valueFactory();
        set => _values[Thread.CurrentThread] = value;
    }

    public IList<T> Values =>
        trackAllValues
            ? new List<T>(_values.Values)
            : throw new InvalidOperationException(
                "The ThreadLocal object is not tracking values. To use the Values property, use a ThreadLocal constructor that accepts the trackAllValues parameter and set the parameter to true."
            );

    public void Dispose() => _values.Clear();

    public override string ToString() => Value.ToString();
}
