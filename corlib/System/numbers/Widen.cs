namespace System;

/// <summary>A built-in integer of any type as 64 bits. Each test is folded when the method is compiled.</summary>
internal static class Widen
{
    public static bool ToSigned<T>(T value, out long result) =>
        typeof(T) == typeof(int) ? Result.Some((int)(object)value, out result)
        : typeof(T) == typeof(long) ? Result.Some((long)(object)value, out result)
        : typeof(T) == typeof(short) ? Result.Some((short)(object)value, out result)
        : typeof(T) == typeof(sbyte) ? Result.Some((sbyte)(object)value, out result)
        : typeof(T) == typeof(nint) ? Result.Some((nint)(object)value, out result)
        : Result.None(out result);

    public static bool ToUnsigned<T>(T value, out ulong result) =>
        typeof(T) == typeof(uint) ? Result.Some((uint)(object)value, out result)
        : typeof(T) == typeof(ulong) ? Result.Some((ulong)(object)value, out result)
        : typeof(T) == typeof(ushort) ? Result.Some((ushort)(object)value, out result)
        : typeof(T) == typeof(byte) ? Result.Some((byte)(object)value, out result)
        : typeof(T) == typeof(char) ? Result.Some((char)(object)value, out result)
        : typeof(T) == typeof(nuint) ? Result.Some((nuint)(object)value, out result)
        : Result.None(out result);

    public static bool ToWide<T>(T value, out UInt128 bits, out bool isNegative)
    {
        bool isSigned = true;
        if (ToSigned(value, out long signed))
            bits = (UInt128)signed;
        else if (typeof(T) == typeof(Int128))
            bits = (UInt128)(Int128)(object)value;
        else
            (bits, isSigned) = (
                ToUnsigned(value, out ulong unsigned) ? unsigned
                : value is UInt128 wide ? wide
                : default,
                false
            );
        isNegative = isSigned && (long)bits.High < 0;
        return isSigned || value is UInt128 || ToUnsigned(value, out _);
    }

    public static bool ToDouble<T>(T value, out double result) =>
        typeof(T) == typeof(double) ? Result.Some((double)(object)value, out result)
        : typeof(T) == typeof(float) ? Result.Some((float)(object)value, out result)
        : typeof(T) == typeof(Half) ? Result.Some((double)(Half)(object)value, out result)
        : Result.None(out result);
}
