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
