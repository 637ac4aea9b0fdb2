// expand: Self=Int128 Other=UInt128 Upper=long SIGNED
// expand: Self=UInt128 Other=Int128 Upper=ulong
namespace System;

public readonly partial struct Self(ulong upper, ulong lower)
    : IBinaryInteger<Self>,
        IFiniteNumber<Self>,
#if SIGNED
        ISignedNumber<Self>
#else
        IUnsignedNumber<Self>
#endif
{
#if SIGNED
    private const bool IsSigned = true;
#else
    private const bool IsSigned = false;
#endif
    private readonly ulong _lower = lower;
    private readonly ulong _upper = upper;

    internal ulong Low => _lower;
    internal ulong High => _upper;
    private bool IsBelowZero => IsSigned && (long)_upper < 0;
    private UInt128 Magnitude => (UInt128)(IsBelowZero ? -this : this);

    public static Self Zero => default;
    public static Self One => new(0, 1);
    public static Self MinValue => IsSigned ? new(1UL << 63, 0) : default;
    public static Self MaxValue => ~MinValue;

    public bool Equals(Self other) => this == other;

    public int CompareTo(Self value) =>
        this < value ? -1
        : this == value ? 0
        : 1;

    public override int GetHashCode() => HashCode.Combine(_lower, _upper);

    public string ToString(string format, IFormatProvider provider) => Scratch.Keep(Format(format, provider));

    private string Format(string format, IFormatProvider provider) =>
        NumberText.Wide((UInt128)this, IsSigned, format, NumberFormatInfo.Custom(provider));

    private static ParseOutcome Read(string text, NumberStyles style, NumberFormatInfo info, out Self result)
    {
        ParseOutcome outcome = NumberText.ReadWide(text, style, info, IsSigned, out UInt128 value);
        result = (Self)value;
        return outcome;
    }

    private static Self Unless(bool overflows, Self result) => overflows ? throw new OverflowException() : result;

    public static bool operator ==(Self left, Self right) => left._lower == right._lower && left._upper == right._upper;

    public static bool operator !=(Self left, Self right) => !(left == right);

    public static bool operator <(Self left, Self right) =>
        left._upper == right._upper ? left._lower < right._lower : (Upper)left._upper < (Upper)right._upper;

    public static bool operator >(Self left, Self right) => right < left;

    public static bool operator <=(Self left, Self right) => !(right < left);

    public static bool operator >=(Self left, Self right) => !(left < right);

    public static Self operator ~(Self value) => new(~value._upper, ~value._lower);

    public static Self operator &(Self left, Self right) => new(left._upper & right._upper, left._lower & right._lower);

    public static Self operator |(Self left, Self right) => new(left._upper | right._upper, left._lower | right._lower);

    public static Self operator ^(Self left, Self right) => new(left._upper ^ right._upper, left._lower ^ right._lower);

    public static Self operator <<(Self value, int shiftAmount) =>
        (shiftAmount & 64) != 0
            ? new(value._lower << shiftAmount, 0)
            : new((value._upper << shiftAmount) | (value._lower >> 1 >> ~shiftAmount), value._lower << shiftAmount);

    public static Self operator >>>(Self value, int shiftAmount) =>
        (shiftAmount & 64) != 0
            ? new(0, value._upper >> shiftAmount)
            : new(value._upper >> shiftAmount, (value._lower >> shiftAmount) | (value._upper << 1 << ~shiftAmount));

    public static Self operator >>(Self value, int shiftAmount) =>
        value.IsBelowZero ? ~(~value >>> shiftAmount) : value >>> shiftAmount;

    public static Self operator +(Self value) => value;

    public static Self operator -(Self value) => Zero - value;

    public static Self operator checked -(Self value) => checked(Zero - value);

    public static Self operator ++(Self value) => value + One;

    public static Self operator checked ++(Self value) => checked(value + One);

    public static Self operator --(Self value) => value - One;

    public static Self operator checked --(Self value) => checked(value - One);

    public static Self operator +(Self left, Self right) =>
        new(
            left._upper + right._upper + (left._lower + right._lower < left._lower ? 1UL : 0),
            left._lower + right._lower
        );

    public static Self operator checked +(Self left, Self right) =>
        Unless(left + right < left != right.IsBelowZero, left + right);

    public static Self operator -(Self left, Self right) =>
        new(left._upper - right._upper - (left._lower < right._lower ? 1UL : 0), left._lower - right._lower);

    public static Self operator checked -(Self left, Self right) =>
        Unless(left - right > left != right.IsBelowZero, left - right);

    public static Self operator *(Self left, Self right) =>
        new(
            Math.BigMul(left._lower, right._lower, out ulong low)
                + left._upper * right._lower
                + left._lower * right._upper,
            low
        );

    public static Self operator checked *(Self left, Self right) =>
        Unless(
            right != Zero
                && left.Magnitude
                    > Wide.Divide(
                        (left.IsBelowZero == right.IsBelowZero ? MaxValue : MinValue).Magnitude,
                        right.Magnitude
                    ),
            left * right
        );

    public static Self operator /(Self left, Self right)
    {
        var quotient = (Self)
            Wide.Divide(left.Magnitude, right == Zero ? throw new DivideByZeroException() : right.Magnitude);
        return left.IsBelowZero == right.IsBelowZero ? Unless(quotient.IsBelowZero, quotient) : -quotient;
    }

    public static Self operator checked /(Self left, Self right) => left / right;

    public static Self operator %(Self left, Self right) => left - left / right * right;

    public static explicit operator Other(Self value) => new(value._upper, value._lower);

    public static explicit operator checked Other(Self value) => (Other)Unless((long)value._upper < 0, value);

    public static explicit operator double(Self value) =>
        value.IsBelowZero ? -Wide.ToDouble(value.Magnitude) : Wide.ToDouble(value.Magnitude);

    public static explicit operator float(Self value) => (float)(double)value;

    public static explicit operator Half(Self value) => (Half)(double)value;

    public static explicit operator decimal(Self value) =>
        value.Magnitude is { High: <= uint.MaxValue } size
            ? new((int)size.Low, (int)(size.Low >> 32), (int)size.High, value.IsBelowZero, 0)
            : throw Errors.Overflow<decimal>();

    public static explicit operator Self(decimal value)
    {
        int[] bits = decimal.GetBits(decimal.Truncate(value));
        var size = new Self((uint)bits[2], ((ulong)bits[1] << 32) | (uint)bits[0]);
        return value < 0 ? checked(-size) : size;
    }

    public static explicit operator Self(double value) =>
        value >= (double)MaxValue ? MaxValue
        : value <= (double)MinValue ? MinValue
        : double.IsNaN(value) ? Zero
        : (Self)Wide.FromDouble(value);

    public static explicit operator checked Self(double value) =>
        Unless(!(value < (double)MaxValue && Math.Truncate(value) >= (double)MinValue), (Self)value);

    public static explicit operator Self(float value) => (Self)(double)value;

    public static explicit operator checked Self(float value) => checked((Self)(double)value);

    public static bool IsEvenInteger(Self value) => (value._lower & 1) == 0;

    public static bool IsOddInteger(Self value) => !IsEvenInteger(value);

    public static bool IsPow2(Self value) => !value.IsBelowZero && PopCount(value) == One;

    public static Self Max(Self x, Self y) => x > y ? x : y;

    public static Self Min(Self x, Self y) => x < y ? x : y;

    public static int Sign(Self value) => value.CompareTo(Zero);

    public static (Self Quotient, Self Remainder) DivRem(Self left, Self right) => (left / right, left % right);

    public static Self PopCount(Self value) => ulong.PopCount(value._upper) + ulong.PopCount(value._lower);

    public static Self LeadingZeroCount(Self value) =>
        value._upper == 0 ? 64 + ulong.LeadingZeroCount(value._lower) : ulong.LeadingZeroCount(value._upper);

    public static Self TrailingZeroCount(Self value) =>
        value._lower == 0 ? 64 + ulong.TrailingZeroCount(value._upper) : ulong.TrailingZeroCount(value._lower);

    public static Self RotateLeft(Self value, int rotateAmount) => (value << rotateAmount) | (value >>> -rotateAmount);

    public static Self RotateRight(Self value, int rotateAmount) => RotateLeft(value, -rotateAmount);

    public static Self Log2(Self value)
    {
        Check.NonNegative(Sign(value), nameof(value));
        return value._upper == 0 ? ulong.Log2(value._lower) : 64 + ulong.Log2(value._upper);
    }

    int IBinaryInteger<Self>.GetByteCount() => 16;

    int IBinaryInteger<Self>.GetShortestBitLength() =>
        IsBelowZero ? 129 - (int)LeadingZeroCount(~this) : 128 - (int)LeadingZeroCount(this);

#if SIGNED
    public static Self NegativeOne => ~Zero;

    public static bool IsNegative(Self value) => value.IsBelowZero;

    public static bool IsPositive(Self value) => !value.IsBelowZero;

    public static Self Abs(Self value) => value == MinValue ? throw Errors.Negation() : (Self)value.Magnitude;

    public static Self CopySign(Self value, Self sign) => sign.IsBelowZero ? -(Self)value.Magnitude : Abs(value);

    public static Self MaxMagnitude(Self x, Self y) => MinMagnitude(x, y) == x ? y : x;

    public static Self MinMagnitude(Self x, Self y) =>
        x.Magnitude == y.Magnitude ? Min(x, y)
        : x.Magnitude < y.Magnitude ? x
        : y;
#else
    static bool INumberBase<Self>.IsNegative(Self value) => false;

    static bool INumberBase<Self>.IsPositive(Self value) => true;

    static Self INumberBase<Self>.Abs(Self value) => value;

    static Self INumberBase<Self>.MaxMagnitude(Self x, Self y) => Max(x, y);

    static Self INumberBase<Self>.MinMagnitude(Self x, Self y) => Min(x, y);
#endif

    static bool IBuiltInNumber<Self>.TryConvert<TOther>(TOther value, OutOfRange rule, out Self result)
    {
        if (Widen.ToWide(value, out UInt128 bits, out bool isNegative))
        {
            result = (Self)bits;
            if (result.IsBelowZero != isNegative && rule != OutOfRange.Truncate)
                result = Unless(rule == OutOfRange.Throw, isNegative ? MinValue : MaxValue);
        }
        else if (Widen.ToDouble(value, out double real))
            result = rule == OutOfRange.Throw ? checked((Self)real) : (Self)real;
        else if (value is decimal exact)
            result = exact < 0 && !IsSigned && rule != OutOfRange.Throw ? Zero : (Self)exact;
        else
            return Result.None(out result);
        return true;
    }
}

#if SIGNED
internal static class Wide
{
    [MethodImpl(InternalCall)]
    public static extern UInt128 Divide(UInt128 left, UInt128 right);

    [MethodImpl(InternalCall)]
    public static extern double ToDouble(UInt128 value);

    /// <summary>The low bits of the whole part.</summary>
    [MethodImpl(InternalCall)]
    public static extern UInt128 FromDouble(double value);
}
#endif
