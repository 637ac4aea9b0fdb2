// expand: Self=ConstructorInvoker Member=ConstructorInfo object~obj,= obj,= MAKES
// expand: Self=MethodInvoker Member=MethodBase
namespace System.Reflection;

public sealed class Self
{
    private readonly Member _member;

    private Self(Member member) => _member = member;

    public static Self Create(Member member) => new(member);

    public object Invoke(object obj, Span<object> arguments)
    {
        object[] values = arguments.ToArray();
        object result = _member.Invoke(obj, BindingFlags.DoNotWrapExceptions, null, values, null);
        values.CopyTo(arguments);
        return result;
    }

    public object Invoke(object obj, object arg1) => Invoke(obj, [arg1]);

    public object Invoke(object obj, object arg1, object arg2) => Invoke(obj, [arg1, arg2]);

    public object Invoke(object obj, object arg1, object arg2, object arg3) => Invoke(obj, [arg1, arg2, arg3]);

    public object Invoke(object obj, object arg1, object arg2, object arg3, object arg4) =>
        Invoke(obj, [arg1, arg2, arg3, arg4]);

#if MAKES
    public object Invoke() => Invoke([]);
#else
    public object Invoke(object obj) => Invoke(obj, []);
#endif
}
