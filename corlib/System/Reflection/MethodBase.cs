using System.Linq;

namespace System.Reflection;

public abstract partial class MethodBase : MemberInfo
{
    private ParameterInfo[] _parameters;

    private protected MethodBase(object handle) => Handle = handle;

    internal static MethodBase Of(object handle) =>
        handle is null ? null
        : Rows.Name(Rows.Of(handle)) is ".ctor" or ".cctor" ? new RuntimeConstructorInfo(handle)
        : new RuntimeMethodInfo(handle);

    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle) => Of(handle._method);

    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType) =>
        Of(handle._method);

    public static MethodBase GetCurrentMethod() => Of(Members.Caller(0));

    internal Type[] ParameterTypes => field ??= Members.Signature(Handle)[1..];
    public RuntimeMethodHandle MethodHandle => new(Handle);
    public CallingConventions CallingConvention =>
        CallingConventions.Standard | (IsStatic ? 0 : CallingConventions.HasThis);
    public bool IsConstructor => this is ConstructorInfo && !IsStatic;
    public bool IsVirtual => Has(MethodAttributes.Virtual);
    public bool IsFinal => Has(MethodAttributes.Final);
    public bool IsAbstract => Has(MethodAttributes.Abstract);
    public bool IsHideBySig => Has(MethodAttributes.HideBySig);
    internal bool IsOverride => IsVirtual && !Has(MethodAttributes.NewSlot);
    public bool IsGenericMethod => GetGenericArguments().Length > 0;
    public bool IsGenericMethodDefinition => IsGenericMethod && Members.Instantiate(Handle, null) == Handle;
    public bool IsConstructedGenericMethod => IsGenericMethod && !IsGenericMethodDefinition;
    public bool ContainsGenericParameters =>
        DeclaringType.ContainsGenericParameters
        || Array.Exists(GetGenericArguments(), type => type.ContainsGenericParameters);

    public MethodImplAttributes MethodImplementationFlags => MethodBody.ImplementationFlags(Handle);

    public MethodImplAttributes GetMethodImplementationFlags() => MethodImplementationFlags;

    public MethodBody GetMethodBody() => MethodBody.Of(Handle);

    public Type[] GetGenericArguments() => Members.TypeArguments(Handle);

    public ParameterInfo[] GetParameters()
    {
        if (_parameters is null || (_parameters is [var first, ..] && (object)first.Member != this))
        {
            object[] rows = Rows.Parameters(Row);
            _parameters = [.. ParameterTypes.Select((type, i) => new RuntimeParameterInfo(this, i, type, rows[i + 1]))];
        }
        return [.. _parameters];
    }

    public object Invoke(object obj, object[] parameters) => Invoke(obj, default, null, parameters, null);

    public object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        if (ContainsGenericParameters)
            throw new InvalidOperationException(
                "Late bound operations cannot be performed on types or methods for which ContainsGenericParameters is true."
            );
        if (!IsStatic && !DeclaringType.IsInstanceOfType(obj))
            throw new TargetException(
                obj is null
                    ? "Non-static method requires a target."
                    : $"Object type {DeclaringType} does not match target type {obj.GetType()}."
            );
        return Run(IsStatic ? null : obj, invokeAttr, parameters);
    }

    /// <summary>A constructor with no target is a string's.</summary>
    private protected object Run(object target, BindingFlags flags, object[] parameters)
    {
        Type[] types = ParameterTypes;
        if ((parameters?.Length ?? 0) != types.Length)
            throw new TargetParameterCountException("Parameter count mismatch.");
        object[] arguments = Scratch.Array<object>(types.Length);
        for (int i = 0; i < types.Length; i++)
            arguments[i] = Members.Coerce(parameters[i] is Missing ? DefaultAt(i) : parameters[i], types[i]);
        object result;
        try
        {
            result =
                target is null && IsConstructor
                    ? Members.NewString(Handle, arguments)
                    : Members.Call(Handle, target, arguments);
        }
        catch (Exception cause) when ((flags & BindingFlags.DoNotWrapExceptions) == 0)
        {
            throw new TargetInvocationException(cause);
        }
        for (int i = 0; i < types.Length; i++)
            if (types[i].IsByRef || parameters[i] is Missing)
                parameters[i] = arguments[i];
        return result;
    }

    private object DefaultAt(int position) =>
        GetParameters()[position].DefaultValue is not DBNull and var value
            ? Members.Typed(value, Nullable.GetUnderlyingType(ParameterTypes[position]) ?? typeof(object))
            : throw new ArgumentException("Missing parameter does not have a default value.", "parameters");

    public override string ToString() =>
        $"{Members.Spell(Members.Signature(Handle)[0])} {Name}{(IsGenericMethod ? $"[{string.Join(',', GetGenericArguments().Select(type => type.Name))}]" : "")}({string.Join(", ", ParameterTypes.Select(Members.Spell))})";
}
