namespace System;

public static partial class BitConverter
{
    public static readonly bool IsLittleEndian = true;

    public static long DoubleToInt64Bits(double value) => Unsafe.BitCast<double, long>(value);

    public static double Int64BitsToDouble(long value) => Unsafe.BitCast<long, double>(value);

    public static int SingleToInt32Bits(float value) => Unsafe.BitCast<float, int>(value);

    public static float Int32BitsToSingle(int value) => Unsafe.BitCast<int, float>(value);

    public static ulong DoubleToUInt64Bits(double value) => (ulong)DoubleToInt64Bits(value);

    public static double UInt64BitsToDouble(ulong value) => Int64BitsToDouble((long)value);

    public static uint SingleToUInt32Bits(float value) => (uint)SingleToInt32Bits(value);

    public static float UInt32BitsToSingle(uint value) => Int32BitsToSingle((int)value);

    private static ReadOnlySpan<byte> Part(byte[] value, int startIndex, int length)
    {
        Check.NotNull(value);
        Check.Index(startIndex, value.Length);
        return length <= value.Length - startIndex
            ? value.AsSpan(startIndex, length)
            : throw new ArgumentException(
                "The array starting from the specified index is not long enough to read a value of the specified type.",
                nameof(value)
            );
    }

    public static string ToString(byte[] value) => ToString(value, 0);

    public static string ToString(byte[] value, int startIndex) =>
        ToString(value, startIndex, (value?.Length ?? 0) - startIndex);

    public static string ToString(byte[] value, int startIndex, int length)
    {
        Check.NotNull(value);
        return length == 0 ? "" : Convert.Hex(Part(value, startIndex, length), "X2", "-");
    }

    public static short HalfToInt16Bits(Half value) => Unsafe.BitCast<Half, short>(value);

    public static ushort HalfToUInt16Bits(Half value) => Unsafe.BitCast<Half, ushort>(value);

    public static Half Int16BitsToHalf(short value) => Unsafe.BitCast<short, Half>(value);

    public static Half UInt16BitsToHalf(ushort value) => Unsafe.BitCast<ushort, Half>(value);
}
