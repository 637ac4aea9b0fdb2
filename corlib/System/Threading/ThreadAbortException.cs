namespace System.Threading;

/// <summary>Older code still looks for it, though nothing throws it.</summary>
public sealed class ThreadAbortException : SystemException
{
    private ThreadAbortException() { }
}
