// arities: 7-7
// expand: Self=Tuple Kind=class Storage={~get;~} Holder=static~partial~class Constraint= Refusal="The last element of an eight element tuple must be a Tuple."
// expand: Self=ValueTuple Kind=struct Storage=; Holder=partial~struct Constraint=where~TRest:struct Refusal="The last element of an eight element ValueTuple must be a ValueTuple."
namespace System;

public partial Kind Self</*each*/T_n/*,*/, TRest> : ITupleItems
    Constraint
{
    /*each*/public T_n Item_n Storage /*end*/
    public TRest Rest Storage

    public Self(/*each*/T_n item_n/*,*/, TRest rest)
    {
        /*each*/Item_n = item_n;/*end*/
        Rest = rest is ITupleItems ? rest : throw new ArgumentException(Refusal);
    }

    int ITuple.Length => ARITY + ((ITuple)Rest).Length;

    object ITuple.this[int index] =>
        (index + 1) switch
        {
            /*each*/_n => Item_n,/*end*/
            _ => ((ITuple)Rest)[index - ARITY],
        };
}

public Holder Self
{
    public static Self</*each*/T_n/*,*/, Self<T8>> Create</*each*/T_n/*,*/, T8>(/*each*/T_n item_n/*,*/, T8 item8) =>
        new(/*each*/item_n/*,*/, Create(item8));
}
