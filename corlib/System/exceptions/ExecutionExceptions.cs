namespace System;

// What instructions and the runtime throw.

public class SystemException : Exception
{
    public SystemException()
        : this("System error.", null) { }

    public SystemException(string message)
        : this(message, null) { }

    public SystemException(string message, Exception innerException)
        : base(message, innerException) => HResult = unchecked((int)0x80131501);
}

public class ArithmeticException : SystemException
{
    public ArithmeticException()
        : this(null, null) { }

    public ArithmeticException(string message)
        : this(message, null) { }

    public ArithmeticException(string message, Exception innerException)
        : base(message ?? "Overflow or underflow in the arithmetic operation.", innerException) =>
        HResult = unchecked((int)0x80070216);
}

public class DivideByZeroException : ArithmeticException
{
    public DivideByZeroException()
        : this(null, null) { }

    public DivideByZeroException(string message)
        : this(message, null) { }

    public DivideByZeroException(string message, Exception innerException)
        : base(message ?? "Attempted to divide by zero.", innerException) => HResult = unchecked((int)0x80020012);
}

public class OverflowException : ArithmeticException
{
    public OverflowException()
        : this(null, null) { }

    public OverflowException(string message)
        : this(message, null) { }

    public OverflowException(string message, Exception innerException)
        : base(message ?? "Arithmetic operation resulted in an overflow.", innerException) =>
        HResult = unchecked((int)0x80131516);
}

public class AccessViolationException : SystemException
{
    public AccessViolationException()
        : this(null, null) { }

    public AccessViolationException(string message)
        : this(message, null) { }

    public AccessViolationException(string message, Exception innerException)
        : base(
            message
                ?? "Attempted to read or write protected memory. This is often an indication that other memory is corrupt.",
            innerException
        ) => HResult = unchecked((int)0x80004003);
}

public class ArrayTypeMismatchException : SystemException
{
    public ArrayTypeMismatchException()
        : this(null, null) { }

    public ArrayTypeMismatchException(string message)
        : this(message, null) { }

    public ArrayTypeMismatchException(string message, Exception innerException)
        : base(message ?? "Attempted to access an element as a type incompatible with the array.", innerException) =>
        HResult = unchecked((int)0x80131503);
}

public sealed class DataMisalignedException : SystemException
{
    public DataMisalignedException()
        : this(null, null) { }

    public DataMisalignedException(string message)
        : this(message, null) { }

    public DataMisalignedException(string message, Exception innerException)
        : base(message ?? "A datatype misalignment was detected in a load or store instruction.", innerException) =>
        HResult = unchecked((int)0x80131541);
}

public sealed class ExecutionEngineException : SystemException
{
    public ExecutionEngineException()
        : this(null, null) { }

    public ExecutionEngineException(string message)
        : this(message, null) { }

    public ExecutionEngineException(string message, Exception innerException)
        : base(message ?? "Internal error in the runtime.", innerException) => HResult = unchecked((int)0x80131506);
}

public sealed class IndexOutOfRangeException : SystemException
{
    public IndexOutOfRangeException()
        : this(null, null) { }

    public IndexOutOfRangeException(string message)
        : this(message, null) { }

    public IndexOutOfRangeException(string message, Exception innerException)
        : base(message ?? "Index was outside the bounds of the array.", innerException) =>
        HResult = unchecked((int)0x80131508);
}

public sealed class InsufficientExecutionStackException : SystemException
{
    public InsufficientExecutionStackException()
        : this(null, null) { }

    public InsufficientExecutionStackException(string message)
        : this(message, null) { }

    public InsufficientExecutionStackException(string message, Exception innerException)
        : base(
            message
                ?? "Insufficient stack to continue executing the program safely. This can happen from having too many functions on the call stack or function on the stack using too much stack space.",
            innerException
        ) => HResult = unchecked((int)0x80131578);
}

public class InvalidCastException : SystemException
{
    public InvalidCastException()
        : this(null, null) { }

    public InvalidCastException(string message)
        : this(message, null) { }

    public InvalidCastException(string message, Exception innerException)
        : base(message ?? "Specified cast is not valid.", innerException) => HResult = unchecked((int)0x80004002);
}

public sealed class InvalidProgramException : SystemException
{
    public InvalidProgramException()
        : this(null, null) { }

    public InvalidProgramException(string message)
        : this(message, null) { }

    public InvalidProgramException(string message, Exception innerException)
        : base(message ?? "Common Language Runtime detected an invalid program.", innerException) =>
        HResult = unchecked((int)0x8013153A);
}

public class NullReferenceException : SystemException
{
    public NullReferenceException()
        : this(null, null) { }

    public NullReferenceException(string message)
        : this(message, null) { }

    public NullReferenceException(string message, Exception innerException)
        : base(message ?? "Object reference not set to an instance of an object.", innerException) =>
        HResult = unchecked((int)0x80004003);
}

public class OutOfMemoryException : SystemException
{
    public OutOfMemoryException()
        : this(null, null) { }

    public OutOfMemoryException(string message)
        : this(message, null) { }

    public OutOfMemoryException(string message, Exception innerException)
        : base(message ?? "Insufficient memory to continue the execution of the program.", innerException) =>
        HResult = unchecked((int)0x8007000E);
}

public sealed class InsufficientMemoryException : OutOfMemoryException
{
    public InsufficientMemoryException()
        : this(null, null) { }

    public InsufficientMemoryException(string message)
        : this(message, null) { }

    public InsufficientMemoryException(string message, Exception innerException)
        : base(message ?? "Insufficient memory to continue the execution of the program.", innerException) =>
        HResult = unchecked((int)0x8013153D);
}

public sealed class StackOverflowException : SystemException
{
    public StackOverflowException()
        : this(null, null) { }

    public StackOverflowException(string message)
        : this(message, null) { }

    public StackOverflowException(string message, Exception innerException)
        : base(message ?? "Operation caused a stack overflow.", innerException) => HResult = unchecked((int)0x800703E9);
}
