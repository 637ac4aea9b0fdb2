// expand: Self=TimeSpan
// expand: Self=DateTime
// expand: Self=DateOnly
// expand: Self=DateTimeOffset
// expand: Self=TimeOnly
// expand: Self=Guid GUID

namespace System;

/// <summary>Formatting into and parsing from spans, for a type that does both with strings.</summary>
public readonly partial struct Self : ISpanFormattable, ISpanParsable<Self>, IUtf8SpanFormattable
{
#if GUID
    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default) =>
        Scratch.TryCopy(ToString(Scratch.Of(format)), destination, out charsWritten);

    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format = default) =>
        Scratch.TryCopy(ToString(Scratch.Of(format)), utf8Destination, out bytesWritten);

    bool ISpanFormattable.TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => TryFormat(destination, out charsWritten, format);

    bool IUtf8SpanFormattable.TryFormat(
        Span<byte> utf8Destination,
        out int bytesWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => TryFormat(utf8Destination, out bytesWritten, format);
#else
    public bool TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format = default,
        IFormatProvider provider = null
    ) => Scratch.TryCopy(ToString(Scratch.Of(format), provider), destination, out charsWritten);

    public bool TryFormat(
        Span<byte> utf8Destination,
        out int bytesWritten,
        ReadOnlySpan<char> format = default,
        IFormatProvider provider = null
    ) => Scratch.TryCopy(ToString(Scratch.Of(format), provider), utf8Destination, out bytesWritten);
#endif

    public static Self Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(Scratch.Of(s), provider);

    public static bool TryParse(string s, IFormatProvider provider, out Self result) => TryParse(s, out result);

    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Self result) =>
        TryParse(Scratch.Of(s), out result);
}
