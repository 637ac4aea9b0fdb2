// expand: Self=FieldInfo Bits=FieldAttributes
// expand: Self=MethodBase Bits=MethodAttributes
namespace System.Reflection;

public partial class Self
{
    internal override object Handle { get; }
    internal override object Row => field ??= Rows.Of(Handle);
    public override Type DeclaringType => Members.Owner(Handle);
    public Bits Attributes => (Bits)Flags;
    public bool IsPublic => Access == PublicAccess;
    public bool IsPrivate => Access == PrivateAccess;
    public bool IsAssembly => Access == (int)Bits.Assembly;
    public bool IsFamily => Access == (int)Bits.Family;
    public bool IsFamilyAndAssembly => Access == (int)Bits.FamANDAssem;
    public bool IsFamilyOrAssembly => Access == (int)Bits.FamORAssem;
    public bool IsStatic => Has(Bits.Static);
    public bool IsSpecialName => Has(Bits.SpecialName);

    private protected bool Has(Bits flag) => (Attributes & flag) != 0;
}
