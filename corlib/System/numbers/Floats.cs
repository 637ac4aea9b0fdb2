// expand: Self=Double Maths=Math Raw=long ToRaw=DoubleToInt64Bits FromRaw=Int64BitsToDouble DOUBLE
// expand: Self=Single Maths=MathF Raw=int ToRaw=SingleToInt32Bits FromRaw=Int32BitsToSingle

namespace System;

public readonly partial struct Self : IBinaryFloatingPointIeee754<Self>
{
#if DOUBLE
    public const Self MaxValue = 1.7976931348623157E+308;
    public const Self Epsilon = 4.9406564584124654E-324;
    private const Self LeastNormal = 2.2250738585072014E-308;
    private const int MostDigits = 15;
    private const Self LeastWhole = 1e16;
#else
    public const Self MaxValue = 3.40282347E+38f;
    public const Self Epsilon = 1.4E-45f;
    private const Self LeastNormal = 1.17549435E-38f;
    private const int MostDigits = 6;
    private const Self LeastWhole = 1e8f;
#endif
    public const Self MinValue = -MaxValue;
    public const Self NaN = (Self)0 / (Self)0;
    public const Self PositiveInfinity = (Self)1 / (Self)0;
    public const Self NegativeInfinity = -PositiveInfinity;
    public const Self NegativeZero = -(Self)0;
    public const Self E = (Self)2.7182818284590451;
    public const Self Pi = (Self)3.1415926535897931;
    public const Self Tau = 2 * Pi;

    static Self IFloatingPointConstants<Self>.E => E;
    static Self IFloatingPointConstants<Self>.Pi => Pi;
    static Self IFloatingPointConstants<Self>.Tau => Tau;
    static Self IFloatingPointIeee754<Self>.Epsilon => Epsilon;
    static Self IFloatingPointIeee754<Self>.NaN => NaN;
    static Self IFloatingPointIeee754<Self>.NegativeInfinity => NegativeInfinity;
    static Self IFloatingPointIeee754<Self>.NegativeZero => NegativeZero;
    static Self IFloatingPointIeee754<Self>.PositiveInfinity => PositiveInfinity;

    private static Raw Bits(Self value) => BitConverter.ToRaw(value);

    private static Self FromBits(Raw bits) => BitConverter.FromRaw(bits);

    public bool Equals(Self obj) => this == obj || (IsNaN(this) && IsNaN(obj));

    public int CompareTo(Self value) =>
        this < value ? -1
        : this > value ? 1
        : Equals(value) ? 0
        : IsNaN(this) ? -1
        : 1;

    public override int GetHashCode() =>
        Bits(
                this == 0 ? 0
                : IsNaN(this) ? PositiveInfinity
                : this
            )
            .GetHashCode();

    public string ToString(string format, IFormatProvider provider) => Scratch.Keep(Format(format, provider));

    private string Format(string format, IFormatProvider provider) =>
        NumberText.Float(this, sizeof(Self) == 4, format, NumberFormatInfo.Custom(provider));

    private static ParseOutcome Read(string text, NumberStyles style, NumberFormatInfo info, out Self result)
    {
        ParseOutcome outcome = NumberText.ReadFloat(text, style, info, sizeof(Self) == 4, out double value);
        result = (Self)value;
        return outcome;
    }

#pragma warning disable CS1718 // Only NaN differs from itself.

    public static bool IsNaN(Self d) => d != d;
#pragma warning restore CS1718
    public static bool IsRealNumber(Self value) => !IsNaN(value);

    public static bool IsFinite(Self d) => Abs(d) < PositiveInfinity;

    public static bool IsInfinity(Self d) => Abs(d) == PositiveInfinity;

    public static bool IsPositiveInfinity(Self d) => d == PositiveInfinity;

    public static bool IsNegativeInfinity(Self d) => d == NegativeInfinity;

    public static bool IsNegative(Self d) => Bits(d) < 0;

    public static bool IsPositive(Self value) => Bits(value) >= 0;

    public static bool IsNormal(Self d) => IsFinite(d) && Abs(d) >= LeastNormal;

    public static bool IsSubnormal(Self d) => d != 0 && Abs(d) < LeastNormal;

    public static bool IsInteger(Self value) => value % 1 == 0;

    public static bool IsEvenInteger(Self value) => value % 2 == 0;

    public static bool IsOddInteger(Self value) => Abs(value % 2) == 1;

    public static bool IsPow2(Self value) => IsFinite(value) && value > 0 && value == ScaleB(1, ILogB(value));

    public static Self Abs(Self value) => Math.Abs(value);

    public static Self Max(Self x, Self y) => Math.Max(x, y);

    public static Self Min(Self x, Self y) => Math.Min(x, y);

    public static Self MaxNumber(Self x, Self y) =>
        IsNaN(x) ? y
        : IsNaN(y) ? x
        : Max(x, y);

    public static Self MinNumber(Self x, Self y) =>
        IsNaN(x) ? y
        : IsNaN(y) ? x
        : Min(x, y);

    public static Self MaxMagnitude(Self x, Self y) =>
        Abs(x) > Abs(y) ? x
        : Abs(x) < Abs(y) ? y
        : Max(x, y);

    public static Self MinMagnitude(Self x, Self y) =>
        Abs(x) < Abs(y) ? x
        : Abs(x) > Abs(y) ? y
        : Min(x, y);

    public static Self MaxMagnitudeNumber(Self x, Self y) =>
        IsNaN(x) ? y
        : IsNaN(y) ? x
        : MaxMagnitude(x, y);

    public static Self MinMagnitudeNumber(Self x, Self y) =>
        IsNaN(x) ? y
        : IsNaN(y) ? x
        : MinMagnitude(x, y);

    public static Self CopySign(Self value, Self sign) =>
        FromBits((Bits(value) & Raw.MaxValue) | (Bits(sign) & Raw.MinValue));

    public static int Sign(Self value) =>
        value > 0 ? 1
        : value < 0 ? -1
        : value == 0 ? 0
        : throw new ArithmeticException("Function does not accept floating point Not-a-Number values.");

    public static Self BitIncrement(Self x) =>
        x == 0 ? Epsilon
        : x < PositiveInfinity ? FromBits(Bits(x) + (x > 0 ? 1 : -1))
        : x;

    public static Self BitDecrement(Self x) => -BitIncrement(-x);

    public static int ILogB(Self x) => Math.ILogB(x);

    public static Self ScaleB(Self x, int n) => (Self)Math.ScaleB(x, n);

    public static Self Round(Self x) => (Self)Math.Round(x);

    public static Self Round(Self x, int digits) => Round(x, digits, MidpointRounding.ToEven);

    public static Self Round(Self x, MidpointRounding mode) =>
        mode switch
        {
            MidpointRounding.ToEven => Round(x),
            MidpointRounding.AwayFromZero => Truncate(x + CopySign(BitDecrement((Self)0.5), x)),
            MidpointRounding.ToZero => Truncate(x),
            MidpointRounding.ToNegativeInfinity => Floor(x),
            MidpointRounding.ToPositiveInfinity => Ceiling(x),
            _ => throw Errors.InvalidEnumValue(mode, nameof(mode)),
        };

    public static Self Round(Self x, int digits, MidpointRounding mode)
    {
        if ((uint)digits > MostDigits)
            throw new ArgumentOutOfRangeException(
                nameof(digits),
                $"Rounding digits must be between 0 and {MostDigits}, inclusive."
            );
        Self scale = 1;
        for (int i = 0; i < digits; i++)
            scale *= 10;
        return Abs(x) < LeastWhole ? Round(x * scale, mode) / scale : x;
    }

    public static Self Ieee754Remainder(Self left, Self right)
    {
        Self near = left % right;
        if (near == 0 || IsNaN(near))
            return near;
        Self far = near - CopySign(right, left);
        if (Abs(far) != Abs(near))
            return Abs(far) < Abs(near) ? far : near;
        return Abs(Round(left / right)) > Abs(left / right) ? far : near;
    }

    public static Self Acos(Self x) => (Self)Math.Acos(x);

    public static Self Acosh(Self x) => (Self)Math.Acosh(x);

    public static Self Asin(Self x) => (Self)Math.Asin(x);

    public static Self Asinh(Self x) => (Self)Math.Asinh(x);

    public static Self Atan(Self x) => (Self)Math.Atan(x);

    public static Self Atanh(Self x) => (Self)Math.Atanh(x);

    public static Self Cbrt(Self x) => (Self)Math.Cbrt(x);

    public static Self Ceiling(Self x) => (Self)Math.Ceiling(x);

    public static Self Cos(Self x) => (Self)Math.Cos(x);

    public static Self Cosh(Self x) => (Self)Math.Cosh(x);

    public static Self Exp(Self x) => (Self)Math.Exp(x);

    public static Self Floor(Self x) => (Self)Math.Floor(x);

    public static Self Log(Self x) => (Self)Math.Log(x);

    public static Self Log2(Self x) => (Self)Math.Log2(x);

    public static Self Log10(Self x) => (Self)Math.Log10(x);

    public static Self Sin(Self x) => (Self)Math.Sin(x);

    public static Self Sinh(Self x) => (Self)Math.Sinh(x);

    public static Self Sqrt(Self x) => (Self)Math.Sqrt(x);

    public static Self Tan(Self x) => (Self)Math.Tan(x);

    public static Self Tanh(Self x) => (Self)Math.Tanh(x);

    public static Self Truncate(Self x) => (Self)Math.Truncate(x);

    public static Self Atan2(Self y, Self x) => (Self)Math.Atan2(y, x);

    public static Self Pow(Self x, Self y) => (Self)Math.Pow(x, y);

    public static Self Log(Self x, Self newBase) =>
        newBase == 1 || (x != 1 && (newBase == 0 || newBase == PositiveInfinity)) ? NaN : Log(x) / Log(newBase);

    public static Self Exp2(Self x) => Pow(2, x);

    public static Self Exp10(Self x) => Pow(10, x);

    public static Self ExpM1(Self x) => Exp(x) - 1;

    public static Self Exp2M1(Self x) => Exp2(x) - 1;

    public static Self Exp10M1(Self x) => Exp10(x) - 1;

    public static Self LogP1(Self x) => Log(x + 1);

    public static Self Log2P1(Self x) => Log2(x + 1);

    public static Self Log10P1(Self x) => Log10(x + 1);

    public static Self AcosPi(Self x) => Acos(x) / Pi;

    public static Self AsinPi(Self x) => Asin(x) / Pi;

    public static Self AtanPi(Self x) => Atan(x) / Pi;

    public static Self Atan2Pi(Self y, Self x) => Atan2(y, x) / Pi;

    public static Self RootN(Self x, int n) =>
        n switch
        {
            0 => NaN,
            2 => x == 0 ? 0 : Sqrt(x),
            3 => Cbrt(x),
            _ when n % 2 == 0 => x < 0 ? NaN : (Self)Math.Pow(Abs(x), 1.0 / n),
            _ => CopySign((Self)Math.Pow(Abs(x), 1.0 / n), x),
        };

    public static TInteger ConvertToInteger<TInteger>(Self value)
        where TInteger : IBinaryInteger<TInteger> => TInteger.CreateSaturating(value);

    public static Self Hypot(Self x, Self y) => (Self)Math.Hypot(x, y);

    public static (Self Sin, Self Cos) SinCos(Self x) => (Sin(x), Cos(x));

    public static Self FusedMultiplyAdd(Self left, Self right, Self addend) =>
        Maths.FusedMultiplyAdd(left, right, addend);

    public static Self MultiplyAddEstimate(Self left, Self right, Self addend) => FusedMultiplyAdd(left, right, addend);

    public static Self Lerp(Self value1, Self value2, Self amount) =>
        FusedMultiplyAdd(value1, 1 - amount, value2 * amount);

    public static Self DegreesToRadians(Self degrees) => degrees * Pi / 180;

    public static Self RadiansToDegrees(Self radians) => radians * 180 / Pi;

    static Self IUnaryNegationOperators<Self, Self>.operator -(Self value) => -value;

    static Self IBitwiseOperators<Self, Self, Self>.operator ~(Self value) => FromBits(~Bits(value));

    static Self IBitwiseOperators<Self, Self, Self>.operator &(Self left, Self right) =>
        FromBits(Bits(left) & Bits(right));

    static Self IBitwiseOperators<Self, Self, Self>.operator |(Self left, Self right) =>
        FromBits(Bits(left) | Bits(right));

    static Self IBitwiseOperators<Self, Self, Self>.operator ^(Self left, Self right) =>
        FromBits(Bits(left) ^ Bits(right));
}
