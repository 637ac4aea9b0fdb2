namespace System.Reflection;

public abstract class TypeInfo : Type
{
    private protected TypeInfo() { }

    public Type AsType() => this;

    public Type[] GenericTypeParameters => IsGenericTypeDefinition ? GetGenericArguments() : [];
    public IEnumerable<Type> ImplementedInterfaces => GetInterfaces();
    public IEnumerable<ConstructorInfo> DeclaredConstructors => GetConstructors(Declared);
    public IEnumerable<EventInfo> DeclaredEvents => GetEvents(Declared);
    public IEnumerable<FieldInfo> DeclaredFields => GetFields(Declared);
    public IEnumerable<MemberInfo> DeclaredMembers => GetMembers(Declared);
    public IEnumerable<MethodInfo> DeclaredMethods => GetMethods(Declared);
    public IEnumerable<PropertyInfo> DeclaredProperties => GetProperties(Declared);
    public IEnumerable<TypeInfo> DeclaredNestedTypes =>
        Array.ConvertAll(GetNestedTypes(Declared), type => (TypeInfo)type);

    public EventInfo GetDeclaredEvent(string name) => GetEvent(name, Declared);

    public FieldInfo GetDeclaredField(string name) => GetField(name, Declared);

    public MethodInfo GetDeclaredMethod(string name) => GetMethod(name, Declared);

    public IEnumerable<MethodInfo> GetDeclaredMethods(string name) =>
        Array.FindAll(GetMethods(Declared), method => method.Name == name);

    public TypeInfo GetDeclaredNestedType(string name) => (TypeInfo)GetNestedType(name, Declared);

    public PropertyInfo GetDeclaredProperty(string name) => GetProperty(name, Declared);

    public bool IsAssignableFrom(TypeInfo typeInfo) => base.IsAssignableFrom(typeInfo);
}

public static class IntrospectionExtensions
{
    public static TypeInfo GetTypeInfo(this Type type)
    {
        Check.NotNull(type);
        return (TypeInfo)type;
    }
}

public static class RuntimeReflectionExtensions
{
    public static MethodInfo GetMethodInfo(this Delegate del) => del.Method;

    public static MethodInfo GetRuntimeBaseDefinition(this MethodInfo method) => method.GetBaseDefinition();

    public static EventInfo GetRuntimeEvent(this Type type, string name) => type.GetEvent(name);

    public static IEnumerable<EventInfo> GetRuntimeEvents(this Type type) => type.GetEvents(Type.Everything);

    public static FieldInfo GetRuntimeField(this Type type, string name) => type.GetField(name);

    public static IEnumerable<FieldInfo> GetRuntimeFields(this Type type) => type.GetFields(Type.Everything);

    public static MethodInfo GetRuntimeMethod(this Type type, string name, Type[] parameters) =>
        type.GetMethod(name, parameters);

    public static IEnumerable<MethodInfo> GetRuntimeMethods(this Type type) => type.GetMethods(Type.Everything);

    public static PropertyInfo GetRuntimeProperty(this Type type, string name) => type.GetProperty(name);

    public static IEnumerable<PropertyInfo> GetRuntimeProperties(this Type type) => type.GetProperties(Type.Everything);
}
