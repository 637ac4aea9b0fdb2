using System.Reflection;

namespace System;

/// <summary>The runtime keeps the target, the method and the list, and counts a delegate at .NET's size.</summary>
public abstract class Delegate : ICloneable
{
    private protected Delegate() { }

    public extern object Target
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public bool HasSingleTarget => Count == 1;

    private extern int Count
    {
        [MethodImpl(InternalCall)]
        get;
    }

    [MethodImpl(InternalCall)]
    private extern Delegate Item(int index);

    [MethodImpl(InternalCall)]
    private static extern Delegate Join(Delegate first, Delegate second);

    [MethodImpl(InternalCall)]
    private extern Delegate Without(int start, int count);

    /// <summary>Of two single delegates.</summary>
    [MethodImpl(InternalCall)]
    private static extern bool CallAlike(Delegate left, Delegate right);

    private bool HoldsAt(int start, Delegate run)
    {
        for (int i = 0; i < run.Count; i++)
            if (!CallAlike(Item(start + i), run.Item(i)))
                return false;
        return true;
    }

    private void CheckSameType(Delegate other)
    {
        if (GetType() != other.GetType())
            throw new ArgumentException("Delegates must be of the same type.");
    }

    public static Delegate Combine(Delegate a, Delegate b)
    {
        if (a is null || b is null)
            return a ?? b;
        a.CheckSameType(b);
        return Join(a, b);
    }

    public static Delegate Combine(params Delegate[] delegates) => Combine((ReadOnlySpan<Delegate>)delegates);

    public static Delegate Combine(params ReadOnlySpan<Delegate> delegates)
    {
        Delegate all = null;
        foreach (Delegate next in delegates)
            all = Combine(all, next);
        return all;
    }

    public static Delegate Remove(Delegate source, Delegate value)
    {
        if (source is null || value is null)
            return source;
        source.CheckSameType(value);
        for (int start = source.Count - value.Count; start >= 0; start--)
            if (source.HoldsAt(start, value))
                return source.Without(start, value.Count);
        return source;
    }

    public static Delegate RemoveAll(Delegate source, Delegate value)
    {
        while (Remove(source, value) is var rest && (object)rest != source)
            source = rest;
        return source;
    }

    public Delegate[] GetInvocationList()
    {
        var list = new Delegate[Count];
        for (int i = 0; i < list.Length; i++)
            list[i] = Item(i);
        return list;
    }

    public MethodInfo Method => (MethodInfo)MethodBase.Of(Members.MethodOf(this));

    public static Delegate CreateDelegate(Type type, MethodInfo method) => CreateDelegate(type, method, true);

    public static Delegate CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
        Binding.NewDelegate(type, method, null, false, throwOnBindFailure);

    public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method) =>
        CreateDelegate(type, firstArgument, method, true);

    public static Delegate CreateDelegate(
        Type type,
        object firstArgument,
        MethodInfo method,
        bool throwOnBindFailure
    ) => Binding.NewDelegate(type, method, firstArgument, true, throwOnBindFailure);

    public object DynamicInvoke(params object[] args) => GetType().GetMethod("Invoke").Invoke(this, args);

    [MethodImpl(InternalCall)]
    public extern object Clone();

    public static Delegate CreateDelegate(Type type, object target, string method) =>
        CreateDelegate(type, target, Named(type, target.GetType(), method));

    public static Delegate CreateDelegate(Type type, Type target, string method) =>
        CreateDelegate(type, Named(type, target, method));

    private static MethodInfo Named(Type type, Type owner, string name) =>
        owner.GetMethod(
            name,
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static,
            Array.ConvertAll(type.GetMethod("Invoke").GetParameters(), parameter => parameter.ParameterType)
        )
        ?? throw new ArgumentException(
            "Cannot bind to the target method because its signature is not compatible with that of the delegate type."
        );

    public static InvocationListEnumerator<TDelegate> EnumerateInvocationList<TDelegate>(TDelegate d)
        where TDelegate : Delegate => new(d);

    public struct InvocationListEnumerator<TDelegate>
        where TDelegate : Delegate
    {
        private readonly Delegate _all;
        private int _given;

        internal InvocationListEnumerator(Delegate all) => _all = all;

        public TDelegate Current => (TDelegate)_all.Item(_given - 1);

        public InvocationListEnumerator<TDelegate> GetEnumerator() => this;

        public bool MoveNext() => _given < _all?.Count && ++_given > 0;
    }

    public override bool Equals(object obj) =>
        obj is Delegate other && GetType() == other.GetType() && Count == other.Count && HoldsAt(0, other);

    public override int GetHashCode() => HashCode.Combine(GetType(), RuntimeHelpers.GetHashCode(Target));

    public static bool operator ==(Delegate d1, Delegate d2) => Equals(d1, d2);

    public static bool operator !=(Delegate d1, Delegate d2) => !Equals(d1, d2);
}

public abstract class MulticastDelegate : Delegate
{
    private protected MulticastDelegate() { }

    public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => Equals(d1, d2);

    public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => !Equals(d1, d2);
}
