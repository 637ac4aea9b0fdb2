// expand: Self=Boolean ToSelf=ToBoolean BOOLEAN
// expand: Self=Char ToSelf=ToChar
// expand: Self=Int16 ToSelf=ToInt16
// expand: Self=UInt16 ToSelf=ToUInt16
// expand: Self=Int32 ToSelf=ToInt32
// expand: Self=UInt32 ToSelf=ToUInt32
// expand: Self=Int64 ToSelf=ToInt64
// expand: Self=UInt64 ToSelf=ToUInt64
// expand: Self=Single ToSelf=ToSingle
// expand: Self=Double ToSelf=ToDouble
// expand: Self=Half ToSelf=ToHalf
// expand: Self=Int128 ToSelf=ToInt128
// expand: Self=UInt128 ToSelf=ToUInt128

namespace System;

public static unsafe partial class BitConverter
{
    public static byte[] GetBytes(Self value)
    {
        var bytes = new byte[sizeof(Self)];
        TryWriteBytes(bytes, value);
        return bytes;
    }

    public static bool TryWriteBytes(Span<byte> destination, Self value) =>
        MemoryMarshal.TryWrite(destination, in value);

    public static Self ToSelf(byte[] value, int startIndex) => ToSelf(Part(value, startIndex, sizeof(Self)));

    public static Self ToSelf(ReadOnlySpan<byte> value)
    {
        if (value.Length < sizeof(Self))
            throw new ArgumentOutOfRangeException(nameof(value));
#if BOOLEAN
        return value[0] != 0;
#else
        return MemoryMarshal.Read<Self>(value);
#endif
    }
}
