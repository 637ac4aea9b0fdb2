namespace System.Threading;

public sealed class Lock
{
    private readonly Ownership _ownership = Engine.Uncounted<Ownership>();

    public bool IsHeldByCurrentThread => _ownership.IsMine;

    public void Enter() => _ownership.TryEnter();

    public bool TryEnter() => TryEnter(0);

    public bool TryEnter(int millisecondsTimeout) => _ownership.TryEnter(millisecondsTimeout);

    public bool TryEnter(TimeSpan timeout) => TryEnter((int)timeout.TotalMilliseconds);

    public void Exit()
    {
        if (!_ownership.TryExit())
            throw new SynchronizationLockException("The calling thread does not hold the lock.");
    }

    public Scope EnterScope()
    {
        Enter();
        return new(this);
    }

    public ref struct Scope
    {
        private Lock _owner;

        internal Scope(Lock owner) => _owner = owner;

        public void Dispose()
        {
            _owner?.Exit();
            _owner = null;
        }
    }
}
