namespace System.Reflection;

/// <summary>The metadata of fields and methods. A handle is the one object that the runtime has for each.</summary>
internal static class Members
{
    [MethodImpl(InternalCall)]
    public static extern object[] Fields(Type type);

    [MethodImpl(InternalCall)]
    public static extern object[] Methods(Type type);

    /// <summary>The row, the getter and the setter of each in turn.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] Properties(Type type);

    /// <summary>The row, the adder and the remover of each in turn.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] Events(Type type);

    [MethodImpl(InternalCall)]
    public static extern Type Owner(object handle);

    /// <summary>A field's type, or a method's return type and then those of its parameters.</summary>
    [MethodImpl(InternalCall)]
    public static extern Type[] Signature(object handle);

    /// <summary>Of the type at that position of `Signature`.</summary>
    [MethodImpl(InternalCall)]
    public static extern Type[] Modifiers(object handle, int position, bool areRequired);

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

    /// <summary>Runs a constructor of a string, which makes its own object.</summary>
    [MethodImpl(InternalCall)]
    public static extern object NewString(object constructor, object[] arguments);

    /// <summary>A delegate, with no check of its signature.</summary>
    [MethodImpl(InternalCall)]
    public static extern Delegate Bind(Type type, object method, object target);

    /// <summary>The method that a virtual call runs on an object of `type`.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Override(Type type, object method);

    /// <summary>The position of the first type argument of a type or a method that breaks its constraints, or -1.</summary>
    [MethodImpl(InternalCall)]
    public static extern int BrokenConstraint(object typeOrHandle);

    /// <summary>A running method outside the class library: 0 is the innermost. Null if there is none.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Caller(int depth);

    /// <summary>The method that first threw an exception, or null.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Thrower(Exception exception);

    /// <summary>A constant, as the enum that it stands for if it does.</summary>
    public static object Typed(object constant, Type type) =>
        constant is not null && type.IsEnum ? Enum.ToObject(type, constant) : constant;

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
