// expand: Self=SByte INTEGER SIGNED
// expand: Self=Byte INTEGER
// expand: Self=Int16 INTEGER SIGNED
// expand: Self=UInt16 INTEGER
// expand: Self=Int32 INTEGER SIGNED
// expand: Self=UInt32 INTEGER
// expand: Self=Int64 INTEGER SIGNED
// expand: Self=UInt64 INTEGER
// expand: Self=IntPtr INTEGER SIGNED
// expand: Self=UIntPtr INTEGER
// expand: Self=Char INTEGER
// expand: Self=Single SIGNED
// expand: Self=Double SIGNED
// expand: Self=Decimal SIGNED DECIMAL

namespace System;

public readonly partial struct Self : IBuiltInNumber<Self>
{
    static Self INumberBase<Self>.Zero => default;
    static Self INumberBase<Self>.One => (Self)1;
    static Self IMinMaxValue<Self>.MinValue => MinValue;
    static Self IMinMaxValue<Self>.MaxValue => MaxValue;

#if SIGNED
    static Self ISignedNumber<Self>.NegativeOne => -1;
#endif

#if !DECIMAL
    static Self IAdditionOperators<Self, Self, Self>.operator +(Self left, Self right) => (Self)(left + right);

    static Self ISubtractionOperators<Self, Self, Self>.operator -(Self left, Self right) => (Self)(left - right);

    static Self IMultiplyOperators<Self, Self, Self>.operator *(Self left, Self right) => (Self)(left * right);

    static Self IDivisionOperators<Self, Self, Self>.operator /(Self left, Self right) => (Self)(left / right);

    static Self IModulusOperators<Self, Self, Self>.operator %(Self left, Self right) => (Self)(left % right);

    static bool IEqualityOperators<Self, Self, bool>.operator ==(Self left, Self right) => left == right;

    static bool IEqualityOperators<Self, Self, bool>.operator !=(Self left, Self right) => left != right;

    static bool IComparisonOperators<Self, Self, bool>.operator <(Self left, Self right) => left < right;

    static bool IComparisonOperators<Self, Self, bool>.operator <=(Self left, Self right) => left <= right;

    static bool IComparisonOperators<Self, Self, bool>.operator >(Self left, Self right) => left > right;

    static bool IComparisonOperators<Self, Self, bool>.operator >=(Self left, Self right) => left >= right;

    static Self IIncrementOperators<Self>.operator ++(Self value) => ++value;

    static Self IDecrementOperators<Self>.operator --(Self value) => --value;

    static Self IUnaryPlusOperators<Self, Self>.operator +(Self value) => value;
#endif

#if INTEGER
    static Self IUnaryNegationOperators<Self, Self>.operator -(Self value) => (Self)(0 - value);

    static Self IUnaryNegationOperators<Self, Self>.operator checked -(Self value) => checked((Self)(0 - value));

    static Self IIncrementOperators<Self>.operator checked ++(Self value) => checked(++value);

    static Self IDecrementOperators<Self>.operator checked --(Self value) => checked(--value);

    static Self IAdditionOperators<Self, Self, Self>.operator checked +(Self left, Self right) =>
        checked((Self)(left + right));

    static Self ISubtractionOperators<Self, Self, Self>.operator checked -(Self left, Self right) =>
        checked((Self)(left - right));

    static Self IMultiplyOperators<Self, Self, Self>.operator checked *(Self left, Self right) =>
        checked((Self)(left * right));

    static Self IBitwiseOperators<Self, Self, Self>.operator &(Self left, Self right) => (Self)(left & right);

    static Self IBitwiseOperators<Self, Self, Self>.operator |(Self left, Self right) => (Self)(left | right);

    static Self IBitwiseOperators<Self, Self, Self>.operator ^(Self left, Self right) => (Self)(left ^ right);

    static Self IBitwiseOperators<Self, Self, Self>.operator ~(Self value) => (Self)~value;

    static Self IShiftOperators<Self, int, Self>.operator <<(Self value, int count) =>
        (Self)(value << (count & (BitCount - 1)));

    static Self IShiftOperators<Self, int, Self>.operator >>(Self value, int count) =>
        (Self)(value >> (count & (BitCount - 1)));

    static Self IShiftOperators<Self, int, Self>.operator >>>(Self value, int count) =>
        (Self)(Unsign(value) >> (count & (BitCount - 1)));
#endif

    static bool IBuiltInNumber<Self>.TryConvert<TOther>(TOther value, OutOfRange rule, out Self result)
    {
        result = default;
        if (Widen.ToSigned(value, out long signed))
            result = From(signed, rule);
        else if (Widen.ToUnsigned(value, out ulong unsigned))
            result = From(unsigned, rule);
        else if (typeof(TOther) == typeof(double))
            result = From((double)(object)value, rule);
        else if (typeof(TOther) == typeof(float))
            result = From((float)(object)value, rule);
        else if (typeof(TOther) == typeof(decimal))
            result = From((decimal)(object)value, rule);
        else if (typeof(TOther) == typeof(Half))
            result = From((float)(Half)(object)value, rule);
        else if (typeof(TOther) == typeof(Int128) || typeof(TOther) == typeof(UInt128))
            result = FromWide(value, rule);
        else
            return false;
        return true;
    }

    private static Self FromWide<TWide>(TWide value, OutOfRange rule)
    {
        Widen.ToWide(value, out UInt128 bits, out bool isNegative);
#if INTEGER
        if (rule == OutOfRange.Truncate || bits.High == 0)
            return From(bits.Low, rule);
        if (isNegative && (Int128)bits >= long.MinValue)
            return From((long)bits.Low, rule);
        return rule == OutOfRange.Throw ? throw new OverflowException()
            : isNegative ? MinValue
            : MaxValue;
#else
#if DECIMAL
        if (rule != OutOfRange.Throw && (isNegative ? -bits : bits).High > uint.MaxValue)
            return isNegative ? MinValue : MaxValue;
#endif
        return isNegative ? (Self)(Int128)bits : (Self)bits;
#endif
    }

#if INTEGER
    private static Self From(long value, OutOfRange rule) =>
        rule == OutOfRange.Throw ? checked((Self)value)
        : rule == OutOfRange.Truncate ? (Self)value
        : value < 0 ? (Self)Math.Max(value, (long)MinValue)
        : From((ulong)value, rule);

    private static Self From(ulong value, OutOfRange rule) =>
        rule == OutOfRange.Throw ? checked((Self)value)
        : rule == OutOfRange.Truncate ? (Self)value
        : (Self)Math.Min(value, (ulong)MaxValue);

    private static Self From(double value, OutOfRange rule) =>
        rule == OutOfRange.Throw ? checked((Self)value)
        : value >= MaxValue ? MaxValue
        : value <= MinValue ? MinValue
        : (Self)value;

    private static Self From(decimal value, OutOfRange rule) =>
        rule == OutOfRange.Throw ? (Self)value
        : value >= MaxValue ? MaxValue
        : value <= MinValue ? MinValue
        : (Self)value;
#else
    private static Self From(long value, OutOfRange _) => value;

    private static Self From(ulong value, OutOfRange _) => value;

    private static Self From(decimal value, OutOfRange _) => (Self)value;

#if DECIMAL
    private static Self From(float value, OutOfRange rule) =>
        rule == OutOfRange.Throw || Math.Abs(value) < (float)MaxValue ? (Self)value : From((double)value, rule);

    private static Self From(double value, OutOfRange rule) =>
        rule == OutOfRange.Throw || Math.Abs(value) < (double)MaxValue ? (Self)value
        : value > 0 ? MaxValue
        : value < 0 ? MinValue
        : 0;
#else
    private static Self From(double value, OutOfRange _) => (Self)value;
#endif
#endif
}
