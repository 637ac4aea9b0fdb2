namespace System;

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5>>,
        ITupleItems
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5> other) =>
        TupleItems.Equal(Item1, other.Item1)
        && TupleItems.Equal(Item2, other.Item2)
        && TupleItems.Equal(Item3, other.Item3)
        && TupleItems.Equal(Item4, other.Item4)
        && TupleItems.Equal(Item5, other.Item5);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5> other)
    {
        int order = 0;
        _ =
            TupleItems.Differ(Item1, other.Item1, ref order)
            || TupleItems.Differ(Item2, other.Item2, ref order)
            || TupleItems.Differ(Item3, other.Item3, ref order)
            || TupleItems.Differ(Item4, other.Item4, ref order)
            || TupleItems.Differ(Item5, other.Item5, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 5;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            2 => Item3,
            3 => Item4,
            4 => Item5,
            _ => throw new IndexOutOfRangeException(),
        };
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5, T6>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6>>,
        ITupleItems
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;
    public T6 Item6;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
        TupleItems.Equal(Item1, other.Item1)
        && TupleItems.Equal(Item2, other.Item2)
        && TupleItems.Equal(Item3, other.Item3)
        && TupleItems.Equal(Item4, other.Item4)
        && TupleItems.Equal(Item5, other.Item5)
        && TupleItems.Equal(Item6, other.Item6);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6> other)
    {
        int order = 0;
        _ =
            TupleItems.Differ(Item1, other.Item1, ref order)
            || TupleItems.Differ(Item2, other.Item2, ref order)
            || TupleItems.Differ(Item3, other.Item3, ref order)
            || TupleItems.Differ(Item4, other.Item4, ref order)
            || TupleItems.Differ(Item5, other.Item5, ref order)
            || TupleItems.Differ(Item6, other.Item6, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 6;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            2 => Item3,
            3 => Item4,
            4 => Item5,
            5 => Item6,
            _ => throw new IndexOutOfRangeException(),
        };
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>,
        ITupleItems
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;
    public T6 Item6;
    public T7 Item7;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
        Item7 = item7;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
        TupleItems.Equal(Item1, other.Item1)
        && TupleItems.Equal(Item2, other.Item2)
        && TupleItems.Equal(Item3, other.Item3)
        && TupleItems.Equal(Item4, other.Item4)
        && TupleItems.Equal(Item5, other.Item5)
        && TupleItems.Equal(Item6, other.Item6)
        && TupleItems.Equal(Item7, other.Item7);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other)
    {
        int order = 0;
        _ =
            TupleItems.Differ(Item1, other.Item1, ref order)
            || TupleItems.Differ(Item2, other.Item2, ref order)
            || TupleItems.Differ(Item3, other.Item3, ref order)
            || TupleItems.Differ(Item4, other.Item4, ref order)
            || TupleItems.Differ(Item5, other.Item5, ref order)
            || TupleItems.Differ(Item6, other.Item6, ref order)
            || TupleItems.Differ(Item7, other.Item7, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 7;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            2 => Item3,
            3 => Item4,
            4 => Item5,
            5 => Item6,
            6 => Item7,
            _ => throw new IndexOutOfRangeException(),
        };
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>,
        ITupleItems
    where TRest : struct
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;
    public T6 Item6;
    public T7 Item7;
    public TRest Rest;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
    {
        if (rest is not ITupleItems)
            throw new ArgumentException("The last element of an eight element ValueTuple must be a ValueTuple.");
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
        Item7 = item7;
        Rest = rest;
    }

    public override bool Equals(object obj) =>
        obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Equals(other);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
        TupleItems.Equal(Item1, other.Item1)
        && TupleItems.Equal(Item2, other.Item2)
        && TupleItems.Equal(Item3, other.Item3)
        && TupleItems.Equal(Item4, other.Item4)
        && TupleItems.Equal(Item5, other.Item5)
        && TupleItems.Equal(Item6, other.Item6)
        && TupleItems.Equal(Item7, other.Item7)
        && TupleItems.Equal(Rest, other.Rest);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other)
    {
        int order = 0;
        _ =
            TupleItems.Differ(Item1, other.Item1, ref order)
            || TupleItems.Differ(Item2, other.Item2, ref order)
            || TupleItems.Differ(Item3, other.Item3, ref order)
            || TupleItems.Differ(Item4, other.Item4, ref order)
            || TupleItems.Differ(Item5, other.Item5, ref order)
            || TupleItems.Differ(Item6, other.Item6, ref order)
            || TupleItems.Differ(Item7, other.Item7, ref order)
            || TupleItems.Differ(Rest, other.Rest, ref order);
        return order;
    }

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7, Rest);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 7 + ((ITuple)Rest).Length;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            1 => Item2,
            2 => Item3,
            3 => Item4,
            4 => Item5,
            5 => Item6,
            6 => Item7,
            _ => ((ITuple)Rest)[index - 7],
        };
}
