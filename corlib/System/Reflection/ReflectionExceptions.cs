namespace System.Reflection;

public sealed class TargetInvocationException : ApplicationException
{
    public TargetInvocationException(Exception inner)
        : this("Exception has been thrown by the target of an invocation.", inner) { }

    public TargetInvocationException(string message, Exception inner)
        : base(message, inner) => HResult = unchecked((int)0x80131604);
}

public class TargetException : ApplicationException
{
    public TargetException(string message)
        : base(message) => HResult = unchecked((int)0x80131603);
}

public sealed class TargetParameterCountException : ApplicationException
{
    public TargetParameterCountException(string message)
        : base(message) => HResult = unchecked((int)0x8002000E);
}

public sealed class AmbiguousMatchException : SystemException
{
    public AmbiguousMatchException(string message)
        : base(message) => HResult = unchecked((int)0x8000211D);
}
