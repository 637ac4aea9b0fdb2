namespace System;

public class Tuple<T1> : ITupleItems
{
    public T1 Item1 { get; }

    public Tuple(T1 item1)
    {
        Item1 = item1;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

    public override string ToString() => TupleItems.Text(this);

    int ITuple.Length => 1;

    object ITuple.this[int index] =>
        index switch
        {
            0 => Item1,
            _ => throw new IndexOutOfRangeException(),
        };
}

public class Tuple<T1, T2> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }

    public Tuple(T1 item1, T2 item2)
    {
        Item1 = item1;
        Item2 = item2;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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

public class Tuple<T1, T2, T3> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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

public class Tuple<T1, T2, T3, T4> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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

public class Tuple<T1, T2, T3, T4, T5> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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

public class Tuple<T1, T2, T3, T4, T5, T6> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }
    public T6 Item6 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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

public class Tuple<T1, T2, T3, T4, T5, T6, T7> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }
    public T6 Item6 { get; }
    public T7 Item7 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
        Item7 = item7;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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

public class Tuple<T1, T2, T3, T4, T5, T6, T7, TRest> : ITupleItems
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }
    public T6 Item6 { get; }
    public T7 Item7 { get; }
    public TRest Rest { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
    {
        if (rest is not ITupleItems)
            throw new ArgumentException("The last element of an eight element tuple must be a Tuple.");
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
        Item7 = item7;
        Rest = rest;
    }

    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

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
