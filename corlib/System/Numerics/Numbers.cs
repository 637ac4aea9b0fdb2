namespace System.Numerics;

public interface INumberBase<TSelf>
    : IAdditionOperators<TSelf, TSelf, TSelf>,
        IAdditiveIdentity<TSelf, TSelf>,
        IDecrementOperators<TSelf>,
        IDivisionOperators<TSelf, TSelf, TSelf>,
        IEquatable<TSelf>,
        IEqualityOperators<TSelf, TSelf, bool>,
        IIncrementOperators<TSelf>,
        IMultiplicativeIdentity<TSelf, TSelf>,
        IMultiplyOperators<TSelf, TSelf, TSelf>,
        ISpanFormattable,
        ISpanParsable<TSelf>,
        ISubtractionOperators<TSelf, TSelf, TSelf>,
        IUnaryPlusOperators<TSelf, TSelf>,
        IUnaryNegationOperators<TSelf, TSelf>,
        IUtf8SpanFormattable,
        IUtf8SpanParsable<TSelf>
    where TSelf : INumberBase<TSelf>
{
    static abstract TSelf One { get; }
    static abstract TSelf Zero { get; }
    static abstract int Radix { get; }

    static abstract TSelf Abs(TSelf value);
    static abstract bool IsCanonical(TSelf value);
    static abstract bool IsComplexNumber(TSelf value);
    static abstract bool IsEvenInteger(TSelf value);
    static abstract bool IsFinite(TSelf value);
    static abstract bool IsImaginaryNumber(TSelf value);
    static abstract bool IsInfinity(TSelf value);
    static abstract bool IsInteger(TSelf value);
    static abstract bool IsNaN(TSelf value);
    static abstract bool IsNegative(TSelf value);
    static abstract bool IsNegativeInfinity(TSelf value);
    static abstract bool IsNormal(TSelf value);
    static abstract bool IsOddInteger(TSelf value);
    static abstract bool IsPositive(TSelf value);
    static abstract bool IsPositiveInfinity(TSelf value);
    static abstract bool IsRealNumber(TSelf value);
    static abstract bool IsSubnormal(TSelf value);
    static abstract bool IsZero(TSelf value);
    static abstract TSelf MaxMagnitude(TSelf x, TSelf y);
    static abstract TSelf MaxMagnitudeNumber(TSelf x, TSelf y);
    static abstract TSelf MinMagnitude(TSelf x, TSelf y);
    static abstract TSelf MinMagnitudeNumber(TSelf x, TSelf y);
    static abstract TSelf Parse(string s, NumberStyles style, IFormatProvider provider);
    static abstract bool TryParse(string s, NumberStyles style, IFormatProvider provider, out TSelf result);
    static abstract TSelf Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider);
    static abstract bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out TSelf result);
    static virtual TSelf Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider) =>
        TSelf.Parse(Scratch.OfUtf8(utf8Text), style, provider);
    static virtual bool TryParse(
        ReadOnlySpan<byte> utf8Text,
        NumberStyles style,
        IFormatProvider provider,
        out TSelf result
    ) => TSelf.TryParse(Scratch.OfUtf8(utf8Text), style, provider, out result);
    static TSelf IUtf8SpanParsable<TSelf>.Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
        TSelf.Parse(Scratch.OfUtf8(utf8Text), provider);
    static bool IUtf8SpanParsable<TSelf>.TryParse(
        ReadOnlySpan<byte> utf8Text,
        IFormatProvider provider,
        out TSelf result
    ) => TSelf.TryParse(Scratch.OfUtf8(utf8Text), provider, out result);
    bool IUtf8SpanFormattable.TryFormat(
        Span<byte> utf8Destination,
        out int bytesWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => Scratch.TryCopy(ToString(Scratch.Of(format), provider), utf8Destination, out bytesWritten);

    static virtual TSelf MultiplyAddEstimate(TSelf left, TSelf right, TSelf addend) => left * right + addend;

    static virtual TSelf CreateChecked<TOther>(TOther value)
        where TOther : INumberBase<TOther> => Create.Checked<TSelf, TOther>(value);

    protected internal static abstract bool TryConvertFromChecked<TOther>(TOther value, out TSelf result)
        where TOther : INumberBase<TOther>;

    protected internal static abstract bool TryConvertToChecked<TOther>(TSelf value, out TOther result)
        where TOther : INumberBase<TOther>;

    static virtual TSelf CreateSaturating<TOther>(TOther value)
        where TOther : INumberBase<TOther> => Create.Saturating<TSelf, TOther>(value);

    protected internal static abstract bool TryConvertFromSaturating<TOther>(TOther value, out TSelf result)
        where TOther : INumberBase<TOther>;

    protected internal static abstract bool TryConvertToSaturating<TOther>(TSelf value, out TOther result)
        where TOther : INumberBase<TOther>;

    static virtual TSelf CreateTruncating<TOther>(TOther value)
        where TOther : INumberBase<TOther> => Create.Truncating<TSelf, TOther>(value);

    protected internal static abstract bool TryConvertFromTruncating<TOther>(TOther value, out TSelf result)
        where TOther : INumberBase<TOther>;

    protected internal static abstract bool TryConvertToTruncating<TOther>(TSelf value, out TOther result)
        where TOther : INumberBase<TOther>;
}

