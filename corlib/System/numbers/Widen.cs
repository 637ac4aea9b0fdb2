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
}
