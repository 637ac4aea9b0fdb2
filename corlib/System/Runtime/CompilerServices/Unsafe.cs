namespace System.Runtime.CompilerServices;

/// <summary>The compiler writes the `extern` ones inline.</summary>
public static unsafe class Unsafe
{
    [MethodImpl(InternalCall)]
    public static extern T As<T>(object o)
        where T : class;

    [MethodImpl(InternalCall)]
    public static extern ref TTo As<TFrom, TTo>(ref TFrom source);

    [MethodImpl(InternalCall)]
    public static extern ref T AsRef<T>(void* source);

    [MethodImpl(InternalCall)]
    public static extern ref T AsRef<T>(scoped ref readonly T source);

    [MethodImpl(InternalCall)]
    public static extern void* AsPointer<T>(ref readonly T value);

    [MethodImpl(InternalCall)]
    public static extern ref T Add<T>(ref T source, int elementOffset);

    [MethodImpl(InternalCall)]
    public static extern ref T AddByteOffset<T>(ref T source, nint byteOffset);

    [MethodImpl(InternalCall)]
    public static extern nint ByteOffset<T>(ref readonly T origin, ref readonly T target);

    [MethodImpl(InternalCall)]
    public static extern bool AreSame<T>(ref readonly T left, ref readonly T right);

    [MethodImpl(InternalCall)]
    public static extern bool IsAddressLessThan<T>(ref readonly T left, ref readonly T right);

    [MethodImpl(InternalCall)]
    public static extern bool IsAddressGreaterThan<T>(ref readonly T left, ref readonly T right);

    [MethodImpl(InternalCall)]
    public static extern ref T NullRef<T>();

    [MethodImpl(InternalCall)]
    public static extern bool IsNullRef<T>(ref readonly T source);

    [MethodImpl(InternalCall)]
    public static extern int SizeOf<T>();

    [MethodImpl(InternalCall)]
    public static extern void SkipInit<T>(out T value);

    [MethodImpl(InternalCall)]
    public static extern T ReadUnaligned<T>(scoped ref readonly byte source);

    [MethodImpl(InternalCall)]
    public static extern void WriteUnaligned<T>(ref byte destination, T value);

    [MethodImpl(InternalCall)]
    public static extern TTo BitCast<TFrom, TTo>(TFrom source);

    [MethodImpl(InternalCall)]
    public static extern void CopyBlock(ref byte destination, ref readonly byte source, uint byteCount);

    [MethodImpl(InternalCall)]
    public static extern void InitBlock(ref byte startAddress, byte value, uint byteCount);

    public static ref T Add<T>(ref T source, nint elementOffset) => ref Add(ref source, (int)elementOffset);

    public static ref T Add<T>(ref T source, nuint elementOffset) => ref Add(ref source, (int)elementOffset);

    public static void* Add<T>(void* source, int elementOffset) => (byte*)source + (nint)elementOffset * SizeOf<T>();

    public static ref T AddByteOffset<T>(ref T source, nuint byteOffset) =>
        ref AddByteOffset(ref source, (nint)byteOffset);

    public static ref T Subtract<T>(ref T source, int elementOffset) => ref Add(ref source, -elementOffset);

    public static ref T Subtract<T>(ref T source, nint elementOffset) => ref Add(ref source, -elementOffset);

    public static ref T Subtract<T>(ref T source, nuint elementOffset) => ref Subtract(ref source, (nint)elementOffset);

    public static bool IsAddressLessThanOrEqualTo<T>(ref readonly T left, ref readonly T right) =>
        !IsAddressGreaterThan(in left, in right);

    public static bool IsAddressGreaterThanOrEqualTo<T>(ref readonly T left, ref readonly T right) =>
        !IsAddressLessThan(in left, in right);

    public static ref T SubtractByteOffset<T>(ref T source, nint byteOffset) =>
        ref AddByteOffset(ref source, -byteOffset);

    public static T Read<T>(void* source) => *(T*)source;

    public static void Write<T>(void* destination, T value) => *(T*)destination = value;

    public static T ReadUnaligned<T>(void* source) => ReadUnaligned<T>(in *(byte*)source);

    public static void WriteUnaligned<T>(void* destination, T value) => WriteUnaligned(ref *(byte*)destination, value);

    public static void CopyBlock(void* destination, void* source, uint byteCount) =>
        CopyBlock(ref *(byte*)destination, in *(byte*)source, byteCount);

    public static void CopyBlockUnaligned(void* destination, void* source, uint byteCount) =>
        CopyBlock(destination, source, byteCount);

    public static void CopyBlockUnaligned(ref byte destination, ref readonly byte source, uint byteCount) =>
        CopyBlock(ref destination, in source, byteCount);

    public static void InitBlock(void* startAddress, byte value, uint byteCount) =>
        InitBlock(ref *(byte*)startAddress, value, byteCount);

    public static void InitBlockUnaligned(void* startAddress, byte value, uint byteCount) =>
        InitBlock(startAddress, value, byteCount);

    public static void InitBlockUnaligned(ref byte startAddress, byte value, uint byteCount) =>
        InitBlock(ref startAddress, value, byteCount);

    [MethodImpl(InternalCall)]
    public static extern ref T Unbox<T>(object box)
        where T : struct;
}
