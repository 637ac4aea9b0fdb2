namespace System.Threading;

public delegate void SendOrPostCallback(object state);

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
