namespace System;

/// <summary>A 96-bit integer, a sign and a power of ten. The kernel does the arithmetic.</summary>
public readonly partial struct Decimal : IFloatingPoint<decimal>, IFiniteNumber<decimal>
{
    public const decimal Zero = 0m;
    public const decimal One = 1m;
    public const decimal MinusOne = -1m;
    public const decimal MaxValue = 79228162514264337593543950335m;
    public const decimal MinValue = -MaxValue;

    private const int MostDecimals = 28;
    private const int ScaleShift = 16;

    private readonly int _flags;
    private readonly uint _high;
    private readonly ulong _low;

    private Decimal(int flags, uint high, ulong low)
    {
        _flags = flags;
        _high = high;
        _low = low;
    }

    public Decimal(int value)
        : this((long)value) { }

    public Decimal(uint value)
        : this(0, 0, value) { }

    public Decimal(long value)
        : this(value < 0 ? int.MinValue : 0, 0, (ulong)(value < 0 ? -value : value)) { }

    public Decimal(ulong value)
        : this(0, 0, value) { }

    public Decimal(float value) => this = FromFloat(value, 7);

    public Decimal(double value) => this = FromFloat(value, 15);

    public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
        : this((scale << ScaleShift) | (isNegative ? int.MinValue : 0), (uint)hi, ((ulong)(uint)mid << 32) | (uint)lo)
    {
        if (scale > MostDecimals)
            ArgumentOutOfRangeException.ThrowIfGreaterThan<int>(scale, MostDecimals);
    }

    public Decimal(int[] bits)
        : this((ReadOnlySpan<int>)(bits ?? throw new ArgumentNullException(nameof(bits)))) { }

    public Decimal(ReadOnlySpan<int> bits)
    {
        if (bits.Length != 4 || (bits[3] & 0x7F00FFFF) != 0 || (byte)(bits[3] >> ScaleShift) > MostDecimals)
            throw new ArgumentException("Decimal constructor requires an array or span of four valid decimal bytes.");
        this = new(bits[0], bits[1], bits[2], bits[3] < 0, (byte)(bits[3] >> ScaleShift));
    }

    public byte Scale => (byte)(_flags >> ScaleShift);
    static decimal IFloatingPointConstants<decimal>.E => 2.7182818284590452353602874714m;
    static decimal IFloatingPointConstants<decimal>.Pi => 3.1415926535897932384626433833m;
    static decimal IFloatingPointConstants<decimal>.Tau => 6.2831853071795864769252867666m;

    public static int GetBits(decimal d, Span<int> destination) =>
        GetBits(d).AsSpan().TryCopyTo(destination) ? 4 : throw Errors.DestinationTooShort();

    public static int[] GetBits(decimal d) => [(int)d._low, (int)(d._low >> 32), (int)d._high, d._flags];

    [MethodImpl(InternalCall)]
    public static extern decimal Add(decimal d1, decimal d2);

    [MethodImpl(InternalCall)]
    public static extern decimal Multiply(decimal d1, decimal d2);

    [MethodImpl(InternalCall)]
    public static extern decimal Divide(decimal d1, decimal d2);

    [MethodImpl(InternalCall)]
    public static extern decimal Remainder(decimal d1, decimal d2);

    [MethodImpl(InternalCall)]
    public static extern int Compare(decimal d1, decimal d2);

    [MethodImpl(InternalCall)]
    public static extern double ToDouble(decimal d);

    [MethodImpl(InternalCall)]
    private static extern decimal FromFloat(double value, int digits);

    [MethodImpl(InternalCall)]
    private static extern decimal Shorten(decimal d, int decimals, MidpointRounding mode);

    [MethodImpl(InternalCall)]
    private static extern decimal WithoutTrailingZeros(decimal d);

    public static decimal Subtract(decimal d1, decimal d2) => Add(d1, Negate(d2));

    public static decimal Negate(decimal d) => new(d._flags ^ int.MinValue, d._high, d._low);

    public static decimal Abs(decimal value) => new(value._flags & int.MaxValue, value._high, value._low);

    public static decimal CopySign(decimal value, decimal sign) =>
        (value._flags ^ sign._flags) < 0 ? Negate(value) : value;

    public static int Sign(decimal d) =>
        (d._low | d._high) == 0 ? 0
        : d._flags < 0 ? -1
        : 1;

    public static decimal Max(decimal x, decimal y) => x >= y ? x : y;

    public static decimal Min(decimal x, decimal y) => x < y ? x : y;

    public static decimal MaxMagnitude(decimal x, decimal y) =>
        Abs(x) == Abs(y) ? (IsNegative(x) ? y : x)
        : Abs(x) > Abs(y) ? x
        : y;

    public static decimal MinMagnitude(decimal x, decimal y) =>
        Abs(x) == Abs(y) ? (IsNegative(x) ? x : y)
        : Abs(x) < Abs(y) ? x
        : y;

    public static bool IsNegative(decimal value) => value._flags < 0;

    public static bool IsPositive(decimal value) => value._flags >= 0;

    public static bool IsInteger(decimal value) => value == Truncate(value);

    public static bool IsEvenInteger(decimal value) => value % 2 == 0;

    public static bool IsOddInteger(decimal value) => Abs(value % 2) == 1;

    public static bool IsCanonical(decimal value) => WithoutTrailingZeros(value).Scale == value.Scale;

    public static decimal Ceiling(decimal d) => Shorten(d, 0, MidpointRounding.ToPositiveInfinity);

    public static decimal Floor(decimal d) => Shorten(d, 0, MidpointRounding.ToNegativeInfinity);

    public static decimal Truncate(decimal d) => Shorten(d, 0, MidpointRounding.ToZero);

    public static decimal Round(decimal d) => Round(d, 0);

    public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);

    public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);

    public static decimal Round(decimal d, int decimals, MidpointRounding mode)
    {
        if ((uint)decimals > MostDecimals)
            throw new ArgumentOutOfRangeException(
                nameof(decimals),
                "Decimal can only round to between 0 and 28 digits of precision."
            );
        if ((uint)mode > (uint)MidpointRounding.ToPositiveInfinity)
            throw Errors.InvalidEnumValue(mode, nameof(mode));
        return Shorten(d, decimals, mode);
    }

    public static bool Equals(decimal d1, decimal d2) => Compare(d1, d2) == 0;

    public bool Equals(decimal value) => Compare(this, value) == 0;

    public int CompareTo(decimal value) => Compare(this, value);

    public override int GetHashCode()
    {
        decimal least = WithoutTrailingZeros(this);
        return Sign(least) == 0 ? 0 : least._flags ^ (int)least._high ^ least._low.GetHashCode();
    }

    public string ToString(string format, IFormatProvider provider) => Scratch.Keep(Format(format, provider));

    private string Format(string format, IFormatProvider provider) =>
        NumberText.Decimal(this, format, NumberFormatInfo.Custom(provider));

    private static ParseOutcome Read(string text, NumberStyles style, NumberFormatInfo info, out decimal result) =>
        NumberText.ReadDecimal(text, style, info, out result);

    public static float ToSingle(decimal d) => (float)ToDouble(d);

    public static implicit operator decimal(char value) => new((uint)value);

    public static explicit operator char(decimal value) =>
        value > -1 && value < 0x10000 ? (char)(int)value : throw Errors.Overflow<char>();

    public static explicit operator decimal(float value) => new(value);

    public static explicit operator decimal(double value) => new(value);

    public static explicit operator float(decimal value) => ToSingle(value);

    public static explicit operator double(decimal value) => ToDouble(value);

    public static decimal operator +(decimal d) => d;

    public static decimal operator -(decimal d) => Negate(d);

    public static decimal operator ++(decimal d) => Add(d, 1);

    public static decimal operator --(decimal d) => Add(d, -1);

    public static decimal operator +(decimal d1, decimal d2) => Add(d1, d2);

    public static decimal operator -(decimal d1, decimal d2) => Subtract(d1, d2);

    public static decimal operator *(decimal d1, decimal d2) => Multiply(d1, d2);

    public static decimal operator /(decimal d1, decimal d2) => Divide(d1, d2);

    public static decimal operator %(decimal d1, decimal d2) => Remainder(d1, d2);

    public static bool operator ==(decimal d1, decimal d2) => Compare(d1, d2) == 0;

    public static bool operator !=(decimal d1, decimal d2) => Compare(d1, d2) != 0;

    public static bool operator <(decimal d1, decimal d2) => Compare(d1, d2) < 0;

    public static bool operator <=(decimal d1, decimal d2) => Compare(d1, d2) <= 0;

    public static bool operator >(decimal d1, decimal d2) => Compare(d1, d2) > 0;

    public static bool operator >=(decimal d1, decimal d2) => Compare(d1, d2) >= 0;

    public static long ToOACurrency(decimal value) => (long)Round(value * 10000);

    public static decimal FromOACurrency(long cy) => cy == 0 ? 0.0000m : cy / 10000m;
}
