namespace System;

// What works on an array of any element type, through boxes.
public abstract partial class Array
{
    int ICollection.Count => Length;

    object IList.this[int index]
    {
        get => GetValue(index);
        set => SetValue(value, index);
    }

    bool IList.Contains(object value) => IndexOf(this, value) >= First;

    int IList.IndexOf(object value) => IndexOf(this, value);

    void IList.Clear() => Clear(this);

    int IList.Add(object value) => throw Errors.FixedSize();

    void IList.Insert(int index, object value) => throw Errors.FixedSize();

    void IList.Remove(object value) => throw Errors.FixedSize();

    void IList.RemoveAt(int index) => throw Errors.FixedSize();

    int IStructuralComparable.CompareTo(object other, IComparer comparer)
    {
        if (other is null)
            return 1;
        if (other is not Array array || array.Length != Length)
            throw new ArgumentException(
                "The object is not an array with the same number of elements as the array to compare it to.",
                nameof(other)
            );
        int order = 0;
        for (int i = 0; i < Length && order == 0; i++)
            order = comparer.Compare(GetValue(i), array.GetValue(i));
        return order;
    }

    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer)
    {
        if (other is not Array array || array.Length != Length)
            return false;
        for (int i = 0; i < Length; i++)
            if (!comparer.Equals(GetValue(i), array.GetValue(i)))
                return false;
        return true;
    }

    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer)
    {
        Check.NotNull(comparer);
        var hash = new HashCode();
        for (int i = Math.Max(0, Length - 8); i < Length; i++)
            hash.Add(comparer.GetHashCode(GetValue(i)));
        return hash.ToHashCode();
    }

    /// <summary>The lower bound of an array that must have one dimension.</summary>
    private static int Start(Array array, [CallerArgumentExpression(nameof(array))] string name = null)
    {
        Check.NotNull(array, name);
        return array.Rank == 1
            ? array.First
            : throw new RankException("Only single dimension arrays are supported here.");
    }

    private static object[] Boxes(Array array, int index, int length)
    {
        int from = index - Start(array);
        Check.Range(from, length, array.Length, nameof(index));
        object[] boxes = Scratch.Array<object>(length);
        for (int i = 0; i < length; i++)
            boxes[i] = array.BoxAt(from + i);
        return boxes;
    }

    private void Unbox(object[] boxes, int index)
    {
        for (int i = 0; i < boxes.Length; i++)
            UnboxAt(index - First + i, boxes[i]);
    }

    public static int IndexOf(Array array, object value) => IndexOf(array, value, Start(array), array.Length);

    public static int IndexOf(Array array, object value, int startIndex) =>
        IndexOf(array, value, startIndex, Start(array) + array.Length - startIndex);

    public static int IndexOf(Array array, object value, int startIndex, int count)
    {
        Check.SearchRange(startIndex - Start(array), count, array.Length, nameof(startIndex));
        for (int i = startIndex; i < startIndex + count; i++)
            if (Equals(array.GetValue(i), value))
                return i;
        return array.First - 1;
    }

    public static int LastIndexOf(Array array, object value)
    {
        int first = Start(array),
            i = first + array.Length - 1;
        while (i >= first && !Equals(array.GetValue(i), value))
            i--;
        return i;
    }

    public static void Reverse(Array array) => Reverse(array, Start(array), array.Length);

    public static void Reverse(Array array, int index, int length)
    {
        object[] boxes = Boxes(array, index, length);
        Reverse<object>(boxes);
        array.Unbox(boxes, index);
    }

    public static void Sort(Array array) => Sort(array, (IComparer)null);

    public static void Sort(Array array, IComparer comparer) => Sort(array, null, Start(array), array.Length, comparer);

    public static void Sort(Array array, int index, int length) => Sort(array, null, index, length, null);

    public static void Sort(Array array, int index, int length, IComparer comparer) =>
        Sort(array, null, index, length, comparer);

    public static void Sort(Array keys, Array items, int index, int length) => Sort(keys, items, index, length, null);

    public static int BinarySearch(Array array, int index, int length, object value) =>
        BinarySearch(array, index, length, value, null);

    public static void Sort(Array keys, Array items) => Sort(keys, items, null);

    public static void Sort(Array keys, Array items, IComparer comparer) =>
        Sort(keys, items, Start(keys), keys.Length, comparer);

    public static void Sort(Array keys, Array items, int index, int length, IComparer comparer)
    {
        object[] keyBoxes = Boxes(keys, index, length),
            itemBoxes = items is null ? Scratch.Array<object>(length) : Boxes(items, index, length);
        Sorting.Sort<object, object>(keyBoxes, itemBoxes, (comparer ?? Comparer.Default).Compare);
        keys.Unbox(keyBoxes, index);
        items?.Unbox(itemBoxes, index);
    }

    public static int BinarySearch(Array array, object value) => BinarySearch(array, value, null);

    public static int BinarySearch(Array array, object value, IComparer comparer) =>
        BinarySearch(array, Start(array), array.Length, value, comparer);

    public static int BinarySearch(Array array, int index, int length, object value, IComparer comparer)
    {
        Check.Range(index - Start(array), length, array.Length, nameof(index));
        for (int high = index + length - 1; index <= high; )
        {
            int middle = index + ((high - index) >> 1),
                order;
            try
            {
                order = (comparer ?? Comparer.Default).Compare(array.GetValue(middle), value);
            }
            catch (Exception cause)
            {
                throw Sorting.ComparerFailed(cause);
            }
            if (order == 0)
                return middle;
            if (order < 0)
                index = middle + 1;
            else
                high = middle - 1;
        }
        return ~index;
    }
}
