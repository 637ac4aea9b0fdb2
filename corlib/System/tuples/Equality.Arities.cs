// arities: 1-8
// expand: T8=TRest Item8=Rest
namespace System;

public partial class Tuple</*each*/T_n/*,*/>
{
    public override bool Equals(object obj) => TupleItems.Equal(this, obj, EqualityComparer<object>.Default);

    public override int GetHashCode() => TupleItems.Hash(this, EqualityComparer<object>.Default);

    public override string ToString() => TupleItems.Text(this);
}

[StructLayout(ARITY == 1 ? LayoutKind.Sequential : LayoutKind.Auto)]
public partial struct ValueTuple</*each*/T_n/*,*/>
    : IEquatable<ValueTuple</*each*/T_n/*,*/>>, IComparable<ValueTuple</*each*/T_n/*,*/>>
{
    public override bool Equals(object obj) => obj is ValueTuple</*each*/T_n/*,*/> other && Equals(other);

    public bool Equals(ValueTuple</*each*/T_n/*,*/> other) => /*each*/TupleItems.Equal(Item_n, other.Item_n)/*&&*/;

    public int CompareTo(ValueTuple</*each*/T_n/*,*/> other)
    {
        int order = 0;
        _ = /*each*/TupleItems.Differ(Item_n, other.Item_n, ref order)/*||*/;
        return order;
    }

    public override int GetHashCode() => ARITY == 1 ? Item1?.GetHashCode() ?? 0 : HashCode.Combine(/*each*/Item_n/*,*/);

    public override string ToString() => TupleItems.Text(this);
}
