namespace System.Reflection;

public partial class PropertyInfo : MemberInfo
{
    internal PropertyInfo(string name, object getter, object setter)
    {
        Name = name;
        GetMethod = getter is null ? null : new(getter);
        SetMethod = setter is null ? null : new(setter);
    }

    public MethodInfo GetMethod { get; }
    public MethodInfo SetMethod { get; }
    private MethodInfo MostVisible => (GetMethod?.Access ?? -1) >= (SetMethod?.Access ?? -1) ? GetMethod : SetMethod;
    internal override object Handle => MostVisible.Handle;
    public override string Name { get; }
    public override Type DeclaringType => MostVisible.DeclaringType;
    public override MemberTypes MemberType => MemberTypes.Property;
    public Type PropertyType => GetMethod?.ReturnType ?? SetMethod.ParameterTypes[^1];
    public bool CanRead => GetMethod is not null;
    public bool CanWrite => SetMethod is not null;

    public MethodInfo GetGetMethod() => GetMethod?.IsPublic == true ? GetMethod : null;

    public MethodInfo GetSetMethod() => SetMethod?.IsPublic == true ? SetMethod : null;

    public ParameterInfo[] GetIndexParameters() => GetMethod?.GetParameters() ?? SetMethod.GetParameters()[..^1];

    public object GetValue(object obj) => GetValue(obj, null);

    public object GetValue(object obj, object[] index) =>
        (GetMethod ?? throw new ArgumentException("Property Get method was not found.")).Invoke(obj, index);

    public void SetValue(object obj, object value) => SetValue(obj, value, null);

    public void SetValue(object obj, object value, object[] index) =>
        (SetMethod ?? throw new ArgumentException("Property set method not found.")).Invoke(
            obj,
            [.. index ?? [], value]
        );

    public override string ToString() =>
        $"{Members.Spell(PropertyType)} {Name}"
        + (
            GetIndexParameters() is [_, ..] indexes
                ? $" [{string.Join(", ", Array.ConvertAll(indexes, index => Members.Spell(index.ParameterType)))}]"
                : ""
        );
}
