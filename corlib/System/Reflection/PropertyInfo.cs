namespace System.Reflection;

public partial class PropertyInfo
{
    public override MemberTypes MemberType => MemberTypes.Property;
    public PropertyAttributes Attributes => (PropertyAttributes)Rows.Flags(Row);
    public Type PropertyType => GetMethod?.ReturnType ?? SetMethod.ParameterTypes[^1];
    internal Type[] IndexTypes => GetMethod?.ParameterTypes ?? SetMethod.ParameterTypes[..^1];
    public bool CanRead => GetMethod is not null;
    public bool CanWrite => SetMethod is not null;

    public MethodInfo[] GetAccessors() => GetAccessors(false);

    public MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll([GetGetMethod(nonPublic), GetSetMethod(nonPublic)], (MethodInfo method) => method is not null);

    public ParameterInfo[] GetIndexParameters() => GetMethod?.GetParameters() ?? SetMethod.GetParameters()[..^1];

    public object GetValue(object obj) => GetValue(obj, null);

    public object GetValue(object obj, object[] index) => GetValue(obj, default, null, index, null);

    public object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture) =>
        (GetMethod ?? throw new ArgumentException("Property Get method was not found.")).Invoke(
            obj,
            invokeAttr,
            binder,
            index,
            culture
        );

    public void SetValue(object obj, object value) => SetValue(obj, value, null);

    public void SetValue(object obj, object value, object[] index) => SetValue(obj, value, default, null, index, null);

    public void SetValue(
        object obj,
        object value,
        BindingFlags invokeAttr,
        Binder binder,
        object[] index,
        CultureInfo culture
    ) =>
        (SetMethod ?? throw new ArgumentException("Property set method not found.")).Invoke(
            obj,
            invokeAttr,
            binder,
            [.. index ?? [], value],
            culture
        );

    public Type[] GetRequiredCustomModifiers() =>
        Members.Modifiers(Handle, GetMethod?.Handle == Handle ? 0 : SetMethod.ParameterTypes.Length, true);

    public Type[] GetOptionalCustomModifiers() =>
        Members.Modifiers(Handle, GetMethod?.Handle == Handle ? 0 : SetMethod.ParameterTypes.Length, false);

    public override string ToString() =>
        $"{Members.Spell(PropertyType)} {Name}"
        + (IndexTypes is [] ? "" : $" [{string.Join(", ", Array.ConvertAll(IndexTypes, Members.Spell))}]");
}
