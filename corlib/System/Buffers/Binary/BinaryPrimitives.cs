namespace System.Buffers.Binary;

public static partial class BinaryPrimitives
{
    public static ushort ReverseEndianness(ushort value) => ushort.RotateLeft(value, 8);

    public static uint ReverseEndianness(uint value) =>
        uint.RotateRight(value & 0x00FF00FF, 8) | uint.RotateLeft(value & 0xFF00FF00, 8);

    public static ulong ReverseEndianness(ulong value) =>
        ((ulong)ReverseEndianness((uint)value) << 32) | ReverseEndianness((uint)(value >> 32));

    public static short ReverseEndianness(short value) => (short)ReverseEndianness((ushort)value);

    public static int ReverseEndianness(int value) => (int)ReverseEndianness((uint)value);

    public static long ReverseEndianness(long value) => (long)ReverseEndianness((ulong)value);

    public static byte ReverseEndianness(byte value) => value;

    public static sbyte ReverseEndianness(sbyte value) => value;

    public static UInt128 ReverseEndianness(UInt128 value) =>
        new(ReverseEndianness((ulong)value), ReverseEndianness((ulong)(value >> 64)));

    public static Int128 ReverseEndianness(Int128 value) => (Int128)ReverseEndianness((UInt128)value);
}
