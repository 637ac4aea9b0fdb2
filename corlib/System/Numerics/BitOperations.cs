namespace System.Numerics;

public static class BitOperations
{
    [MethodImpl(InternalCall)]
    public static extern int LeadingZeroCount(uint value);

    public static int LeadingZeroCount(ulong value) =>
        value >> 32 != 0 ? LeadingZeroCount((uint)(value >> 32)) : 32 + LeadingZeroCount((uint)value);

    public static int LeadingZeroCount(nuint value) => LeadingZeroCount((ulong)value);

    public static int TrailingZeroCount(uint value) => 32 - LeadingZeroCount(~value & (value - 1));

    public static int TrailingZeroCount(int value) => TrailingZeroCount((uint)value);

    public static int TrailingZeroCount(ulong value) =>
        (uint)value != 0 ? TrailingZeroCount((uint)value) : 32 + TrailingZeroCount((uint)(value >> 32));

    public static int TrailingZeroCount(long value) => TrailingZeroCount((ulong)value);

    public static int TrailingZeroCount(nuint value) => TrailingZeroCount((ulong)value);

    public static int PopCount(uint value)
    {
        uint pairs = (value & 0x55555555) + ((value >> 1) & 0x55555555);
        uint nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
        return (int)((((nibbles + (nibbles >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24);
    }

    public static int PopCount(ulong value) => PopCount((uint)value) + PopCount((uint)(value >> 32));

    public static int PopCount(nuint value) => PopCount((ulong)value);

    public static int Log2(uint value) => 31 - LeadingZeroCount(value | 1);

    public static int Log2(ulong value) => 63 - LeadingZeroCount(value | 1);

    public static int Log2(nuint value) => Log2((ulong)value);

    public static bool IsPow2(int value) => int.IsPow2(value);

    public static bool IsPow2(uint value) => uint.IsPow2(value);

    public static bool IsPow2(long value) => long.IsPow2(value);

    public static bool IsPow2(ulong value) => ulong.IsPow2(value);

    public static uint RoundUpToPowerOf2(uint value) => (uint)RoundUpToPowerOf2((ulong)value);

    public static ulong RoundUpToPowerOf2(ulong value) => value <= 1 ? value : 2UL << Log2(value - 1);

    public static uint RotateLeft(uint value, int offset) => uint.RotateLeft(value, offset);

    public static ulong RotateLeft(ulong value, int offset) => ulong.RotateLeft(value, offset);

    public static uint RotateRight(uint value, int offset) => uint.RotateRight(value, offset);

    public static ulong RotateRight(ulong value, int offset) => ulong.RotateRight(value, offset);

    public static nuint RotateLeft(nuint value, int offset) => nuint.RotateLeft(value, offset);

    public static nuint RotateRight(nuint value, int offset) => nuint.RotateRight(value, offset);

    public static bool IsPow2(nint value) => nint.IsPow2(value);

    public static bool IsPow2(nuint value) => nuint.IsPow2(value);

    public static int TrailingZeroCount(nint value) => TrailingZeroCount((long)value);

    public static nuint RoundUpToPowerOf2(nuint value) => (nuint)RoundUpToPowerOf2((ulong)value);

    public static uint Crc32C(uint crc, byte data) => Castagnoli(crc, data, 8);

    public static uint Crc32C(uint crc, ushort data) => Castagnoli(crc, data, 16);

    public static uint Crc32C(uint crc, uint data) => Castagnoli(crc, data, 32);

    public static uint Crc32C(uint crc, ulong data) => Crc32C(Crc32C(crc, (uint)data), (uint)(data >> 32));

    private static uint Castagnoli(uint crc, uint data, int bits)
    {
        for (crc ^= data; bits > 0; bits--)
            crc = (crc >> 1) ^ ((crc & 1) * 0x82F63B78);
        return crc;
    }
}
