namespace System.Collections.Concurrent;

public interface IProducerConsumerCollection<T> : IEnumerable<T>, ICollection
{
    void CopyTo(T[] array, int index);
    bool TryAdd(T item);
    bool TryTake(out T item);
    T[] ToArray();
}

/// <summary>The one concurrent collection that .NET keeps in its core. With one thread it is a plain queue.</summary>
public class ConcurrentQueue<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>
{
    private readonly Queue<T> _items;

    public ConcurrentQueue() => _items = new();

    public ConcurrentQueue(IEnumerable<T> collection) => _items = new(collection);

    public int Count => _items.Count;
    public bool IsEmpty => Count == 0 && !Polled();
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot =>
        throw new NotSupportedException(
            "The SyncRoot property may not be used for the synchronization of concurrent collections."
        );

    public void Enqueue(T item) => _items.Enqueue(item);

    public bool TryDequeue(out T result) => _items.TryDequeue(out result) || Polled();

    /// <summary>A program may ask in a loop until there is an item, so finding none lets other work run. Always false.</summary>
    private static bool Polled()
    {
        Threading.Scheduler.Poll(runsWork: true);
        return false;
    }

    public bool TryPeek(out T result) => _items.TryPeek(out result);

    public void Clear() => _items.Clear();

    public T[] ToArray() => _items.ToArray();

    public void CopyTo(T[] array, int index) => ToArray().CopyTo(array, index);

    void ICollection.CopyTo(Array array, int index) => ToArray().CopyTo(array, index);

    bool IProducerConsumerCollection<T>.TryAdd(T item)
    {
        Enqueue(item);
        return true;
    }

    bool IProducerConsumerCollection<T>.TryTake(out T item) => TryDequeue(out item);

    public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)ToArray()).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
