namespace System.Collections.Generic;

public class KeyNotFoundException : SystemException
{
    public KeyNotFoundException()
        : this(null, null) { }

    public KeyNotFoundException(string message)
        : this(message, null) { }

    public KeyNotFoundException(string message, Exception innerException)
        : base(message ?? "The given key was not present in the dictionary.", innerException) =>
        HResult = unchecked((int)0x80131577);
}
