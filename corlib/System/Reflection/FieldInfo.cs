namespace System.Reflection;

public partial class FieldInfo : MemberInfo
{
    internal FieldInfo(object handle) => Handle = handle;

    public override MemberTypes MemberType => MemberTypes.Field;
    public Type FieldType => field ??= Members.Signature(Handle)[0];
    public RuntimeFieldHandle FieldHandle => new(Handle);
    public bool IsInitOnly => Has(FieldAttributes.InitOnly);
    public bool IsLiteral => Has(FieldAttributes.Literal);
    public bool IsNotSerialized => Has(FieldAttributes.NotSerialized);

    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle) =>
        Array.Find(Members.Owner(handle._field).GetFields(Type.Declared), each => each.Handle == handle._field);

    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType) =>
        GetFieldFromHandle(handle);

    public object GetRawConstantValue() => IsLiteral ? Rows.Constant(Row) : throw new InvalidOperationException();

    private object Target(object obj) =>
        IsStatic ? null
        : obj is null ? throw new TargetException("Non-static field requires a target.")
        : DeclaringType.IsInstanceOfType(obj) ? obj
        : throw new ArgumentException(
            $"Field '{Name}' defined on type '{DeclaringType}' is not a field on the target object which is of type '{obj.GetType()}'."
        );

    public object GetValue(object obj) =>
        IsLiteral ? Members.Typed(Rows.Constant(Row), FieldType) : Members.Load(Handle, Target(obj));

    public void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture) =>
        SetValue(obj, value);

    public void SetValue(object obj, object value)
    {
        if (IsLiteral)
            throw new FieldAccessException("Cannot set a constant field.");
        if (IsStatic && IsInitOnly)
            throw new FieldAccessException(
                $"Cannot set initonly static field '{Name}' after type '{DeclaringType}' is initialized."
            );
        Members.Store(Handle, Target(obj), Members.Coerce(value, FieldType));
    }

    public Type[] GetRequiredCustomModifiers() => Members.Modifiers(Handle, 0, true);

    public Type[] GetOptionalCustomModifiers() => Members.Modifiers(Handle, 0, false);

    public override string ToString() => $"{Members.Spell(FieldType)} {Name}";
}
