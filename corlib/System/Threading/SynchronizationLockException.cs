namespace System.Threading;

public class SynchronizationLockException : SystemException
{
    public SynchronizationLockException()
        : this(null, null) { }

    public SynchronizationLockException(string message)
        : this(message, null) { }

    public SynchronizationLockException(string message, Exception innerException)
        : base(
            message ?? "Object synchronization method was called from an unsynchronized block of code.",
            innerException
        ) => HResult = unchecked((int)0x80131518);
}

public class LockRecursionException(string message) : Exception(message);
