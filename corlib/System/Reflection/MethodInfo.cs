using System.Linq;

namespace System.Reflection;

public partial class MethodInfo : MethodBase
{
    internal MethodInfo(object handle)
        : base(handle) { }

    public override MemberTypes MemberType => MemberTypes.Method;
    public Type ReturnType => Members.Signature(Handle)[0];
    public ParameterInfo ReturnParameter => new RuntimeParameterInfo(this, -1, ReturnType, Rows.Parameters(Row)[0]);
    public ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;

    internal override MemberInfo Ancestor =>
        IsOverride && DeclaringType.BaseType?.GetMethods(Type.Everything).FirstOrDefault(Hides) is { } above
            ? new RuntimeMethodInfo(above.Handle)
            : null;

    internal override bool Hides(MemberInfo inherited) =>
        IsOverride
        && inherited is MethodInfo { IsVirtual: true } other
        && Name == other.Name
        && ToString() == other.ToString();

    public MethodInfo GetBaseDefinition() =>
        ((MethodInfo)Ancestor)?.GetBaseDefinition() ?? (IsVirtual ? new RuntimeMethodInfo(Handle) : this);

    public MethodInfo GetGenericMethodDefinition() =>
        IsGenericMethod
            ? new RuntimeMethodInfo(Members.Instantiate(Handle, null))
            : throw new InvalidOperationException();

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
        return new RuntimeMethodInfo(instance);
    }

    public Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

    public Delegate CreateDelegate(Type delegateType, object target) =>
        Delegate.CreateDelegate(delegateType, target, this);

    public T CreateDelegate<T>()
        where T : Delegate => (T)CreateDelegate(typeof(T));

    public T CreateDelegate<T>(object target)
        where T : Delegate => (T)CreateDelegate(typeof(T), target);
}
