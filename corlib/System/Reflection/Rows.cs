namespace System.Reflection;

/// <summary>A row is an opaque object for one row of metadata, which all instances of a generic type share.</summary>
internal static class Rows
{
    /// <summary>Of a type, or of the handle of a field or a method. Null for a type that has none, such as an array.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Of(object typeOrHandle);

    /// <summary>The return value's, and then each parameter's.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] Parameters(object methodRow);

    [MethodImpl(InternalCall)]
    public static extern string Name(object row);

    [MethodImpl(InternalCall)]
    public static extern int Flags(object row);

    [MethodImpl(InternalCall)]
    public static extern int Token(object row);

    /// <summary>The constant of a field or a parameter, as the primitive that is stored.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Constant(object row);

    [MethodImpl(InternalCall)]
    public static extern object[] Attributes(object row);

    /// <summary>Its full name is known even when the type is not found.</summary>
    [MethodImpl(InternalCall)]
    public static extern string AttributeName(object attributeRow);

    [MethodImpl(InternalCall)]
    public static extern bool AttributeFits(object attributeRow, Type wanted);

    [MethodImpl(InternalCall)]
    public static extern Type AttributeType(object attributeRow);

    [MethodImpl(InternalCall)]
    public static extern object AttributeConstructor(object attributeRow);

    /// <summary>The constructor's arguments, and then the name and the value of each member that is set.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] AttributeArguments(object attributeRow);
}