public interface INumber<TSelf>
    : IComparable,
        IComparable<TSelf>,
        IComparisonOperators<TSelf, TSelf, bool>,
        IModulusOperators<TSelf, TSelf, TSelf>,
        INumberBase<TSelf>
    where TSelf : INumber<TSelf>
{
    static virtual TSelf Clamp(TSelf value, TSelf min, TSelf max) =>
        min > max ? throw Errors.MinAboveMax(min, max) : TSelf.Min(TSelf.Max(value, min), max);

    static virtual TSelf CopySign(TSelf value, TSelf sign) =>
        TSelf.IsNegative(value) == TSelf.IsNegative(sign) ? value : checked(-value);

    static virtual TSelf Max(TSelf x, TSelf y) =>
        TSelf.IsNaN(x) ? x
        : TSelf.IsNaN(y) ? y
        : TSelf.MaxNumber(x, y);

    static virtual TSelf Min(TSelf x, TSelf y) =>
        TSelf.IsNaN(x) ? x
        : TSelf.IsNaN(y) ? y
        : TSelf.MinNumber(x, y);

    static virtual TSelf MaxNumber(TSelf x, TSelf y) =>
        x > y || TSelf.IsNaN(y) || (x == y && TSelf.IsNegative(y)) ? x : y;

    static virtual TSelf MinNumber(TSelf x, TSelf y) =>
        x < y || TSelf.IsNaN(y) || (x == y && TSelf.IsNegative(x)) ? x : y;

    static virtual int Sign(TSelf value) =>
        value == TSelf.Zero ? 0
        : TSelf.IsNegative(value) ? -1
        : 1;
}

public interface ISignedNumber<TSelf> : INumberBase<TSelf>
    where TSelf : ISignedNumber<TSelf>
{
    static abstract TSelf NegativeOne { get; }
}

public interface IUnsignedNumber<TSelf> : INumberBase<TSelf>
    where TSelf : IUnsignedNumber<TSelf> { }

public interface IBinaryNumber<TSelf> : IBitwiseOperators<TSelf, TSelf, TSelf>, INumber<TSelf>
    where TSelf : IBinaryNumber<TSelf>
{
    static virtual TSelf AllBitsSet => ~TSelf.Zero;

    static abstract bool IsPow2(TSelf value);
    static abstract TSelf Log2(TSelf value);
}

public interface IBinaryInteger<TSelf> : IBinaryNumber<TSelf>, IShiftOperators<TSelf, int, TSelf>
    where TSelf : IBinaryInteger<TSelf>
{
    static abstract TSelf PopCount(TSelf value);
    static abstract TSelf TrailingZeroCount(TSelf value);
    int GetByteCount();
    int GetShortestBitLength();
    static virtual (TSelf Quotient, TSelf Remainder) DivRem(TSelf left, TSelf right) => (left / right, left % right);

    static virtual TSelf LeadingZeroCount(TSelf value) =>
        TSelf.IsNegative(value)
            ? TSelf.Zero
            : TSelf.CreateChecked(value.GetByteCount() * 8)
                - (TSelf.IsZero(value) ? value : TSelf.Log2(value) + TSelf.One);

    static virtual TSelf RotateLeft(TSelf value, int rotateAmount) =>
        (value << rotateAmount) | (value >>> (value.GetByteCount() * 8 - rotateAmount));

    static virtual TSelf RotateRight(TSelf value, int rotateAmount) =>
        (value >>> rotateAmount) | (value << (value.GetByteCount() * 8 - rotateAmount));

    bool TryWriteLittleEndian(Span<byte> destination, out int bytesWritten)
    {
        bytesWritten = GetByteCount() <= destination.Length ? GetByteCount() : 0;
        for (int i = 0; i < bytesWritten; i++)
            destination[i] = byte.CreateTruncating((TSelf)this >> (8 * i));
        return bytesWritten > 0;
    }

    bool TryWriteBigEndian(Span<byte> destination, out int bytesWritten)
    {
        bool fits = TryWriteLittleEndian(destination, out bytesWritten);
        destination[..bytesWritten].Reverse();
        return fits;
    }

    int WriteLittleEndian(Span<byte> destination) =>
        TryWriteLittleEndian(destination, out int count) ? count : throw TooShort();

    int WriteBigEndian(Span<byte> destination) =>
        TryWriteBigEndian(destination, out int count) ? count : throw TooShort();

    int WriteLittleEndian(byte[] destination) => WriteLittleEndian(destination.AsSpan());

    int WriteBigEndian(byte[] destination) => WriteBigEndian(destination.AsSpan());

    private static Exception TooShort() => new ArgumentException("Destination is too short.", "destination");
}
