namespace System;

/// <summary>IEEE 754's binary16. Arithmetic is done in `float`, and rounded.</summary>
public readonly partial struct Half : IBinaryFloatingPointIeee754<Half>, IBuiltInNumber<Half>
{
    private const int SignBit = 0x8000,
        Infinite = 0x7C00,
        FractionBits = 10,
        LeastExponent = -14;
    private readonly ushort _bits;

    private Half(int bits) => _bits = (ushort)bits;

    public static Half Zero => default;
    public static Half NegativeZero => new(SignBit);
    public static Half One => (byte)1;
    public static Half NegativeOne => -One;
    public static Half Epsilon => new(1);
    public static Half MaxValue => new(Infinite - 1);
    public static Half MinValue => -MaxValue;
    public static Half PositiveInfinity => new(Infinite);
    public static Half NegativeInfinity => -PositiveInfinity;
    public static Half NaN => new(0xFE00);
    public static Half E => (Half)Math.E;
    public static Half Pi => (Half)Math.PI;
    public static Half Tau => (Half)Math.Tau;

    public static explicit operator Half(double value)
    {
        double size = Math.Abs(value);
        int sign = double.IsNegative(value) ? SignBit : 0;
        if (!(size < 65520))
            return new(sign | Infinite | (double.IsNaN(value) ? 0x200 : 0));
        // A fraction that rounds up to the next power of two carries into the exponent.
        int exponent = Math.Max(Math.ILogB(size), LeastExponent);
        return new(
            sign
                | (
                    ((exponent - LeastExponent) << FractionBits)
                    + (int)Math.Round(Math.ScaleB(size, FractionBits - exponent))
                )
        );
    }

    public static explicit operator double(Half value)
    {
        int field = (value._bits & Infinite) >> FractionBits,
            fraction = value._bits & 0x3FF;
        double size =
            field == 31
                ? (fraction == 0 ? double.PositiveInfinity : double.NaN)
                : Math.ScaleB(
                    field == 0 ? fraction : fraction | 0x400,
                    Math.Max(field, 1) - 1 + LeastExponent - FractionBits
                );
        return double.CopySign(size, (short)value._bits);
    }

    public static explicit operator Half(float value) => (Half)(double)value;

    public static explicit operator float(Half value) => (float)(double)value;

    public static explicit operator Half(decimal value) => (Half)(float)value;

    public static explicit operator decimal(Half value) => (decimal)(float)value;

    public bool Equals(Half other) => ((float)this).Equals((float)other);

    public int CompareTo(Half other) => ((float)this).CompareTo((float)other);

    public override int GetHashCode() => IsNaN(this) || this == Zero ? _bits & Infinite : _bits;

    public string ToString(string format, IFormatProvider provider) => Scratch.Keep(Format(format, provider));

    private string Format(string format, IFormatProvider provider) =>
        NumberText.Float(
            format is null or "" or "G" or "g" or "R" or "r" ? Shortest() : (double)this,
            false,
            format,
            NumberFormatInfo.Custom(provider)
        );

    /// <summary>The number with the fewest digits that reads back as this one.</summary>
    private double Shortest()
    {
        // Of two that are equally near, only the larger may read back: the gap below a power of two is smaller.
        for (int decimals = 0; ; decimals++)
            foreach (double value in (ReadOnlySpan<double>)[(double)this, (double)this * (1 + 1e-9)])
                if (
                    double.Parse(
                        NumberText.Float(value, false, Scratch.Join("E", Scratch.Format(decimals)), null),
                        NumberFormatInfo.InvariantInfo
                    )
                        is var near
                    && Equals((Half)near)
                )
                    return near;
    }

    private static ParseOutcome Read(string text, NumberStyles style, NumberFormatInfo info, out Half result)
    {
        ParseOutcome outcome = NumberText.ReadFloat(text, style, info, false, out double value);
        result = (Half)value;
        return outcome;
    }

    public static bool operator ==(Half left, Half right) => (float)left == (float)right;

    public static bool operator !=(Half left, Half right) => (float)left != (float)right;

    public static bool operator <(Half left, Half right) => (float)left < (float)right;

    public static bool operator >(Half left, Half right) => (float)left > (float)right;

    public static bool operator <=(Half left, Half right) => (float)left <= (float)right;

    public static bool operator >=(Half left, Half right) => (float)left >= (float)right;

    public static Half operator +(Half left, Half right) => (Half)((float)left + (float)right);

    public static Half operator -(Half left, Half right) => (Half)((float)left - (float)right);

    public static Half operator *(Half left, Half right) => (Half)((float)left * (float)right);

    public static Half operator /(Half left, Half right) => (Half)((float)left / (float)right);

    public static Half operator %(Half left, Half right) => (Half)((float)left % (float)right);

    public static Half operator +(Half value) => value;

    public static Half operator -(Half value) => new(value._bits ^ SignBit);

    public static Half operator ++(Half value) => value + One;

    public static Half operator --(Half value) => value - One;

    static Half IBitwiseOperators<Half, Half, Half>.operator ~(Half value) => new(~value._bits);

    static Half IBitwiseOperators<Half, Half, Half>.operator &(Half left, Half right) => new(left._bits & right._bits);

    static Half IBitwiseOperators<Half, Half, Half>.operator |(Half left, Half right) => new(left._bits | right._bits);

    static Half IBitwiseOperators<Half, Half, Half>.operator ^(Half left, Half right) => new(left._bits ^ right._bits);

    public static bool IsNormal(Half value) => IsFinite(value) && (value._bits & Infinite) != 0;

    public static bool IsSubnormal(Half value) => value != Zero && (value._bits & Infinite) == 0;

    public static int Sign(Half value) => float.Sign((float)value);

    public static int ILogB(Half x) => float.ILogB((float)x);

    public static Half ScaleB(Half x, int n) => (Half)float.ScaleB((float)x, n);

    public static Half Round(Half x, int digits) => Round(x, digits, MidpointRounding.ToEven);

    public static Half Round(Half x, int digits, MidpointRounding mode) => (Half)float.Round((float)x, digits, mode);

    public static (Half SinPi, Half CosPi) SinCosPi(Half x) => (SinPi(x), CosPi(x));

    public static Half RootN(Half x, int n) => (Half)float.RootN((float)x, n);

    public static (Half Sin, Half Cos) SinCos(Half x) => (Sin(x), Cos(x));

    public static Half FusedMultiplyAdd(Half left, Half right, Half addend) =>
        (Half)float.FusedMultiplyAdd((float)left, (float)right, (float)addend);

    public static Half BitIncrement(Half x) =>
        x == Zero ? Epsilon
        : x < PositiveInfinity ? new(x._bits + (x > Zero ? 1 : -1))
        : x;

    public static Half BitDecrement(Half x) => -BitIncrement(-x);

    static bool IBuiltInNumber<Half>.TryConvert<TOther>(TOther value, OutOfRange rule, out Half result) =>
        Convert<double, TOther>(value, out double wide) ? Result.Some((Half)wide, out result) : Result.None(out result);

    private static bool Convert<TTo, TFrom>(TFrom value, out TTo result)
        where TTo : IBuiltInNumber<TTo> => TTo.TryConvert(value, OutOfRange.Saturate, out result);
}
