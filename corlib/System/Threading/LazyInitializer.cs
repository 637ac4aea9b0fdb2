namespace System.Threading;

public static class LazyInitializer
{
    public static T EnsureInitialized<T>(ref T target)
        where T : class => target ??= Activator.CreateInstance<T>();

    public static T EnsureInitialized<T>(ref T target, Func<T> valueFactory)
        where T : class =>
        target ??= valueFactory() ?? throw new InvalidOperationException("ValueFactory returned null.");

    public static T EnsureInitialized<T>(ref T target, ref object syncLock, Func<T> valueFactory)
        where T : class => EnsureInitialized(ref target, valueFactory);

    public static T EnsureInitialized<T>(ref T target, ref bool initialized, ref object syncLock, Func<T> valueFactory)
    {
        if (!initialized)
            (target, initialized) = (valueFactory(), true);
        return target;
    }
}
