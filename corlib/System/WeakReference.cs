namespace System;

/// <summary>A reference that a collection does not follow. The kernel knows its fields by their order.</summary>
internal sealed class WeakSlot
{
    private object _target;
    public readonly bool TracksResurrection;
    private bool _isInDoubt;

    public WeakSlot(object target, bool tracksResurrection) =>
        (_target, TracksResurrection) = (target, tracksResurrection);

    /// <summary>The framework only caches in them, so either answer will do for it.</summary>
    public object Target
    {
        get => _isInDoubt && !GC.IsCalledByFramework() ? throw GC.LacksCertainty(_target) : _target;
        set => (_target, _isInDoubt) = (value, false);
    }
}

public class WeakReference(object target, bool trackResurrection)
{
    private readonly WeakSlot _slot = new(target, trackResurrection);

    public WeakReference(object target)
        : this(target, false) { }

    public virtual object Target
    {
        get => _slot.Target;
        set => _slot.Target = value;
    }

    public virtual bool IsAlive => _slot.Target is not null;
    public virtual bool TrackResurrection => _slot.TracksResurrection;
}

public sealed class WeakReference<T>(T target, bool trackResurrection)
    where T : class
{
    private readonly WeakSlot _slot = new(target, trackResurrection);

    public WeakReference(T target)
        : this(target, false) { }

    public void SetTarget(T target) => _slot.Target = target;

    public bool TryGetTarget(out T target) => (target = (T)_slot.Target) is not null;
}
