// expand: Self=SByte ToSelf=ToSByte
// expand: Self=Byte ToSelf=ToByte
// expand: Self=Int16 ToSelf=ToInt16
// expand: Self=UInt16 ToSelf=ToUInt16
// expand: Self=Int32 ToSelf=ToInt32
// expand: Self=UInt32 ToSelf=ToUInt32
// expand: Self=Int64 ToSelf=ToInt64
// expand: Self=UInt64 ToSelf=ToUInt64

namespace System;

public readonly partial struct Decimal
{
    public static implicit operator decimal(Self value) => new(value);

    public static explicit operator Self(decimal value) => ToSelf(value);

    public static Self ToSelf(decimal value)
    {
        decimal whole = Truncate(value);
        if (whole < Self.MinValue || whole > Self.MaxValue)
            throw Errors.Overflow<Self>();
        return (Self)(whole._flags < 0 ? 0 - whole._low : whole._low);
    }
}
