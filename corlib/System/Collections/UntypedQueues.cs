// expand: Self=Queue Put=Enqueue Take=Dequeue QUEUE
// expand: Self=Stack Put=Push Take=Pop

namespace System.Collections;

public class Self : ICollection, ICloneable
{
    private readonly Self<object> _items = new();

    public Self() { }

    public Self(int capacity) => _items.EnsureCapacity(capacity);

#if QUEUE
    public virtual void TrimToSize() => _items.TrimExcess(Count);
#endif

    public Self(ICollection col)
    {
        Check.NotNull(col);
        foreach (object item in col)
            _items.Put(item);
    }

    public virtual int Count => _items.Count;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual void Put(object obj) => _items.Put(obj);

    public virtual object Take() => _items.Take();

    public virtual object Peek() => _items.Peek();

    public virtual void Clear() => _items.Clear();

    public virtual bool Contains(object obj) => _items.Contains(obj);

    public virtual object[] ToArray() => _items.ToArray();

    public virtual void CopyTo(Array array, int index) => ToArray().CopyTo(array, index);

    public virtual IEnumerator GetEnumerator() => _items.GetEnumerator();

    // Copying twice undoes a stack's reversal.
    public virtual object Clone() => new Self(new Self(this));
}
