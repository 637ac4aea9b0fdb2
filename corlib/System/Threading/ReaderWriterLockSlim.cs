// expand: Mode=read Held=IsReadLockHeld Enter=EnterReadLock TryEnter=TryEnterReadLock Exit=ExitReadLock _count=_reads FIRST
// expand: Mode=write Held=IsWriteLockHeld Enter=EnterWriteLock TryEnter=TryEnterWriteLock Exit=ExitWriteLock _count=_writes
// expand: Mode=upgradeable Held=IsUpgradeableReadLockHeld Enter=EnterUpgradeableReadLock TryEnter=TryEnterUpgradeableReadLock Exit=ExitUpgradeableReadLock _count=_upgrades
namespace System.Threading;

#if FIRST
public enum LockRecursionPolicy
{
    NoRecursion,
    SupportsRecursion,
}

public class LockRecursionException(string message) : Exception(message);

/// <summary>There is one thread, so each of the three locks is only a count.</summary>
public partial class ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) : IDisposable
{
    public ReaderWriterLockSlim()
        : this(LockRecursionPolicy.NoRecursion) { }

    public LockRecursionPolicy RecursionPolicy => recursionPolicy;

    public void Dispose() { }
}
#endif

public partial class ReaderWriterLockSlim
{
    private int _count;

    public bool Held => _count > 0;

    public void Enter() => _count++;

    public bool TryEnter(int millisecondsTimeout) => ++_count > 0;

    public bool TryEnter(TimeSpan timeout) => ++_count > 0;

    public void Exit() =>
        _count = Held
            ? _count - 1
            : throw new SynchronizationLockException("The Mode lock is being released without being held.");
}
