namespace System.Reflection;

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
