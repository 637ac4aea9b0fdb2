namespace System.Runtime.CompilerServices;

public sealed class SwitchExpressionException : InvalidOperationException
{
    public SwitchExpressionException()
        : this(null, null) { }

    public SwitchExpressionException(Exception innerException)
        : this(null, innerException) { }

    public SwitchExpressionException(object unmatchedValue)
        : this() => UnmatchedValue = unmatchedValue;

    public SwitchExpressionException(string message)
        : this(message, null) { }

    public SwitchExpressionException(string message, Exception innerException)
        : base(message ?? "Non-exhaustive switch expression failed to match its input.", innerException) { }

    public object UnmatchedValue { get; }

    public override string Message =>
        UnmatchedValue is null ? base.Message : $"{base.Message}\nUnmatched value was {UnmatchedValue}.";
}

public sealed class RuntimeWrappedException : Exception
{
    public RuntimeWrappedException(object thrownObject)
        : base("An object that does not derive from System.Exception has been wrapped in a RuntimeWrappedException.")
    {
        HResult = unchecked((int)0x8013153E);
        WrappedException = thrownObject;
    }

    public object WrappedException { get; }
}
