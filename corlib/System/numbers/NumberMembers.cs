// expand: Self=SByte UsualStyle=NumberStyles.Integer
// expand: Self=Byte UsualStyle=NumberStyles.Integer
// expand: Self=Int16 UsualStyle=NumberStyles.Integer
// expand: Self=UInt16 UsualStyle=NumberStyles.Integer
// expand: Self=Int32 UsualStyle=NumberStyles.Integer
// expand: Self=UInt32 UsualStyle=NumberStyles.Integer
// expand: Self=Int64 UsualStyle=NumberStyles.Integer
// expand: Self=UInt64 UsualStyle=NumberStyles.Integer
// expand: Self=IntPtr UsualStyle=NumberStyles.Integer
// expand: Self=UIntPtr UsualStyle=NumberStyles.Integer
// expand: Self=Int128 UsualStyle=NumberStyles.Integer
// expand: Self=UInt128 UsualStyle=NumberStyles.Integer
// expand: Self=Half UsualStyle=NumberStyles.Float|NumberStyles.AllowThousands
// expand: Self=Single UsualStyle=NumberStyles.Float|NumberStyles.AllowThousands
// expand: Self=Double UsualStyle=NumberStyles.Float|NumberStyles.AllowThousands
// expand: Self=Decimal UsualStyle=NumberStyles.Number

namespace System;

/// <summary>The overloads that every number has, over its own `Format` and `Read`.</summary>
public readonly partial struct Self : ITextFormattable
{
    private const NumberStyles Usual = UsualStyle;

    public override bool Equals(object obj) => obj is Self other && Equals(other);

    public int CompareTo(object value) =>
        value is null ? 1
        : value is Self other ? CompareTo(other)
        : throw Errors.MustBe(nameof(Self));

    public override string ToString() => ToString(null, null);

    public string ToString(string format) => ToString(format, null);

    public string ToString(IFormatProvider provider) => ToString(null, provider);

    string ITextFormattable.Format(string format, IFormatProvider provider) => Format(format, provider);

    public bool TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format = default,
        IFormatProvider provider = null
    ) => Scratch.TryCopy(Format(Scratch.Of(format), provider), destination, out charsWritten);

    public static Self Parse(string s) => Parse(s, Usual, null);

    public static Self Parse(string s, NumberStyles style) => Parse(s, style, null);

    public static Self Parse(string s, IFormatProvider provider) => Parse(s, Usual, provider);

    public static Self Parse(string s, NumberStyles style, IFormatProvider provider)
    {
        Check.NotNull(s);
        ParseOutcome outcome = Read(s, style, NumberFormatInfo.Custom(provider), out Self result);
        if (outcome == ParseOutcome.Parsed)
            return result;
        throw outcome == ParseOutcome.Overflow ? Errors.Overflow<Self>() : Errors.BadInput(s);
    }

    public static Self Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, Usual, provider);

    public static Self Parse(ReadOnlySpan<char> s, NumberStyles style = Usual, IFormatProvider provider = null) =>
        Parse(Scratch.Of(s), style, provider);

    public static bool TryParse(string s, out Self result) => TryParse(s, Usual, null, out result);

    public static bool TryParse(string s, IFormatProvider provider, out Self result) =>
        TryParse(s, Usual, provider, out result);

    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out Self result) =>
        Read(s ?? "", style, NumberFormatInfo.Custom(provider), out result) == ParseOutcome.Parsed;

    public static bool TryParse(ReadOnlySpan<char> s, out Self result) => TryParse(s, Usual, null, out result);

    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Self result) =>
        TryParse(s, Usual, provider, out result);

    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out Self result) =>
        TryParse(Scratch.Of(s), style, provider, out result);

    public bool TryFormat(
        Span<byte> utf8Destination,
        out int bytesWritten,
        ReadOnlySpan<char> format = default,
        IFormatProvider provider = null
    ) => Scratch.TryCopy(Format(Scratch.Of(format), provider), utf8Destination, out bytesWritten);

    public static Self Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(utf8Text, Usual, provider);

    public static Self Parse(
        ReadOnlySpan<byte> utf8Text,
        NumberStyles style = Usual,
        IFormatProvider provider = null
    ) => Parse(Scratch.OfUtf8(utf8Text), style, provider);

    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out Self result) =>
        TryParse(utf8Text, Usual, null, out result);

    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Self result) =>
        TryParse(utf8Text, Usual, provider, out result);

    public static bool TryParse(
        ReadOnlySpan<byte> utf8Text,
        NumberStyles style,
        IFormatProvider provider,
        out Self result
    ) => TryParse(Scratch.OfUtf8(utf8Text), style, provider, out result);

    public static Self Clamp(Self value, Self min, Self max) =>
        min > max ? throw Errors.MinAboveMax(min, max)
        : value < min ? min
        : value > max ? max
        : value;

    public static Self CreateChecked<TOther>(TOther value)
        where TOther : INumberBase<TOther> => Create.Checked<Self, TOther>(value);

    public static Self CreateSaturating<TOther>(TOther value)
        where TOther : INumberBase<TOther> => Create.Saturating<Self, TOther>(value);

    public static Self CreateTruncating<TOther>(TOther value)
        where TOther : INumberBase<TOther> => Create.Truncating<Self, TOther>(value);
}
