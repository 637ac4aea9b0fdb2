namespace System.Reflection;

public partial class FieldInfo : MemberInfo
{
    internal FieldInfo(object handle) => Handle = handle;

    internal override object Handle { get; }
    public override string Name => Members.Name(Handle);
    public override Type DeclaringType => Members.Owner(Handle);
    public override MemberTypes MemberType => MemberTypes.Field;
    public Type FieldType => Members.Signature(Handle)[0];
    public bool IsPublic => Access == PublicAccess;
    public bool IsPrivate => Access == PrivateAccess;
    public bool IsStatic => (Flags & StaticFlag) != 0;
    public bool IsInitOnly => (Flags & 0x20) != 0;
    public bool IsLiteral => (Flags & 0x40) != 0;

    private object Target(object obj) =>
        IsStatic ? null
        : obj is null ? throw new TargetException("Non-static field requires a target.")
        : DeclaringType.IsInstanceOfType(obj) ? obj
        : throw new ArgumentException(
            $"Field '{Name}' defined on type '{DeclaringType}' is not a field on the target object which is of type '{obj.GetType()}'."
        );

    public object GetValue(object obj) => Members.Load(Handle, Target(obj));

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

    public override string ToString() => $"{Members.Spell(FieldType)} {Name}";
}
