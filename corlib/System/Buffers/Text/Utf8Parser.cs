namespace System.Buffers.Text;

/// <summary>Each method finds how much of the start could be a value, and has the type parse that.</summary>
public static partial class Utf8Parser
{
    private static ReadOnlySpan<byte> Digits => "0123456789"u8;

    private static bool Took(bool isParsed, string text, out int bytesConsumed) =>
        isParsed ? Result.Some(text.Length, out bytesConsumed) : Result.None(out bytesConsumed);

    /// <summary>The end of a run of some bytes that begins at `start`.</summary>
    private static int Skip(ReadOnlySpan<byte> source, int start, ReadOnlySpan<byte> allowed, int most = int.MaxValue)
    {
        while (most-- > 0 && start < source.Length && allowed.Contains(source[start]))
            start++;
        return start;
    }

    private static string Start(ReadOnlySpan<byte> source, int length) =>
        Scratch.OfUtf8(source[..Math.Min(length, source.Length)]);

    private static string IntegerAt(ReadOnlySpan<byte> source, char format, bool isSigned, out NumberStyles style)
    {
        (style, int end) = format switch
        {
            '\0' or 'G' or 'g' or 'D' or 'd' or 'R' or 'r' => (
                NumberStyles.AllowLeadingSign,
                Skip(source, Skip(source, 0, "+-"u8, isSigned ? 1 : 0), Digits)
            ),
            'X' or 'x' => (NumberStyles.AllowHexSpecifier, Skip(source, 0, "0123456789abcdefABCDEF"u8)),
            'N' or 'n' => (
                NumberStyles.Number,
                Skip(source, Skip(source, Skip(source, Skip(source, 0, "+-"u8, 1), "0123456789,"u8), "."u8, 1), Digits)
            ),
            _ => throw Errors.BadFormatSpecifier(),
        };
        return Start(source, end);
    }

    private static string RealAt(ReadOnlySpan<byte> source, char format, out NumberStyles style)
    {
        style = format is '\0' or 'G' or 'g' or 'E' or 'e' or 'F' or 'f' or 'R' or 'r'
            ? NumberStyles.Float
            : throw Errors.BadFormatSpecifier();
        int sign = Skip(source, 0, "+-"u8, 1),
            end = Skip(source, Skip(source, Skip(source, sign, Digits), "."u8, 1), Digits);
        if (end == sign)
            return Start(source, sign + (source[sign..] is [(byte)'I' or (byte)'i', ..] ? "Infinity" : "NaN").Length);
        int mark = Skip(source, end, "eE"u8, 1);
        if (mark == end)
            return format is 'E' or 'e' ? "" : Start(source, end);
        return format is 'F' or 'f' ? "" : Start(source, Skip(source, Skip(source, mark, "+-"u8, 1), Digits));
    }

    public static bool TryParse(
        ReadOnlySpan<byte> source,
        out bool value,
        out int bytesConsumed,
        char standardFormat = '\0'
    )
    {
        string text = Start(source, source is [(byte)'t' or (byte)'T', ..] ? 4 : 5);
        return Took(bool.TryParse(text, out value) && text == text.Trim(), text, out bytesConsumed);
    }

    public static bool TryParse(
        ReadOnlySpan<byte> source,
        out Guid value,
        out int bytesConsumed,
        char standardFormat = '\0'
    )
    {
        string format = standardFormat == 0 ? "D" : Scratch.Of(standardFormat),
            text = Start(source, Guid.Empty.ToString(format).Length);
        return Took(Guid.TryParseExact(text, format, out value), text, out bytesConsumed);
    }

    public static bool TryParse(
        ReadOnlySpan<byte> source,
        out TimeSpan value,
        out int bytesConsumed,
        char standardFormat = '\0'
    )
    {
        string text = Start(source, Skip(source, Skip(source, 0, "-"u8, 1), "0123456789:."u8));
        return Took(TimeSpan.TryParse(text, out value), text, out bytesConsumed);
    }
}
