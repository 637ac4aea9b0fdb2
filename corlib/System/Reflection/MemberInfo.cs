namespace System.Reflection;

public abstract class MemberInfo
{
    public abstract string Name { get; }
    public abstract Type DeclaringType { get; }

    public static bool operator ==(MemberInfo left, MemberInfo right) => Equals(left, right);

    public static bool operator !=(MemberInfo left, MemberInfo right) => !Equals(left, right);
}
