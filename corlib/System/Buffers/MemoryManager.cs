namespace System.Buffers;

public enum OperationStatus
{
    Done,
    DestinationTooSmall,
    NeedMoreData,
    InvalidData,
}

public interface IMemoryOwner<T> : IDisposable
{
    Memory<T> Memory { get; }
}

public interface IPinnable
{
    MemoryHandle Pin(int elementIndex);
    void Unpin();
}

public unsafe struct MemoryHandle(void* pointer, GCHandle handle = default, IPinnable pinnable = null) : IDisposable
{
    public void* Pointer => pointer;

    public void Dispose()
    {
        if (handle.IsAllocated)
            handle.Free();
        pinnable?.Unpin();
        this = default;
    }
}

public abstract class MemoryManager<T> : IMemoryOwner<T>, IPinnable
{
    public virtual Memory<T> Memory => CreateMemory(GetSpan().Length);

    public abstract Span<T> GetSpan();
    public abstract MemoryHandle Pin(int elementIndex = 0);
    public abstract void Unpin();

    protected Memory<T> CreateMemory(int length) => CreateMemory(0, length);

    protected Memory<T> CreateMemory(int start, int length) => new((object)this, start, length);

    protected internal virtual bool TryGetArray(out ArraySegment<T> segment) => Result.None(out segment);

    protected abstract void Dispose(bool disposing);

    void IDisposable.Dispose() => Dispose(true);
}
