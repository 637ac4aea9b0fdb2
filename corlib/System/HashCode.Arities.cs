// arities: 1-8
namespace System;

public partial struct HashCode
{
    public static int Combine</*each*/T_n/*,*/>(/*each*/T_n value_n/*,*/) =>
        (int)/*each*/Mix(/*end*/0, /*each*/value_n)/*,*/;
}
