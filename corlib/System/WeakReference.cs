namespace System;

// The guest's garbage is never collected on request, so a target lives as long as its reference.

public class WeakReference(object target)
{
    public WeakReference(object target, bool trackResurrection)
        : this(target) { }

    public virtual object Target { get; set; } = target;
    public virtual bool IsAlive => Target is not null;
}

public sealed class WeakReference<T>(T target)
    where T : class
{
    public WeakReference(T target, bool trackResurrection)
        : this(target) { }

    private T _target = target;

    public void SetTarget(T target) => _target = target;

    public bool TryGetTarget(out T target) => (target = _target) is not null;
}
