using static System.Globalization.UnicodeCategory;

namespace System;

public readonly partial struct Char : ITextFormattable
{
    public override bool Equals(object obj) => obj is char other && this == other;

    public override int GetHashCode() => this | (this << 16);

    public int CompareTo(object value) =>
        value is null ? 1
        : value is char other ? CompareTo(other)
        : throw Errors.MustBe(nameof(Char));

    public override string ToString() => Scratch.Keep(Scratch.Of(this));

    public string ToString(IFormatProvider provider) => ToString();

    public static string ToString(char c) => c.ToString();

    string IFormattable.ToString(string format, IFormatProvider provider) => ToString();

    string ITextFormattable.Format(string format, IFormatProvider provider) => Scratch.Of(this);

    bool ISpanFormattable.TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => Scratch.TryCopy(Scratch.Of(this), destination, out charsWritten);

    public static char Parse(string s)
    {
        Check.NotNull(s);
        return s.Length == 1 ? s[0] : throw new FormatException("String must be exactly one character long.");
    }

    public static bool TryParse(string s, out char result) =>
        s?.Length == 1 ? Result.Some(s[0], out result) : Result.None(out result);

    static char IParsable<char>.Parse(string s, IFormatProvider provider) => Parse(s);

    static bool IParsable<char>.TryParse(string s, IFormatProvider provider, out char result) =>
        TryParse(s, out result);

    static char ISpanParsable<char>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(Scratch.Of(s));

    static bool ISpanParsable<char>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out char result) =>
        TryParse(Scratch.Of(s), out result);

    static char INumberBase<char>.Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(s);

    static char INumberBase<char>.Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider) =>
        Parse(Scratch.Of(s));

    static bool INumberBase<char>.TryParse(string s, NumberStyles style, IFormatProvider provider, out char result) =>
        TryParse(s, out result);

    static bool INumberBase<char>.TryParse(
        ReadOnlySpan<char> s,
        NumberStyles style,
        IFormatProvider provider,
        out char result
    ) => TryParse(Scratch.Of(s), out result);

    public static bool IsBetween(char c, char minInclusive, char maxInclusive) =>
        (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);

    public static bool IsAscii(char c) => c < 0x80;

    public static bool IsAsciiDigit(char c) => IsBetween(c, '0', '9');

    public static bool IsAsciiLetterLower(char c) => IsBetween(c, 'a', 'z');

    public static bool IsAsciiLetterUpper(char c) => IsBetween(c, 'A', 'Z');

    public static bool IsAsciiLetter(char c) => IsAsciiLetterLower((char)(c | 0x20));

    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);

    public static bool IsAsciiHexDigitLower(char c) => IsAsciiDigit(c) || IsBetween(c, 'a', 'f');

    public static bool IsAsciiHexDigitUpper(char c) => IsAsciiDigit(c) || IsBetween(c, 'A', 'F');

    public static bool IsAsciiHexDigit(char c) => IsAsciiHexDigitLower(c) || IsAsciiHexDigitUpper(c);

    public static bool IsSurrogate(char c) => IsBetween(c, '\uD800', '\uDFFF');

    public static bool IsHighSurrogate(char c) => IsBetween(c, '\uD800', '\uDBFF');

    public static bool IsLowSurrogate(char c) => IsBetween(c, '\uDC00', '\uDFFF');

    public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) =>
        IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);

    private static bool IsIn(int codePoint, UnicodeCategory first, UnicodeCategory last) =>
        (uint)(CharUnicodeInfo.Category(codePoint) - first) <= (uint)(last - first);

    public static UnicodeCategory GetUnicodeCategory(char c) => CharUnicodeInfo.Category(c);

    public static bool IsDigit(char c) => IsAscii(c) ? IsAsciiDigit(c) : GetUnicodeCategory(c) == DecimalDigitNumber;

    public static bool IsLetter(char c) => IsAscii(c) ? IsAsciiLetter(c) : IsIn(c, UppercaseLetter, OtherLetter);

    public static bool IsUpper(char c) => IsAscii(c) ? IsAsciiLetterUpper(c) : GetUnicodeCategory(c) == UppercaseLetter;

    public static bool IsLower(char c) => IsAscii(c) ? IsAsciiLetterLower(c) : GetUnicodeCategory(c) == LowercaseLetter;

    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);

    public static bool IsControl(char c) => c < 0x20 || IsBetween(c, '\x7F', '\x9F');

    public static bool IsNumber(char c) => IsIn(c, DecimalDigitNumber, OtherNumber);

    public static bool IsPunctuation(char c) => IsIn(c, ConnectorPunctuation, OtherPunctuation);

    public static bool IsSeparator(char c) => IsIn(c, SpaceSeparator, ParagraphSeparator);

    public static bool IsSymbol(char c) => IsIn(c, MathSymbol, OtherSymbol);

    public static bool IsWhiteSpace(char c) =>
        IsAscii(c) ? c == ' ' || IsBetween(c, '\t', '\r') : c == '\x85' || IsSeparator(c);

    public static double GetNumericValue(char c) => CharUnicodeInfo.GetNumericValue(c);

    public static double GetNumericValue(string s, int index) => CharUnicodeInfo.GetNumericValue(s, index);

    private static char At(string s, int index)
    {
        Check.NotNull(s);
        return (uint)index < (uint)s.Length ? s[index] : throw new ArgumentOutOfRangeException(nameof(index));
    }

    private static int CodePointAt(string s, int index) =>
        IsSurrogatePair(s, index) ? ConvertToUtf32(s[index], s[index + 1]) : s[index];

    public static UnicodeCategory GetUnicodeCategory(string s, int index) =>
        CharUnicodeInfo.Category(CodePointAt(s, index));

    public static bool IsDigit(string s, int index) => GetUnicodeCategory(s, index) == DecimalDigitNumber;

    public static bool IsLetter(string s, int index) => GetUnicodeCategory(s, index) <= OtherLetter;

    public static bool IsUpper(string s, int index) => GetUnicodeCategory(s, index) == UppercaseLetter;

    public static bool IsLower(string s, int index) => GetUnicodeCategory(s, index) == LowercaseLetter;

    public static bool IsLetterOrDigit(string s, int index) => IsLetter(s, index) || IsDigit(s, index);

    public static bool IsNumber(string s, int index) => IsIn(CodePointAt(s, index), DecimalDigitNumber, OtherNumber);

    public static bool IsPunctuation(string s, int index) =>
        IsIn(CodePointAt(s, index), ConnectorPunctuation, OtherPunctuation);

    public static bool IsSymbol(string s, int index) => IsIn(CodePointAt(s, index), MathSymbol, OtherSymbol);

    public static bool IsControl(string s, int index) => IsControl(At(s, index));

    public static bool IsSeparator(string s, int index) => IsSeparator(At(s, index));

    public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));

    public static bool IsSurrogate(string s, int index) => IsSurrogate(At(s, index));

    public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(At(s, index));

    public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(At(s, index));

    public static bool IsSurrogatePair(string s, int index) =>
        IsHighSurrogate(s, index) && index + 1 < s.Length && IsLowSurrogate(s[index + 1]);

    public static char ToUpperInvariant(char c) =>
        IsAsciiLetterLower(c) ? (char)(c - 0x20)
        : IsAscii(c) ? c
        : Scratch.Upper(Scratch.Of(c))[0];

    public static char ToLowerInvariant(char c) =>
        IsAsciiLetterUpper(c) ? (char)(c + 0x20)
        : IsAscii(c) ? c
        : Scratch.Lower(Scratch.Of(c))[0];

    public static char ToUpper(char c) => ToUpperInvariant(c);

    public static char ToLower(char c) => ToLowerInvariant(c);

    public static char ToUpper(char c, CultureInfo culture)
    {
        Check.NotNull(culture);
        return ToUpperInvariant(c);
    }

    public static char ToLower(char c, CultureInfo culture)
    {
        Check.NotNull(culture);
        return ToLowerInvariant(c);
    }

    public static string ConvertFromUtf32(int utf32)
    {
        if ((uint)utf32 > 0x10FFFF || utf32 is >= 0xD800 and <= 0xDFFF)
            throw new ArgumentOutOfRangeException(
                nameof(utf32),
                "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not include surrogate codepoint values (0x00d800 ~ 0x00dfff)."
            );
        return utf32 < 0x10000
            ? ((char)utf32).ToString()
            : Scratch.Of((char)(0xD7C0 + (utf32 >> 10))) + Scratch.Of((char)(0xDC00 + (utf32 & 0x3FF)));
    }

    public static int ConvertToUtf32(char highSurrogate, char lowSurrogate)
    {
        if (!IsHighSurrogate(highSurrogate))
            throw new ArgumentOutOfRangeException(
                nameof(highSurrogate),
                "A valid high surrogate character is between 0xd800 and 0xdbff, inclusive."
            );
        if (!IsLowSurrogate(lowSurrogate))
            throw new ArgumentOutOfRangeException(
                nameof(lowSurrogate),
                "A valid low surrogate character is between 0xdc00 and 0xdfff, inclusive."
            );
        return ((highSurrogate - 0xD7C0) << 10) + (lowSurrogate - 0xDC00);
    }

    public static int ConvertToUtf32(string s, int index)
    {
        Check.NotNull(s);
        Check.Index(index, s.Length);
        if (!IsSurrogate(s[index]) || IsSurrogatePair(s, index))
            return CodePointAt(s, index);
        string fault = IsHighSurrogate(s[index])
            ? "high surrogate char without a following low"
            : "low surrogate char without a preceding high";
        throw new ArgumentException(
            $"Found a {fault} surrogate at index: {index}. The input may not be in this encoding, or may not contain valid Unicode (UTF-16) characters.",
            nameof(s)
        );
    }
}
