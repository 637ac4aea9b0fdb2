// expand: Self=TaskCompletionSource Made=Task Parameter= Argument=
// expand: Self=TaskCompletionSource<TResult> Made=Task<TResult> Parameter=TResult~result Argument=result

namespace System.Threading.Tasks;

public class Self(TaskCreationOptions creationOptions) {
public TaskCompletionSource() : this(TaskCreationOptions.None) { }
public Made Task { get; } = new() { Defers = (creationOptions & TaskCreationOptions.RunContinuationsAsynchronously) != 0 };
private static void Insist(bool succeeded) { if (!succeeded) throw new InvalidOperationException("An attempt was made to transition a task to a final state when it had already completed."); }
public bool TrySetResult(Parameter) => Task.TrySucceed(Argument);
public bool TrySetException(Exception exception) { Check.NotNull(exception); return Task.TryFail(exception); }
public bool TrySetCanceled() => Task.TryCancel(default);
public bool TrySetCanceled(CancellationToken cancellationToken) => Task.TryCancel(cancellationToken);
public void SetResult(Parameter) => Insist(TrySetResult(Argument));
public void SetException(Exception exception) => Insist(TrySetException(exception));
public void SetCanceled() => Insist(TrySetCanceled()); }
