namespace System.Reflection;

/// <summary>The kernel's view of assemblies, each of which is its row.</summary>
internal static class Assemblies
{
    [MethodImpl(InternalCall)]
    public static extern object Of(Type type);

    [MethodImpl(InternalCall)]
    public static extern object Entry();

    /// <summary>A method's handle, or null.</summary>
    [MethodImpl(InternalCall)]
    public static extern object EntryPoint(object assembly);

    /// <summary>Null if it is not found.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Load(string name);

    [MethodImpl(InternalCall)]
    public static extern string FullName(object assembly);

    [MethodImpl(InternalCall)]
    public static extern string[] References(object assembly);

    [MethodImpl(InternalCall)]
    public static extern string MetadataVersion(object assembly);

    /// <summary>The row of its main module.</summary>
    [MethodImpl(InternalCall)]
    public static extern object MainModule(object assembly);

    [MethodImpl(InternalCall)]
    public static extern Type[] Types(object assembly);

    /// <summary>With `anywhere`, the name may say which assembly has the type, and a bare one may also be the class library's.</summary>
    [MethodImpl(InternalCall)]
    public static extern Type Find(object assembly, string name, bool anywhere);

    [MethodImpl(InternalCall)]
    public static extern string[] ResourceNames(object assembly);

    /// <summary>Scratch bytes, or null.</summary>
    [MethodImpl(InternalCall)]
    public static extern byte[] Resource(object assembly, string name);
}
