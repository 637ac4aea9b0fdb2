namespace System.Reflection;

public sealed class DefaultMemberAttribute(string memberName) : Attribute
{
    public string MemberName => memberName;
}

public sealed class AssemblyVersionAttribute(string version) : Attribute
{
    public string Version => version;
}
