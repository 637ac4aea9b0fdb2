// expand: Self=SByte Bits=8 Unsigned=Byte Wide=uint SIGNED
// expand: Self=Byte Bits=8 Unsigned=Byte Wide=uint
// expand: Self=Int16 Bits=16 Unsigned=UInt16 Wide=uint SIGNED
// expand: Self=UInt16 Bits=16 Unsigned=UInt16 Wide=uint
// expand: Self=Int32 Bits=32 Unsigned=UInt32 Wide=uint SIGNED
// expand: Self=UInt32 Bits=32 Unsigned=UInt32 Wide=uint
// expand: Self=Int64 Bits=64 Unsigned=UInt64 Wide=ulong SIGNED
// expand: Self=UInt64 Bits=64 Unsigned=UInt64 Wide=ulong
// expand: Self=IntPtr Bits=64 Unsigned=UInt64 Wide=ulong SIGNED NATIVE
// expand: Self=UIntPtr Bits=64 Unsigned=UInt64 Wide=ulong NATIVE
// expand: Self=Char Bits=16 Unsigned=UInt16 Wide=uint CHAR

namespace System;

public readonly partial struct Self : IBinaryInteger<Self>, IFiniteNumber<Self>,
#if SIGNED
        ISignedNumber<Self>
#else
        IUnsignedNumber<Self>
#endif
{
    private const int BitCount = Bits;

#if SIGNED
    private const bool IsSigned = true;
#else
    private const bool IsSigned = false;
#endif
    private const long Least = IsSigned ? -1L << (Bits - 1) : 0;

#if NATIVE
    public static Self MinValue => unchecked((Self)Least);
    public static Self MaxValue => unchecked((Self)~Least);
#else
    public const Self MinValue = (Self)Least;
    public const Self MaxValue = unchecked((Self)~Least);
#endif

    private static Wide Unsign(Self value) => (Unsigned)value;

    public bool Equals(Self obj) => this == obj;

    // The small types give the difference, and programs print it.
    public int CompareTo(Self value) =>
        Bits < 32 ? (int)this - (int)value
        : this < value ? -1
        : this > value ? 1
        : 0;

#if !CHAR
    public static bool IsEvenInteger(Self value) => (value & 1) == 0;

    public static bool IsOddInteger(Self value) => (value & 1) != 0;

    public static bool IsPow2(Self value) => value > 0 && (value & (value - 1)) == 0;

    public static Self Max(Self x, Self y) => x > y ? x : y;

    public static Self Min(Self x, Self y) => x < y ? x : y;

    public static int Sign(Self value) =>
        value > 0 ? 1
        : value == 0 ? 0
        : -1;

    public static (Self Quotient, Self Remainder) DivRem(Self left, Self right) =>
        ((Self)(left / right), (Self)(left % right));

    public static Self PopCount(Self value) => (Self)BitOperations.PopCount(Unsign(value));

    public static Self LeadingZeroCount(Self value) =>
        (Self)(BitOperations.LeadingZeroCount(Unsign(value)) - (sizeof(Wide) * 8 - Bits));

    public static Self TrailingZeroCount(Self value) =>
        (Self)Math.Min(BitOperations.TrailingZeroCount(Unsign(value)), Bits);

    public static Self RotateLeft(Self value, int rotateAmount) =>
        (Self)((Unsign(value) << (rotateAmount & (Bits - 1))) | (Unsign(value) >> (-rotateAmount & (Bits - 1))));

    public static Self RotateRight(Self value, int rotateAmount) => RotateLeft(value, -rotateAmount);

    public static Self Log2(Self value)
    {
        Check.NonNegative(Sign(value), nameof(value));
        return (Self)BitOperations.Log2(Unsign(value));
    }
#else
    // A char is a number only to generic code.
    static bool INumberBase<Self>.IsEvenInteger(Self value) => ushort.IsEvenInteger(value);

    static bool INumberBase<Self>.IsOddInteger(Self value) => ushort.IsOddInteger(value);

    static bool IBinaryNumber<Self>.IsPow2(Self value) => ushort.IsPow2(value);

    static Self IBinaryNumber<Self>.Log2(Self value) => (Self)ushort.Log2(value);

    static Self IBinaryInteger<Self>.PopCount(Self value) => (Self)ushort.PopCount(value);

    static Self IBinaryInteger<Self>.TrailingZeroCount(Self value) => (Self)ushort.TrailingZeroCount(value);

    private static Self Max(Self x, Self y) => (Self)ushort.Max(x, y);

    private static Self Min(Self x, Self y) => (Self)ushort.Min(x, y);

    private static int LeadingZeroCount(Self value) => ushort.LeadingZeroCount(value);
#endif

    int IBinaryInteger<Self>.GetByteCount() => Bits / 8;

#if SIGNED
    public static bool IsNegative(Self value) => value < 0;

    public static bool IsPositive(Self value) => value >= 0;

    public static Self Abs(Self value) =>
        value == MinValue ? throw Errors.Negation()
        : value < 0 ? (Self)(-value)
        : value;

    public static Self CopySign(Self value, Self sign) => sign >= 0 ? Abs(value) : NegativeMagnitude(value);

    public static Self MaxMagnitude(Self x, Self y) => MinMagnitude(x, y) == x ? y : x;

    public static Self MinMagnitude(Self x, Self y) =>
        NegativeMagnitude(x) == NegativeMagnitude(y) ? Min(x, y)
        : NegativeMagnitude(x) > NegativeMagnitude(y) ? x
        : y;

    private static Self NegativeMagnitude(Self value) => value > 0 ? (Self)(-value) : value;

    int IBinaryInteger<Self>.GetShortestBitLength() =>
        this < 0 ? Bits + 1 - (int)LeadingZeroCount((Self)~this) : Bits - (int)LeadingZeroCount(this);
#else
    static bool INumberBase<Self>.IsNegative(Self value) => false;

    static bool INumberBase<Self>.IsPositive(Self value) => true;

    static Self INumberBase<Self>.Abs(Self value) => value;

    static Self INumberBase<Self>.MaxMagnitude(Self x, Self y) => Max(x, y);

    static Self INumberBase<Self>.MinMagnitude(Self x, Self y) => Min(x, y);

    int IBinaryInteger<Self>.GetShortestBitLength() => Bits - (int)LeadingZeroCount(this);
#endif

#if !CHAR
    public override int GetHashCode() => Bits == 64 ? (int)this ^ (int)((long)this >> 32) : (int)this;

    public string ToString(string format, IFormatProvider provider) =>
        (string.IsNullOrEmpty(format) || format is ['D' or 'd'])
        && Unsign(this) < NumberText.SharedCount
        && Sign(this) >= 0
            ? NumberText.Shared((int)this)
            : Scratch.Keep(Format(format, provider));

    private string Format(string format, IFormatProvider provider) =>
        NumberText.Integer((long)this, Bits, IsSigned, format, NumberFormatInfo.Custom(provider));

    private static ParseOutcome Read(string text, NumberStyles style, NumberFormatInfo info, out Self result)
    {
        ParseOutcome outcome = NumberText.ReadInteger(text, style, info, Bits, IsSigned, out long value);
        result = (Self)value;
        return outcome;
    }
#endif
}
