namespace System.Reflection;

/// <summary>The metadata of fields and methods. A handle is the one object that the runtime has for each.</summary>
internal static class Members
{
    [MethodImpl(InternalCall)]
    public static extern object[] Fields(Type type);

    [MethodImpl(InternalCall)]
    public static extern object[] Methods(Type type);

    /// <summary>The name, the getter and the setter of each in turn.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] Properties(Type type);

    [MethodImpl(InternalCall)]
    public static extern string Name(object handle);

    [MethodImpl(InternalCall)]
    public static extern int Flags(object handle);

    [MethodImpl(InternalCall)]
    public static extern Type Owner(object handle);

    /// <summary>A field's type, or a method's return type and then those of its parameters.</summary>
    [MethodImpl(InternalCall)]
    public static extern Type[] Signature(object handle);

    [MethodImpl(InternalCall)]
    public static extern string ParameterName(object method, int index);

    [MethodImpl(InternalCall)]
    public static extern Type[] TypeArguments(object method);

    [MethodImpl(InternalCall)]
    public static extern object Instantiate(object method, Type[] typeArguments);

    [MethodImpl(InternalCall)]
    public static extern object MethodOf(Delegate single);

    [MethodImpl(InternalCall)]
    public static extern object Load(object field, object target);

    [MethodImpl(InternalCall)]
    public static extern void Store(object field, object target, object value);

    /// <summary>A virtual call, where the method is virtual.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Call(object method, object target, object[] arguments);

    /// <summary>The attributes that fit `wanted`, of a type, a handle, or the property that an accessor belongs to.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] Attributes(object owner, bool ofProperty, Type wanted);

    [MethodImpl(InternalCall)]
    public static extern string AssemblyName(Type type);

    public static bool Fits(object value, Type type) =>
        value is null
        || (type.IsByRef ? type.GetElementType() : type).IsInstanceOfType(value)
        || Widening.IsAllowed(value.GetType(), type);

    public static object Coerce(object value, Type type) =>
        !Fits(value, type)
            ? throw new ArgumentException($"Object of type '{value.GetType()}' cannot be converted to type '{type}'.")
        : value is null || type.IsByRef || type.IsInstanceOfType(value) ? value
        : Widening.Apply(value, type);

    /// <summary>As signatures show it: primitives and nested types go without their namespace.</summary>
    public static string Spell(Type type) =>
        type.IsByRef ? Spell(type.GetElementType()) + " ByRef"
        : type.HasElementType && Spell(type.GetElementType()) != type.GetElementType().ToString()
        || type.IsPrimitive
        || type.IsNested
        || type == typeof(void)
            ? type.Name
        : type.ToString();
}
