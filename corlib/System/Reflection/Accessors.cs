// expand: Self=PropertyInfo First=GetMethod Second=SetMethod GetFirst=GetGetMethod GetSecond=GetSetMethod Siblings=GetProperties
// expand: Self=EventInfo First=AddMethod Second=RemoveMethod GetFirst=GetAddMethod GetSecond=GetRemoveMethod Siblings=GetEvents
namespace System.Reflection;

/// <summary>What properties and events share: each is a name for a pair of methods.</summary>
public partial class Self : MemberInfo
{
    internal Self(object row, object first, object second)
    {
        Row = row;
        First = (MethodInfo)MethodBase.Of(first);
        Second = (MethodInfo)MethodBase.Of(second);
    }

    internal override object Row { get; }
    public MethodInfo First { get; private set; }
    public MethodInfo Second { get; private set; }
    private MethodInfo MostVisible => (First?.Access ?? -1) >= (Second?.Access ?? -1) ? First : Second;
    internal override object Handle => MostVisible.Handle;
    internal override int Flags => MostVisible.Flags;
    public override Type DeclaringType => MostVisible.DeclaringType;
    public bool IsSpecialName => (Rows.Flags(Row) & (int)PropertyAttributes.SpecialName) != 0;

    internal override MemberInfo Ancestor =>
        MostVisible.Ancestor?.DeclaringType.Siblings(Type.Declared) is { } above ? Array.Find(above, Hides) : null;

    internal override bool Hides(MemberInfo inherited) => Name == inherited.Name && ToString() == inherited.ToString();

    /// <summary>A private accessor is not inherited.</summary>
    internal override MemberInfo InheritedBy(Type heir)
    {
        var copy = (Self)base.InheritedBy(heir);
        copy.First = First is { IsPrivate: false } ? (MethodInfo)First.InheritedBy(heir) : null;
        copy.Second = Second is { IsPrivate: false } ? (MethodInfo)Second.InheritedBy(heir) : null;
        return copy;
    }

    public MethodInfo GetFirst() => GetFirst(false);

    public MethodInfo GetFirst(bool nonPublic) => nonPublic || First?.IsPublic == true ? First : null;

    public MethodInfo GetSecond() => GetSecond(false);

    public MethodInfo GetSecond(bool nonPublic) => nonPublic || Second?.IsPublic == true ? Second : null;
}
