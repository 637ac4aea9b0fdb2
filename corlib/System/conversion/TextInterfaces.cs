// expand: Self=TimeSpan
// expand: Self=DateTime
// expand: Self=DateOnly
// expand: Self=Guid

namespace System;

/// <summary>Formatting into and parsing from spans, for a type that does both with strings.</summary>
public readonly partial struct Self : ISpanFormattable, ISpanParsable<Self>
{
    bool ISpanFormattable.TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => Scratch.TryCopy(ToString(Scratch.Of(format), provider), destination, out charsWritten);

    public static Self Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(Scratch.Of(s), provider);

    public static bool TryParse(string s, IFormatProvider provider, out Self result) => TryParse(s, out result);

    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Self result) =>
        TryParse(Scratch.Of(s), out result);
}
