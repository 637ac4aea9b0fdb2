// expand: Awaited=Task Plain=TaskAwaiter Configured=ConfiguredTaskAwaitable Inner=ConfiguredTaskAwaiter Generic= Outcome=void
// expand: Awaited=Task<TResult> Plain=TaskAwaiter Configured=ConfiguredTaskAwaitable Inner=ConfiguredTaskAwaiter Generic=<TResult> Outcome=TResult
// expand: Awaited=ValueTask Plain=ValueTaskAwaiter Configured=ConfiguredValueTaskAwaitable Inner=ConfiguredValueTaskAwaiter Generic= Outcome=void
// expand: Awaited=ValueTask<TResult> Plain=ValueTaskAwaiter Configured=ConfiguredValueTaskAwaitable Inner=ConfiguredValueTaskAwaiter Generic=<TResult> Outcome=TResult

using System.Diagnostics;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

[StackTraceHidden] public readonly struct Plain Generic : ICriticalNotifyCompletion {
private readonly Awaited _task;
internal Plain(Awaited task) => _task = task;
public bool IsCompleted => _task.IsCompleted;
public Outcome GetResult() => _task.Await();
public void OnCompleted(Action continuation) => _task.WhenDone(continuation);
public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation); }

/// <summary>There is no synchronisation context, so there is nothing to configure.</summary>
public readonly struct Configured Generic {
private readonly Awaited _task;
internal Configured(Awaited task) => _task = task;
public Inner GetAwaiter() => new(_task);
[StackTraceHidden] public readonly struct Inner : ICriticalNotifyCompletion {
private readonly Awaited _task;
internal Inner(Awaited task) => _task = task;
public bool IsCompleted => _task.IsCompleted;
public Outcome GetResult() => _task.Await();
public void OnCompleted(Action continuation) => _task.WhenDone(continuation);
public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation); } }
