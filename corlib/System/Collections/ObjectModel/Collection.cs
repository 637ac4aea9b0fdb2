namespace System.Collections.ObjectModel;

public partial class Collection<T>(IList<T> list) : IList<T>, IList, IReadOnlyList<T>
{
    public Collection()
        : this(new List<T>()) { }

    protected IList<T> Items { get; } = list ?? throw new ArgumentNullException(nameof(list));
    public int Count => Items.Count;
    bool ICollection<T>.IsReadOnly => Items.IsReadOnly;

    private void CheckWritable()
    {
        if (Items.IsReadOnly)
            throw Errors.ReadOnly();
    }

    public T this[int index]
    {
        get => Items[index];
        set
        {
            CheckWritable();
            Check.Index(index, Count);
            SetItem(index, value);
        }
    }

    public void Add(T item) => Insert(Count, item);

    public void Insert(int index, T item)
    {
        CheckWritable();
        Check.Position(index, Count);
        InsertItem(index, item);
    }

    public void RemoveAt(int index)
    {
        CheckWritable();
        Check.Index(index, Count);
        RemoveItem(index);
    }

    public bool Remove(T item)
    {
        CheckWritable();
        int index = IndexOf(item);
        if (index >= 0)
            RemoveItem(index);
        return index >= 0;
    }

    public void Clear()
    {
        CheckWritable();
        ClearItems();
    }

    public bool Contains(T item) => Items.Contains(item);

    public int IndexOf(T item) => Items.IndexOf(item);

    public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);

    public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    protected virtual void ClearItems() => Items.Clear();

    protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);

    protected virtual void RemoveItem(int index) => Items.RemoveAt(index);

    protected virtual void SetItem(int index, T item) => Items[index] = item;
}
