namespace System;

public static class Buffer
{
    [MethodImpl(InternalCall)]
    internal static extern void Move<T>(ref T source, ref T destination, int count);

    /// <summary>Both arrays are known to have that many items. Gives the destination.</summary>
    [MethodImpl(AggressiveInlining)]
    internal static T[] CopyStart<T>(T[] destination, T[] source, int count)
    {
        Move(ref MemoryMarshal.GetArrayDataReference(source), ref MemoryMarshal.GetArrayDataReference(destination), count);
        return destination;
    }

    [MethodImpl(InternalCall)]
    internal static extern void Clear<T>(ref T first, int count);

    /// <summary>The memory of an array of primitives, of any rank.</summary>
    [MethodImpl(InternalCall)]
    private static extern Span<byte> BytesOfPrimitives(Array array);

    private static Span<byte> Bytes(Array array, [CallerArgumentExpression(nameof(array))] string name = null)
    {
        Check.NotNull(array, name);
        Type element = array.GetType().GetElementType();
        return element.IsPrimitive || element.IsEnum
            ? BytesOfPrimitives(array)
            : throw new ArgumentException("Object must be an array of primitives.", name);
    }

    private static ref byte ByteAt(Array array, int index)
    {
        Span<byte> bytes = Bytes(array);
        if ((uint)index >= (uint)bytes.Length)
            throw new ArgumentOutOfRangeException(nameof(index));
        return ref bytes[index];
    }

    public static int ByteLength(Array array) => Bytes(array).Length;

    public static byte GetByte(Array array, int index) => ByteAt(array, index);

    public static void SetByte(Array array, int index, byte value) => ByteAt(array, index) = value;

    public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
    {
        Span<byte> from = Bytes(src),
            to = Bytes(dst);
        Check.NotBelowZero(srcOffset);
        Check.NotBelowZero(dstOffset);
        Check.NotBelowZero(count);
        if (from.Length - srcOffset < count || to.Length - dstOffset < count)
            throw Errors.OffsetAndLength();
        from.Slice(srcOffset, count).CopyTo(to[dstOffset..]);
    }

    public static unsafe void MemoryCopy(
        void* source,
        void* destination,
        long destinationSizeInBytes,
        long sourceBytesToCopy
    )
    {
        if (sourceBytesToCopy > destinationSizeInBytes)
            throw new ArgumentOutOfRangeException(nameof(sourceBytesToCopy));
        new Span<byte>(source, checked((int)sourceBytesToCopy)).CopyTo(new(destination, (int)sourceBytesToCopy));
    }
}
