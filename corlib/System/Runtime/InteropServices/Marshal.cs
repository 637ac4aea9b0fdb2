using System.Reflection;

namespace System.Runtime.InteropServices;

/// <summary>Only for structs whose bytes need no conversion.</summary>
public static unsafe partial class Marshal
{
    public static int SizeOf<T>() =>
        IsBlittable(typeof(T)) ? Unsafe.SizeOf<T>() : throw Engine.Lacks($"the marshalled layout of {typeof(T)}");

    public static int SizeOf<T>(T structure) => SizeOf<T>();

    public static int SizeOf(Type t) => LayoutOf(t).Size;

    public static void StructureToPtr<T>(T structure, nint ptr, bool fDeleteOld) =>
        BytesOf(ref structure).CopyTo(new((void*)ptr, SizeOf<T>()));

    public static T PtrToStructure<T>(nint ptr)
    {
        T structure = default;
        new Span<byte>((void*)ptr, SizeOf<T>()).CopyTo(BytesOf(ref structure));
        return structure;
    }

    public static object PtrToStructure(nint ptr, Type structureType) => LayoutOf(structureType).Read(ptr);

    private static Span<byte> BytesOf<T>(ref T structure) =>
        MemoryMarshal.CreateSpan(ref Unsafe.As<T, byte>(ref structure), SizeOf<T>());

    private static ILayout LayoutOf(Type type) =>
        (ILayout)Engine.Uncounted(Engine.Instantiate(typeof(Layout<>), type ?? throw new ArgumentNullException("t")));

    private interface ILayout
    {
        int Size { get; }

        object Read(nint ptr);
    }

    private sealed class Layout<T> : ILayout
    {
        public int Size => SizeOf<T>();

        public object Read(nint ptr) => PtrToStructure<T>(ptr);
    }

    public static string PtrToStringUTF8(nint ptr)
    {
        int length = 0;
        while (ptr != 0 && ReadByte(ptr, length) != 0)
            length++;
        return ptr == 0 ? null : Encoding.UTF8.GetString(new ReadOnlySpan<byte>((void*)ptr, length));
    }

    public static string PtrToStringAnsi(nint ptr) => PtrToStringUTF8(ptr);

    public static nint StringToHGlobalAnsi(string s)
    {
        if (s is null)
            return 0;
        byte[] bytes = Encoding.UTF8.GetBytes(s + "\0");
        nint ptr = AllocHGlobal(bytes.Length);
        Copy(bytes, 0, ptr, bytes.Length);
        return ptr;
    }

    private static bool IsBlittable(Type type) =>
        type.IsPrimitive
            ? type != typeof(bool) && type != typeof(char)
            : type.IsPointer
                || (
                    type.IsValueType
                    && Array.TrueForAll(
                        type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic),
                        field => IsBlittable(field.FieldType)
                    )
                );

    public static nint AllocHGlobal(int cb) => AllocHGlobal((nint)cb);

    public static nint AllocHGlobal(nint cb) => (nint)NativeMemory.Alloc((nuint)cb);

    public static void FreeHGlobal(nint hglobal) => NativeMemory.Free((void*)hglobal);

    public static bool IsComObject(object o) => false;
}
