// expand: Self=DateTime Shown=DateTime
// expand: Self=DateTimeOffset Shown=DateTime
// expand: Self=DateOnly Shown=DateOnly PART
// expand: Self=TimeOnly Shown=TimeOnly PART
namespace System;

public readonly partial struct Self
{
    public string ToString(IFormatProvider provider) => ToString(null, provider);

    public static Self Parse(string s, IFormatProvider provider) => Parse(s, provider, default(DateTimeStyles));

    public static Self Parse(string s, IFormatProvider provider, DateTimeStyles styles)
    {
        Check.NotNull(s);
        return TryParse(s, provider, styles, out Self result) ? result : throw DateFields.NotA(nameof(Shown), s);
    }

    public static Self Parse(ReadOnlySpan<char> s, IFormatProvider provider = null, DateTimeStyles styles = default) =>
        Parse(Scratch.Of(s), provider, styles);

    public static bool TryParse(string s, out Self result) => TryParse(s, null, default, out result);

    public static bool TryParse(ReadOnlySpan<char> s, out Self result) => TryParse(s, null, default, out result);

    public static bool TryParse(
        ReadOnlySpan<char> s,
        IFormatProvider provider,
        DateTimeStyles styles,
        out Self result
    ) => TryParse(Scratch.Of(s), provider, styles, out result);

    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles styles, out Self result) =>
        DateFields.Guess(s ?? "", out DateFields fields)
            ? fields.TryBuild(styles, out result)
            : Result.None(out result);

    public static Self ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style)
    {
        Check.NotNull(format);
        return ParseExact(s, [format], provider, style);
    }

    public static Self ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style)
    {
        Check.NotNull(s);
        return TryParseExact(s, formats, provider, style, out Self result)
            ? result
            : throw DateFields.NotExactly(
                nameof(Shown),
                s,
                formats is [{ } only] && DateFields.Scan(s, Expand(only), style, out DateFields fields) ? fields : null
            );
    }

    public static Self ParseExact(
        ReadOnlySpan<char> s,
        ReadOnlySpan<char> format,
        IFormatProvider provider,
        DateTimeStyles style = default
    ) => ParseExact(Scratch.Of(s), Scratch.Of(format), provider, style);

    public static bool TryParseExact(
        string s,
        string format,
        IFormatProvider provider,
        DateTimeStyles style,
        out Self result
    ) => TryParseExact(s, [format], provider, style, out result);

    public static bool TryParseExact(
        ReadOnlySpan<char> s,
        ReadOnlySpan<char> format,
        IFormatProvider provider,
        DateTimeStyles style,
        out Self result
    ) => TryParseExact(Scratch.Of(s), Scratch.Of(format), provider, style, out result);

    public static bool TryParseExact(
        ReadOnlySpan<char> s,
        string[] formats,
        IFormatProvider provider,
        DateTimeStyles style,
        out Self result
    ) => TryParseExact(Scratch.Of(s), formats, provider, style, out result);

    public static bool TryParseExact(
        string s,
        string[] formats,
        IFormatProvider provider,
        DateTimeStyles style,
        out Self result
    )
    {
        foreach (string format in formats)
            if (
                s is not null
                && format is not null
                && DateFields.Scan(s, Expand(format), style, out DateFields fields)
                && fields.TryBuild(style, out result)
            )
                return true;
        return Result.None(out result);
    }

#if PART
    public static Self ParseExact(string s, string format) => ParseExact(s, format, null, default);

    public static Self ParseExact(string s, string[] formats) => ParseExact(s, formats, null, default);

    public static bool TryParseExact(string s, string[] formats, out Self result) =>
        TryParseExact(s, formats, null, default, out result);

    public static bool TryParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format, out Self result) =>
        TryParseExact(s, format, null, default, out result);

    public static bool TryParseExact(string s, string format, out Self result) =>
        TryParseExact(s, format, null, default, out result);
#else
    public static Self ParseExact(string s, string format, IFormatProvider provider) =>
        ParseExact(s, format, provider, default);
#endif
}
