namespace System;

public partial struct ValueTuple : IEquatable<ValueTuple>, IComparable<ValueTuple>, ITupleItems
{
    public override bool Equals(object obj) => obj is ValueTuple;

    public bool Equals(ValueTuple other) => true;

    public int CompareTo(ValueTuple other) => 0;

    public override int GetHashCode() => 0;

    public override string ToString() => "()";

    int ITuple.Length => 0;

    object ITuple.this[int index] => throw new IndexOutOfRangeException();

    public static ValueTuple Create() => default;
}
