// arities: 1-7
// expand: Self=Tuple Kind=class Storage={~get;~} Holder=static~partial~class
// expand: Self=ValueTuple Kind=struct Storage=; Holder=partial~struct
namespace System;

public partial Kind Self</*each*/T_n/*,*/> : ITupleItems
{
    /*each*/public T_n Item_n Storage /*end*/

    public Self(/*each*/T_n item_n/*,*/)
    {
        /*each*/Item_n = item_n;/*end*/
    }

    int ITuple.Length => ARITY;

    object ITuple.this[int index] =>
        (index + 1) switch
        {
            /*each*/_n => Item_n,/*end*/
            _ => throw new IndexOutOfRangeException(),
        };
}

public Holder Self
{
    public static Self</*each*/T_n/*,*/> Create</*each*/T_n/*,*/>(/*each*/T_n item_n/*,*/) => new(/*each*/item_n/*,*/);
}
