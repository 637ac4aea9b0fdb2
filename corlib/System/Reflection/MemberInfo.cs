using System.Linq;

namespace System.Reflection;

[Flags]
public enum BindingFlags
{
    Default = 0,
    IgnoreCase = 1,
    DeclaredOnly = 2,
    Instance = 4,
    Static = 8,
    Public = 16,
    NonPublic = 32,
    FlattenHierarchy = 64,
}

[Flags]
public enum MemberTypes
{
    Constructor = 1,
    Event = 2,
    Field = 4,
    Method = 8,
    Property = 16,
    TypeInfo = 32,
    NestedType = 128,
}

public abstract class MemberInfo
{
    // The bits that field and method flags share.
    private protected const int AccessMask = 7,
        PrivateAccess = 1,
        PublicAccess = 6,
        StaticFlag = 0x10;

    private protected MemberInfo() { }

    public abstract string Name { get; }
    public abstract Type DeclaringType { get; }
    public abstract MemberTypes MemberType { get; }
    internal virtual object Handle => this;
    internal virtual int Flags => Members.Flags(Handle);
    internal int Access => Flags & AccessMask;

    /// <summary>The base type, or the member that this one overrides.</summary>
    internal virtual MemberInfo Ancestor => null;

    internal bool Matches(BindingFlags wanted, bool isInherited)
    {
        bool isStatic = (Flags & StaticFlag) != 0;
        if (isInherited && (Access == PrivateAccess || (isStatic && (wanted & BindingFlags.FlattenHierarchy) == 0)))
            return false;
        return (wanted & (isStatic ? BindingFlags.Static : BindingFlags.Instance)) != 0
            && (wanted & (Access == PublicAccess ? BindingFlags.Public : BindingFlags.NonPublic)) != 0;
    }

    public object[] GetCustomAttributes(bool inherit) => [.. GetCustomAttributes(typeof(Attribute), inherit)];

    public bool IsDefined(Type attributeType, bool inherit) => GetCustomAttributes(attributeType, inherit).Length > 0;

    public object[] GetCustomAttributes(Type attributeType, bool inherit)
    {
        Check.NotNull(attributeType);
        List<object> found = [.. Members.Attributes(Handle, this is PropertyInfo, attributeType)];
        foreach (object above in (inherit ? Ancestor?.GetCustomAttributes(attributeType, true) : null) ?? [])
        {
            var usage =
                Members.Attributes(above.GetType(), false, typeof(AttributeUsageAttribute)).FirstOrDefault()
                    as AttributeUsageAttribute
                ?? new(AttributeTargets.All);
            if (usage.Inherited && (usage.AllowMultiple || !found.Exists(own => own.GetType() == above.GetType())))
                found.Add(above);
        }
        var typed = (object[])Array.CreateInstance(attributeType, found.Count);
        found.CopyTo(typed);
        return typed;
    }

    public override bool Equals(object obj) =>
        obj is MemberInfo other && Handle == other.Handle && MemberType == other.MemberType;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Handle);

    public static bool operator ==(MemberInfo left, MemberInfo right) => Equals(left, right);

    public static bool operator !=(MemberInfo left, MemberInfo right) => !Equals(left, right);
}

public static class CustomAttributeExtensions
{
    public static IEnumerable<Attribute> GetCustomAttributes(this MemberInfo element) =>
        element.GetCustomAttributes<Attribute>();

    public static IEnumerable<T> GetCustomAttributes<T>(this MemberInfo element)
        where T : Attribute => element.GetCustomAttributes<T>(true);

    public static IEnumerable<T> GetCustomAttributes<T>(this MemberInfo element, bool inherit)
        where T : Attribute => (T[])element.GetCustomAttributes(typeof(T), inherit);

    public static T GetCustomAttribute<T>(this MemberInfo element)
        where T : Attribute => element.GetCustomAttribute<T>(true);

    public static T GetCustomAttribute<T>(this MemberInfo element, bool inherit)
        where T : Attribute => (T)Attribute.GetCustomAttribute(element, typeof(T), inherit);

    public static bool IsDefined(this MemberInfo element, Type attributeType) => element.IsDefined(attributeType, true);
}
