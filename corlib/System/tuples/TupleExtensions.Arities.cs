// arities: 1-7
namespace System;

public static partial class TupleExtensions
{
    public static void Deconstruct</*each*/T_n/*,*/>(this Tuple</*each*/T_n/*,*/> value, /*each*/out T_n item_n/*,*/)
    {
        /*each*/item_n = value.Item_n;/*end*/
    }

    public static ValueTuple</*each*/T_n/*,*/> ToValueTuple</*each*/T_n/*,*/>(this Tuple</*each*/T_n/*,*/> value) =>
        new(/*each*/value.Item_n/*,*/);

    public static Tuple</*each*/T_n/*,*/> ToTuple</*each*/T_n/*,*/>(this ValueTuple</*each*/T_n/*,*/> value) =>
        new(/*each*/value.Item_n/*,*/);
}
