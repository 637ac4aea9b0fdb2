using System.Linq;

namespace System.Reflection;

public abstract partial class MethodBase : MemberInfo
{
    private ParameterInfo[] _parameters;

    private protected MethodBase(object handle) => Handle = handle;

    internal static MethodBase Of(object handle) =>
        handle is null ? null
        : Rows.Name(Rows.Of(handle)) is ".ctor" or ".cctor" ? new ConstructorInfo(handle)
        : new MethodInfo(handle);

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

    public Type[] GetGenericArguments() => Members.TypeArguments(Handle);

    public ParameterInfo[] GetParameters()
    {
        if (_parameters is null || (_parameters is [var first, ..] && (object)first.Member != this))
        {
            object[] rows = Rows.Parameters(Row);
            _parameters = [.. ParameterTypes.Select((type, i) => new ParameterInfo(this, i, type, rows[i + 1]))];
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

public partial class MethodInfo : MethodBase
{
    internal MethodInfo(object handle)
        : base(handle) { }

    public override MemberTypes MemberType => MemberTypes.Method;
    public Type ReturnType => Members.Signature(Handle)[0];
    public ParameterInfo ReturnParameter => new(this, -1, ReturnType, Rows.Parameters(Row)[0]);
    public ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;

    internal override MemberInfo Ancestor =>
        IsOverride && DeclaringType.BaseType?.GetMethods(Type.Everything).FirstOrDefault(Hides) is { } above
            ? new MethodInfo(above.Handle)
            : null;

    internal override bool Hides(MemberInfo inherited) =>
        IsOverride
        && inherited is MethodInfo { IsVirtual: true } other
        && Name == other.Name
        && ToString() == other.ToString();

    public MethodInfo GetBaseDefinition() =>
        ((MethodInfo)Ancestor)?.GetBaseDefinition() ?? (IsVirtual ? new(Handle) : this);

    public MethodInfo GetGenericMethodDefinition() =>
        IsGenericMethod ? new(Members.Instantiate(Handle, null)) : throw new InvalidOperationException();

    public MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        Check.NotNull(typeArguments);
        if (!IsGenericMethodDefinition)
            throw new InvalidOperationException(
                $"{this} is not a GenericMethodDefinition. MakeGenericMethod may only be called on a method for which MethodBase.IsGenericMethodDefinition is true."
            );
        Type[] parameters = GetGenericArguments();
        if (parameters.Length != typeArguments.Length)
            throw new ArgumentException(
                $"The type or method has {parameters.Length} generic parameter(s), but {typeArguments.Length} generic argument(s) were provided. A generic argument must be provided for each generic parameter."
            );
        foreach (Type argument in typeArguments)
            Check.NotNull(argument, null);
        object instance = Members.Instantiate(Handle, typeArguments);
        Binding.CheckConstraints(instance, this, parameters, typeArguments);
        return new(instance);
    }

    public Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

    public Delegate CreateDelegate(Type delegateType, object target) =>
        Delegate.CreateDelegate(delegateType, target, this);

    public T CreateDelegate<T>()
        where T : Delegate => (T)CreateDelegate(typeof(T));

    public T CreateDelegate<T>(object target)
        where T : Delegate => (T)CreateDelegate(typeof(T), target);
}

public partial class ConstructorInfo : MethodBase
{
    public static readonly string ConstructorName = ".ctor",
        TypeConstructorName = ".cctor";

    internal ConstructorInfo(object handle)
        : base(handle) { }

    public override MemberTypes MemberType => MemberTypes.Constructor;

    public object Invoke(object[] parameters) => Invoke(default, null, parameters, null);

    public object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        Type type = DeclaringType;
        if (type == typeof(string))
            return Run(null, invokeAttr, parameters);
        if (Nullable.GetUnderlyingType(type) is { } underlying)
            return Members.Coerce(parameters[0], underlying);
        if (type.IsSubclassOf(typeof(Delegate)))
            throw Engine.Lacks("constructing a delegate by reflection");
        object instance = RuntimeHelpers.GetUninitializedObject(type);
        Invoke(instance, invokeAttr, binder, parameters, culture);
        return instance;
    }
}
