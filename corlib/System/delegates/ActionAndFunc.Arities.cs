// arities: 2-16
namespace System;

public delegate void Action</*each*/in T_n/*,*/>(/*each*/T_n arg_n/*,*/)
    /*each*/where T_n : allows ref struct /*end*/;

public delegate TResult Func</*each*/in T_n/*,*/, out TResult>(/*each*/T_n arg_n/*,*/)
    /*each*/where T_n : allows ref struct /*end*/
    where TResult : allows ref struct;
