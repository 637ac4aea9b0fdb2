namespace System.Threading;

/// <summary>A lock that one thread at a time may enter, as often as it likes.</summary>
internal sealed class Ownership
{
    private int _owner;
    private int _count;

    public bool IsMine => _count > 0 && _owner == Running.Id;
    public bool IsAvailable => _count == 0 || _owner == Running.Id;

    public bool TryEnter(int millisecondsTimeout = Timeout.Infinite)
    {
        if (!IsAvailable && !AwaitRelease(millisecondsTimeout))
            return false;
        _owner = Running.Id;
        _count++;
        Running.Locks++;
        return true;
    }

    private bool AwaitRelease(int timeout) => Scheduler.Wait(() => _count == 0, timeout);

    public bool TryExit()
    {
        if (!IsMine)
            return false;
        _count--;
        Running.Release(1);
        return true;
    }

    /// <summary>Lets go altogether for the time of a wait.</summary>
    public void Without(Action wait)
    {
        int count = _count;
        _count = 0;
        Running.Release(count);
        try
        {
            wait();
        }
        finally
        {
            while (count-- > 0)
                TryEnter();
        }
    }
}
