// expand: Home=Generic Self=List
// expand: Home=ObjectModel Self=Collection

namespace System.Collections.Home;

public partial class Self<T>
{
    bool IList.IsFixedSize => false;
    bool IList.IsReadOnly => ((ICollection<T>)this).IsReadOnly;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    object IList.this[int index]
    {
        get => this[index];
        set => this[index] = Untyped.Cast<T>(value);
    }

    int IList.Add(object value)
    {
        Add(Untyped.Cast<T>(value, value is null ? "item" : nameof(value)));
        return Count - 1;
    }

    void IList.Insert(int index, object value) => Insert(index, Untyped.Cast<T>(value));

    bool IList.Contains(object value) => Untyped.Fits<T>(value) && Contains((T)value);

    int IList.IndexOf(object value) => Untyped.Fits<T>(value) ? IndexOf((T)value) : -1;

    void IList.Remove(object value)
    {
        if (Untyped.Fits<T>(value))
            Remove((T)value);
    }

    void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo(this, Count, array, index);
}
