namespace System.Reflection;

public partial class ParameterInfo
{
    internal ParameterInfo(MemberInfo member, int position, Type type, object row) =>
        (Member, Position, ParameterType, Row) = (member, position, type, row);

    internal object Row { get; }
    public MemberInfo Member { get; }
    public int Position { get; }
    public Type ParameterType { get; }
    public string Name => Rows.Name(Row) is [_, ..] name ? name : null;
    public int MetadataToken => Rows.Token(Row);
    public ParameterAttributes Attributes => (ParameterAttributes)Rows.Flags(Row);
    public bool IsIn => (Attributes & ParameterAttributes.In) != 0;
    public bool IsOut => (Attributes & ParameterAttributes.Out) != 0;
    public bool IsOptional => (Attributes & ParameterAttributes.Optional) != 0;
    public bool IsRetval => (Attributes & ParameterAttributes.Retval) != 0;
    public bool HasDefaultValue => RawDefaultValue is not (DBNull or Missing);
    public object DefaultValue => HasDefaultValue ? Members.Typed(RawDefaultValue, ParameterType) : RawDefaultValue;

    public object RawDefaultValue =>
        (Attributes & ParameterAttributes.HasDefault) != 0 ? Rows.Constant(Row)
        : this.GetCustomAttribute<DecimalConstantAttribute>() is { } constant ? constant.Value
        : this.GetCustomAttribute<CustomConstantAttribute>() is { } custom ? custom.Value
        : IsOptional ? Missing.Value
        : DBNull.Value;

    public Type[] GetRequiredCustomModifiers() => Members.Modifiers(Member.Handle, Position + 1, true);

    public Type[] GetOptionalCustomModifiers() => Members.Modifiers(Member.Handle, Position + 1, false);

    public override string ToString() => $"{Members.Spell(ParameterType).Replace(" ByRef", "&")} {Name}".TrimEnd();
}

public sealed class Missing
{
    public static readonly Missing Value = Engine.Uncounted<Missing>();

    private Missing() { }
}
