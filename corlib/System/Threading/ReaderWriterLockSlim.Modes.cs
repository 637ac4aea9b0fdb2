// expand: Own=Read Held=IsReadLockHeld Depth=RecursiveReadCount Enter=EnterReadLock TryEnter=TryEnterReadLock Exit=ExitReadLock
// expand: Own=Write Held=IsWriteLockHeld Depth=RecursiveWriteCount Enter=EnterWriteLock TryEnter=TryEnterWriteLock Exit=ExitWriteLock
// expand: Own=Upgradeable Held=IsUpgradeableReadLockHeld Depth=RecursiveUpgradeCount Enter=EnterUpgradeableReadLock TryEnter=TryEnterUpgradeableReadLock Exit=ExitUpgradeableReadLock
namespace System.Threading;

public partial class ReaderWriterLockSlim
{
    public bool Held => Holds(Mode.Own);
    public int Depth => CountOf(Mode.Own);

    public void Enter() => Take(Mode.Own, Timeout.Infinite);

    public bool TryEnter(int millisecondsTimeout) => Take(Mode.Own, millisecondsTimeout);

    public bool TryEnter(TimeSpan timeout) => Take(Mode.Own, (int)timeout.TotalMilliseconds);

    public void Exit() => Give(Mode.Own);
}
