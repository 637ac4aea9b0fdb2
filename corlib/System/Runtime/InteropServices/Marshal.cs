using System.Reflection;

namespace System.Runtime.InteropServices;

/// <summary>It measures any struct, but copies only those whose bytes need no conversion.</summary>
public static unsafe partial class Marshal
{
    /// <summary>-1 for a type that declares no layout.</summary>
    [MethodImpl(InternalCall)]
    private static extern int MarshalledSize(Type type);

    [MethodImpl(InternalCall)]
    private static extern int MarshalledOffset(Type type, string fieldName);

    public static int SizeOf<T>() => SizeOf(typeof(T), nameof(T));

    public static int SizeOf<T>(T structure) => SizeOf((object)structure);

    public static int SizeOf(object structure) =>
        SizeOf(structure?.GetType() ?? throw new ArgumentNullException(nameof(structure)), nameof(structure));

    public static int SizeOf(Type t) => SizeOf(t ?? throw new ArgumentNullException(nameof(t)), nameof(t));

    private static int SizeOf(Type type, string name) =>
        type.IsGenericType ? throw new ArgumentException("The specified Type must not be a generic type.", name)
        : type.IsPointer ? sizeof(nint)
        : MarshalledSize(type) is >= 0 and var size ? size
        : throw Unmarshallable(type);

    private static Exception Unmarshallable(Type type) =>
        new ArgumentException(
            $"Type '{type}' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed."
        );

    public static nint OffsetOf<T>(string fieldName) => OffsetOf(typeof(T), fieldName);

    public static nint OffsetOf(Type t, string fieldName) =>
        t.GetField(fieldName, InstanceFields) is null
            ? throw new ArgumentException(
                $"Field passed in is not a marshaled member of the type '{t}'.",
                nameof(fieldName)
            )
        : MarshalledOffset(t, fieldName) is >= 0 and var offset ? offset
        : throw Unmarshallable(t);

    private const BindingFlags InstanceFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static void StructureToPtr(object structure, nint ptr, bool fDeleteOld) =>
        CopierOf(structure.GetType()).Write(structure, ptr);

    public static void StructureToPtr<T>(T structure, nint ptr, bool fDeleteOld) =>
        BytesOf(ref structure).CopyTo(new((void*)ptr, SizeOf<T>()));

    public static T PtrToStructure<T>(nint ptr)
    {
        T structure = default;
        new Span<byte>((void*)ptr, SizeOf<T>()).CopyTo(BytesOf(ref structure));
        return structure;
    }

    public static object PtrToStructure(nint ptr, Type structureType) => CopierOf(structureType).Read(ptr);

    private static Span<byte> BytesOf<T>(ref T structure) =>
        IsBlittable(typeof(T))
            ? MemoryMarshal.CreateSpan(ref Unsafe.As<T, byte>(ref structure), SizeOf<T>())
            : throw Engine.Lacks($"the conversion of {typeof(T)} to and from its marshalled layout");

    private static ICopier CopierOf(Type type) => (ICopier)Engine.Uncounted(Engine.Instantiate(typeof(Copier<>), type));

    private interface ICopier
    {
        object Read(nint ptr);

        void Write(object structure, nint ptr);
    }

    private sealed class Copier<T> : ICopier
    {
        public object Read(nint ptr) => PtrToStructure<T>(ptr);

        public void Write(object structure, nint ptr) => StructureToPtr((T)structure, ptr, false);
    }

    private static bool IsBlittable(Type type) =>
        type.IsPrimitive
            ? type != typeof(bool) && type != typeof(char)
            : type.IsPointer
                || (
                    type.IsValueType
                    && Array.TrueForAll(type.GetFields(InstanceFields), field => IsBlittable(field.FieldType))
                );

    public static nint AllocHGlobal(int cb) => AllocHGlobal((nint)cb);

    public static nint AllocHGlobal(nint cb) => (nint)NativeMemory.Alloc((nuint)cb);

    public static void FreeHGlobal(nint hglobal) => NativeMemory.Free((void*)hglobal);

    public static nint AllocCoTaskMem(int cb) => AllocHGlobal(cb);

    public static void FreeCoTaskMem(nint ptr) => FreeHGlobal(ptr);

    public static bool IsComObject(object o) => false;
}
