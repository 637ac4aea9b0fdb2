namespace System;

// Exceptions that hold more than a message.

public class ObjectDisposedException : InvalidOperationException
{
    public ObjectDisposedException(string objectName)
        : this(objectName, (string)null) { }

    public ObjectDisposedException(string objectName, string message)
        : this(message, (Exception)null) => ObjectName = objectName ?? "";

    public ObjectDisposedException(string message, Exception innerException)
        : base(message ?? "Cannot access a disposed object.", innerException) => HResult = unchecked((int)0x80131622);

    public string ObjectName { get; } = "";

    public override string Message =>
        ObjectName.Length == 0 ? base.Message : $"{base.Message}\nObject name: '{ObjectName}'.";

    public static void ThrowIf(bool condition, object instance) => ThrowIf(condition, instance?.GetType());

    public static void ThrowIf(bool condition, Type type)
    {
        if (condition)
            throw new ObjectDisposedException(type?.FullName);
    }
}

public sealed class TypeInitializationException : SystemException
{
    public TypeInitializationException(string fullTypeName, Exception innerException)
        : base($"The type initializer for '{fullTypeName}' threw an exception.", innerException)
    {
        TypeName = fullTypeName ?? "";
        HResult = unchecked((int)0x80131534);
    }

    public string TypeName { get; }
}

public class NotFiniteNumberException : ArithmeticException
{
    public NotFiniteNumberException()
        : this(null, 0, null) { }

    public NotFiniteNumberException(string message)
        : this(message, 0, null) { }

    public NotFiniteNumberException(string message, double offendingNumber)
        : this(message, offendingNumber, null) { }

    public NotFiniteNumberException(string message, Exception innerException)
        : this(message, 0, innerException) { }

    public NotFiniteNumberException(string message, double offendingNumber, Exception innerException)
        : base(message ?? "Number encountered was not a finite quantity.", innerException)
    {
        OffendingNumber = offendingNumber;
        HResult = unchecked((int)0x80131528);
    }

    public double OffendingNumber { get; }
}
