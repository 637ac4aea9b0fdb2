namespace Internal.Runtime.Augments;

/// <summary>Where no code can be emitted, the interpreter of expression trees asks the core library for this, by name.</summary>
internal static class DynamicDelegateAugments
{
    /// <summary>A delegate of any type that boxes its arguments and hands them to `handler`.</summary>
    [MethodImpl(InternalCall)]
    public static extern Delegate CreateObjectArrayDelegate(Type delegateType, Func<object[], object> handler);
}
