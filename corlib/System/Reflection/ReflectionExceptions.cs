namespace System.Reflection;

public sealed class TargetInvocationException : ApplicationException
{
    public TargetInvocationException(Exception inner)
        : this("Exception has been thrown by the target of an invocation.", inner) { }

    public TargetInvocationException(string message, Exception inner)
        : base(message, inner) => HResult = unchecked((int)0x80131604);
}

public sealed class ReflectionTypeLoadException(Type[] classes, Exception[] exceptions) : SystemException(null)
{
    public Type[] Types { get; } = classes ?? [];
    public Exception[] LoaderExceptions { get; } = exceptions ?? [];
}
