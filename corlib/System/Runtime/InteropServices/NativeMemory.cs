using System.Reflection;

namespace System.Runtime.InteropServices;

public static unsafe class NativeMemory
{
    [MethodImpl(InternalCall)]
    private static extern void* Allocate(int bytes);

    [MethodImpl(InternalCall)]
    public static extern void Free(void* ptr);

    public static void* Alloc(nuint byteCount) =>
        byteCount <= int.MaxValue ? Allocate((int)byteCount) : throw new OutOfMemoryException();

    public static void* Alloc(nuint elementCount, nuint elementSize) =>
        Math.BigMul(elementCount, elementSize, out ulong bytes) == 0
            ? Alloc((nuint)bytes)
            : throw new OutOfMemoryException();

    public static void* AllocZeroed(nuint byteCount) => Alloc(byteCount);

    public static void* AllocZeroed(nuint elementCount, nuint elementSize) => Alloc(elementCount, elementSize);

    public static void Clear(void* ptr, nuint byteCount) => Fill(ptr, byteCount, 0);

    public static void Fill(void* ptr, nuint byteCount, byte value) =>
        Unsafe.InitBlock(ptr, value, checked((uint)byteCount));

    public static void Copy(void* source, void* destination, nuint byteCount) =>
        Buffer.MemoryCopy(source, destination, (long)byteCount, (long)byteCount);
}

public static unsafe class Marshal
{
    public static int SizeOf<T>() =>
        IsBlittable(typeof(T)) ? Unsafe.SizeOf<T>() : throw Engine.Lacks($"the marshalled layout of {typeof(T)}");

    public static int SizeOf<T>(T structure) => SizeOf<T>();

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

    public static byte ReadByte(nint ptr, int ofs) => *(byte*)(ptr + ofs);

    public static int ReadInt32(nint ptr) => ReadInt32(ptr, 0);

    public static int ReadInt32(nint ptr, int ofs) => *(int*)(ptr + ofs);

    public static void WriteByte(nint ptr, int ofs, byte val) => *(byte*)(ptr + ofs) = val;

    public static void WriteInt32(nint ptr, int val) => WriteInt32(ptr, 0, val);

    public static void WriteInt32(nint ptr, int ofs, int val) => *(int*)(ptr + ofs) = val;

    public static void Copy(byte[] source, int startIndex, nint destination, int length) =>
        source.AsSpan(startIndex, length).CopyTo(new((void*)destination, length));

    public static void Copy(nint source, byte[] destination, int startIndex, int length) =>
        new Span<byte>((void*)source, length).CopyTo(destination.AsSpan(startIndex, length));

    public static bool IsComObject(object o) => false;
}
