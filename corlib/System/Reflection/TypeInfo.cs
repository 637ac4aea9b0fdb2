namespace System.Reflection;

public abstract class TypeInfo : Type
{
    private protected TypeInfo() { }

    public Type AsType() => this;
}

public static class IntrospectionExtensions
{
    public static TypeInfo GetTypeInfo(this Type type)
    {
        Check.NotNull(type);
        return (TypeInfo)type;
    }
}

[Flags]
public enum TypeAttributes
{
    NotPublic = 0,
    Public = 1,
    NestedPublic = 2,
    NestedPrivate = 3,
    NestedFamily = 4,
    NestedAssembly = 5,
    NestedFamANDAssem = 6,
    NestedFamORAssem = 7,
    VisibilityMask = 7,
    SequentialLayout = 8,
    ExplicitLayout = 16,
    Interface = 32,
    Abstract = 128,
    Sealed = 256,
    SpecialName = 1024,
    Serializable = 8192,
    BeforeFieldInit = 1048576,
}
