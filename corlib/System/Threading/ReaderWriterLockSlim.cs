namespace System.Threading;

public enum LockRecursionPolicy
{
    NoRecursion,
    SupportsRecursion,
}

public partial class ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) : IDisposable
{
    private enum Mode
    {
        Read,
        Write,
        Upgradeable,
    }

    /// <summary>One for each entry that has had no exit.</summary>
    private readonly List<(int Thread, Mode Mode)> _holds = [];
    private bool _isDisposed;

    public ReaderWriterLockSlim()
        : this(LockRecursionPolicy.NoRecursion) { }

    public LockRecursionPolicy RecursionPolicy => recursionPolicy;
    public int CurrentReadCount => new HashSet<(int, Mode)>(_holds.FindAll(hold => hold.Mode == Mode.Read)).Count;

    private int CountOf(Mode mode) => _holds.FindAll(hold => hold == (Running.Id, mode)).Count;

    private bool Holds(Mode mode) => _holds.Contains((Running.Id, mode));

    /// <summary>Why this thread may not ask for the lock in that mode, or null.</summary>
    private string Refusal(Mode mode)
    {
        const string AfterRead =
            "Write lock may not be acquired with read lock held. This pattern is prone to deadlocks. Please ensure that read locks are released before taking a write lock. If an upgrade is necessary, use an upgrade lock in place of the read lock.";
        if (
            recursionPolicy == LockRecursionPolicy.SupportsRecursion
            && (mode == Mode.Read || Holds(Mode.Write) || Holds(Mode.Upgradeable))
        )
            return null;
        return mode switch
        {
            Mode.Read when Holds(Mode.Write) =>
                "A read lock may not be acquired with the write lock held in this mode.",
            Mode.Read when Holds(Mode.Read) => "Recursive read lock acquisitions not allowed in this mode.",
            Mode.Write when Holds(Mode.Write) => "Recursive write lock acquisitions not allowed in this mode.",
            Mode.Write when Holds(Mode.Read) => AfterRead,
            Mode.Upgradeable when Holds(Mode.Upgradeable) =>
                "Recursive upgradeable lock acquisitions not allowed in this mode.",
            Mode.Upgradeable when Holds(Mode.Write) =>
                "Upgradeable lock may not be acquired with write lock held in this mode. Acquiring Upgradeable lock gives the ability to read along with an option to upgrade to a writer.",
            Mode.Upgradeable when Holds(Mode.Read) => "Upgradeable lock may not be acquired with read lock held.",
            _ => null,
        };
    }

    private bool IsBarred(Mode mode, int thread)
    {
        foreach (var (holder, held) in _holds)
            if (
                holder != thread
                && (mode == Mode.Write || held == Mode.Write || (mode, held) is (Mode.Upgradeable, Mode.Upgradeable))
            )
                return true;
        return false;
    }

    private bool AwaitTurn(Mode mode, int thread, int timeout) =>
        Scheduler.Wait(() => !IsBarred(mode, thread), timeout);

    private bool Take(Mode mode, int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, -1);
        ObjectDisposedException.ThrowIf(_isDisposed, this);
        if (Refusal(mode) is { } reason)
            throw new LockRecursionException(reason);
        if (IsBarred(mode, Running.Id) && !AwaitTurn(mode, Running.Id, millisecondsTimeout))
            return false;
        _holds.Add((Running.Id, mode));
        Running.Locks++;
        return true;
    }

    private void Give(Mode mode)
    {
        if (!_holds.Remove((Running.Id, mode)))
            throw new SynchronizationLockException(
                $"The {mode.ToString().ToLowerInvariant()} lock is being released without being held."
            );
        Running.Release(1);
    }

    public void Dispose() =>
        _isDisposed = !_holds.Exists(hold => hold.Thread == Running.Id)
            ? true
            : throw new SynchronizationLockException(
                "The lock is being disposed while still being used. It either is being held by a thread and/or has active waiters waiting to acquire the lock."
            );
}
