namespace System;

// What is thrown when a type or member cannot be found or used.

public class MemberAccessException : SystemException
{
    public MemberAccessException()
        : this(null, null) { }

    public MemberAccessException(string message)
        : this(message, null) { }

    public MemberAccessException(string message, Exception innerException)
        : base(message ?? "Cannot access member.", innerException) => HResult = unchecked((int)0x8013151A);
}

public class FieldAccessException : MemberAccessException
{
    public FieldAccessException()
        : this(null, null) { }

    public FieldAccessException(string message)
        : this(message, null) { }

    public FieldAccessException(string message, Exception innerException)
        : base(message ?? "Attempted to access a field that is not accessible by the caller.", innerException) =>
        HResult = unchecked((int)0x80131507);
}

public class MethodAccessException : MemberAccessException
{
    public MethodAccessException()
        : this(null, null) { }

    public MethodAccessException(string message)
        : this(message, null) { }

    public MethodAccessException(string message, Exception innerException)
        : base(message ?? "Attempt to access the method failed.", innerException) =>
        HResult = unchecked((int)0x80131510);
}

public class MissingMemberException : MemberAccessException
{
    public MissingMemberException()
        : this(null, null) { }

    public MissingMemberException(string message)
        : this(message, null) { }

    public MissingMemberException(string message, Exception innerException)
        : base(message ?? "Attempted to access a missing member.", innerException) =>
        HResult = unchecked((int)0x80131512);
}

public class MissingFieldException : MissingMemberException
{
    public MissingFieldException()
        : this(null, null) { }

    public MissingFieldException(string message)
        : this(message, null) { }

    public MissingFieldException(string message, Exception innerException)
        : base(message ?? "Attempted to access a non-existing field.", innerException) =>
        HResult = unchecked((int)0x80131511);
}

public class MissingMethodException : MissingMemberException
{
    public MissingMethodException()
        : this(null, null) { }

    public MissingMethodException(string message)
        : this(message, null) { }

    public MissingMethodException(string message, Exception innerException)
        : base(message ?? "Attempted to access a missing method.", innerException) =>
        HResult = unchecked((int)0x80131513);
}

public class TypeLoadException : SystemException
{
    public TypeLoadException()
        : this(null, null) { }

    public TypeLoadException(string message)
        : this(message, null) { }

    public TypeLoadException(string message, Exception innerException)
        : base(message ?? "Failure has occurred while loading a type.", innerException) =>
        HResult = unchecked((int)0x80131522);
}

public class TypeAccessException : TypeLoadException
{
    public TypeAccessException()
        : this(null, null) { }

    public TypeAccessException(string message)
        : this(message, null) { }

    public TypeAccessException(string message, Exception innerException)
        : base(message ?? "Attempt to access the type failed.", innerException) => HResult = unchecked((int)0x80131543);
}

public class DllNotFoundException : TypeLoadException
{
    public DllNotFoundException()
        : this(null, null) { }

    public DllNotFoundException(string message)
        : this(message, null) { }

    public DllNotFoundException(string message, Exception innerException)
        : base(message ?? "Dll was not found.", innerException) => HResult = unchecked((int)0x80131524);
}

public class EntryPointNotFoundException : TypeLoadException
{
    public EntryPointNotFoundException()
        : this(null, null) { }

    public EntryPointNotFoundException(string message)
        : this(message, null) { }

    public EntryPointNotFoundException(string message, Exception innerException)
        : base(message ?? "Entry point was not found.", innerException) => HResult = unchecked((int)0x80131523);
}

public class BadImageFormatException : SystemException
{
    public BadImageFormatException()
        : this(null, null) { }

    public BadImageFormatException(string message)
        : this(message, null) { }

    public BadImageFormatException(string message, Exception innerException)
        : base(message ?? "Format of the executable (.exe) or library (.dll) is invalid.", innerException) =>
        HResult = unchecked((int)0x8007000B);
}
