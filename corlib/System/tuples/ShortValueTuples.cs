namespace System;

public struct ValueTuple<T1> : IEquatable<ValueTuple<T1>>, IComparable<ValueTuple<T1>>, ITupleItems
{
    public T1 Item1;

    public ValueTuple(T1 item1)
    {
        Item1 = item1;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1> other && Equals(other);

    public bool Equals(ValueTuple<T1> other) => TupleItems.Equal(Item1, other.Item1);

    public int CompareTo(ValueTuple<T1> other)
    {
        int order = 0;
        _ = TupleItems.Differ(Item1, other.Item1, ref order);
        return order;
    }

    public override int GetHashCode() => Item1?.GetHashCode() ?? 0;

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 1;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            _ => throw new IndexOutOfRangeException(),
        };
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2> : IEquatable<ValueTuple<T1, T2>>, IComparable<ValueTuple<T1, T2>>, ITupleItems
{
    public T1 Item1;
    public T2 Item2;

    public ValueTuple(T1 item1, T2 item2)
    {
        Item1 = item1;
        Item2 = item2;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2> other) =>
        TupleItems.Equal(Item1, other.Item1) && TupleItems.Equal(Item2, other.Item2);

    public int CompareTo(ValueTuple<T1, T2> other)
    {
        int order = 0;
        _ = TupleItems.Differ(Item1, other.Item1, ref order) || TupleItems.Differ(Item2, other.Item2, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 2;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            _ => throw new IndexOutOfRangeException(),
        };
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3>
    : IEquatable<ValueTuple<T1, T2, T3>>,
        IComparable<ValueTuple<T1, T2, T3>>,
        ITupleItems
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;

    public ValueTuple(T1 item1, T2 item2, T3 item3)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2, T3> other) =>
        TupleItems.Equal(Item1, other.Item1)
        && TupleItems.Equal(Item2, other.Item2)
        && TupleItems.Equal(Item3, other.Item3);

    public int CompareTo(ValueTuple<T1, T2, T3> other)
    {
        int order = 0;
        _ =
            TupleItems.Differ(Item1, other.Item1, ref order)
            || TupleItems.Differ(Item2, other.Item2, ref order)
            || TupleItems.Differ(Item3, other.Item3, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 3;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            2 => Item3,
            _ => throw new IndexOutOfRangeException(),
        };
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4>
    : IEquatable<ValueTuple<T1, T2, T3, T4>>,
        IComparable<ValueTuple<T1, T2, T3, T4>>,
        ITupleItems
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2, T3, T4> other) =>
        TupleItems.Equal(Item1, other.Item1)
        && TupleItems.Equal(Item2, other.Item2)
        && TupleItems.Equal(Item3, other.Item3)
        && TupleItems.Equal(Item4, other.Item4);

    public int CompareTo(ValueTuple<T1, T2, T3, T4> other)
    {
        int order = 0;
        _ =
            TupleItems.Differ(Item1, other.Item1, ref order)
            || TupleItems.Differ(Item2, other.Item2, ref order)
            || TupleItems.Differ(Item3, other.Item3, ref order)
            || TupleItems.Differ(Item4, other.Item4, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 4;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            2 => Item3,
            3 => Item4,
            _ => throw new IndexOutOfRangeException(),
        };
}
