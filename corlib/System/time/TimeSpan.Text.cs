namespace System;

public readonly partial struct TimeSpan
{
    private string Format(string format)
    {
        bool hasFraction = Ticks % TicksPerSecond != 0;
        string standard = format switch
        {
            null or "" or "c" or "t" or "T" => Scratch.Join(
                Days != 0 ? @"d\." : "",
                @"hh\:mm\:ss",
                hasFraction ? @"\.fffffff" : ""
            ),
            "g" => Scratch.Join(Days != 0 ? @"d\:" : "", @"h\:mm\:ss", hasFraction ? @"\.FFFFFFF" : ""),
            "G" => @"d\:hh\:mm\:ss\.fffffff",
            _ => format.Length > 1 ? null : throw TimePattern.Invalid(),
        };
        string text = standard is not null && Ticks < 0 ? "-" : "";
        foreach (var (letter, count, literal) in new TimePattern.Parts(standard ?? format))
            text = Scratch.Join(text, literal ?? Part(letter, count));
        return text;
    }

    private string Part(char letter, int count) =>
        letter is 'f' or 'F'
            ? TimePattern.Fraction(Math.Abs(Ticks % TicksPerSecond), letter, count)
            : TimePattern.Padded(
                Math.Abs(
                    (letter, count) switch
                    {
                        ('d', <= 8) => Days,
                        ('h', <= 2) => Hours,
                        ('m', <= 2) => Minutes,
                        ('s', <= 2) => Seconds,
                        _ => throw TimePattern.Invalid(),
                    }
                ),
                count
            );

    private static TimeSpan Insist(ParseOutcome outcome, string input, TimeSpan result) =>
        outcome switch
        {
            ParseOutcome.BadFormat => throw new FormatException(
                $"String '{input}' was not recognized as a valid TimeSpan."
            ),
            ParseOutcome.Overflow => throw new OverflowException(
                $"The TimeSpan string '{input}' could not be parsed because at least one of the numeric components is out of range or contains too many digits."
            ),
            _ => result,
        };

    public static TimeSpan Parse(string input, IFormatProvider formatProvider)
    {
        Check.NotNull(input);
        return Insist(Read(input, out TimeSpan result), input, result);
    }

    public static bool TryParse(string s, out TimeSpan result) => Read(s ?? "", out result) == default;

    public static bool TryParse(ReadOnlySpan<char> s, out TimeSpan result) => TryParse(Scratch.Of(s), out result);

    /// <summary>`[-]d`, or `[-][d.]h:m[:s[.f]]`, with a colon after the days too. Hours past 23 before two more parts are days.</summary>
    private static ParseOutcome Read(string input, out TimeSpan result)
    {
        string text = input.Trim();
        bool isNegative = text.StartsWith('-');
        result = default;
        string[] parts = text[(isNegative ? 1 : 0)..].Split(':', '.');
        string marks = string.Concat(Array.FindAll(text.ToCharArray(), c => c is ':' or '.'));
        if (parts is [_, .., "", _] && marks.EndsWith(":."))
            parts[^2] = "0";
        if (Array.Exists(parts, part => part == "" || part.AsSpan().ContainsAnyExceptInRange('0', '9')))
            return ParseOutcome.BadFormat;
        bool startsWithDays = !int.TryParse(parts[0], out int first) || first > 23;
        string letters = marks switch
        {
            "" => "d",
            ":" => "hm",
            "::" => startsWithDays ? "dhm" : "hms",
            ".:" => "dhm",
            "::." => "hmsf",
            ".::" or ":::" => "dhms",
            ".::." or ":::." => "dhmsf",
            _ => null,
        };
        return letters is null ? ParseOutcome.BadFormat : Sum(letters, parts, isNegative, out result);
    }

    private static ParseOutcome Sum(string letters, string[] parts, bool isNegative, out TimeSpan result)
    {
        Int128 ticks = 0;
        result = default;
        for (int i = 0; i < letters.Length; i++)
        {
            var (unit, limit) = letters[i] switch
            {
                'd' => (TicksPerDay, MaxValue.Days + 1),
                'h' => (TicksPerHour, 24),
                'm' => (TicksPerMinute, 60),
                's' => (TicksPerSecond, 60),
                _ => (1L, (int)TicksPerSecond),
            };
            if (!int.TryParse(unit == 1 ? parts[i].PadRight(7, '0') : parts[i], out int value) || value >= limit)
                return ParseOutcome.Overflow;
            ticks += (Int128)(isNegative ? -value : value) * unit;
        }
        if (ticks < long.MinValue || ticks > long.MaxValue)
            return ParseOutcome.Overflow;
        result = new((long)ticks);
        return default;
    }

    private static ParseOutcome ReadExactly(string input, string format, TimeSpanStyles styles, out TimeSpan result)
    {
        if (format is "c" or "t" or "T" or "g" or "G")
            return Read(input, out result);
        string letters = "";
        List<string> parts = [];
        int at = 0;
        result = default;
        foreach (var (letter, count, literal) in new TimePattern.Parts(format))
        {
            ReadOnlySpan<char> rest = input.AsSpan(at);
            if (literal is not null)
            {
                if (!rest.StartsWith(literal))
                    return ParseOutcome.BadFormat;
                at += literal.Length;
                continue;
            }
            int most = count > 1 || letter is 'f' or 'F' ? count
                : letter == 'd' ? 8
                : 2,
                length = 0;
            while (length < most && length < rest.Length && char.IsAsciiDigit(rest[length]))
                length++;
            if (format.Length < 2 || !"dhmsfF".Contains(letter) || (length < count && letter != 'F'))
                return ParseOutcome.BadFormat;
            letters += letter;
            parts.Add(rest[..length].ToString());
            at += length;
        }
        return at < input.Length || format == ""
            ? ParseOutcome.BadFormat
            : Sum(letters, [.. parts], styles == TimeSpanStyles.AssumeNegative, out result);
    }

    public static TimeSpan ParseExact(string input, string format, IFormatProvider formatProvider) =>
        ParseExact(input, format, formatProvider, default);

    public static TimeSpan ParseExact(
        string input,
        string format,
        IFormatProvider formatProvider,
        TimeSpanStyles styles
    )
    {
        Check.NotNull(input);
        Check.NotNull(format);
        ParseOutcome outcome = ReadExactly(input, format, styles, out TimeSpan result);
        return outcome == ParseOutcome.BadFormat && format.Length > 1
            ? throw TimePattern.Invalid()
            : Insist(outcome, input, result);
    }

    public static TimeSpan ParseExact(
        ReadOnlySpan<char> input,
        ReadOnlySpan<char> format,
        IFormatProvider formatProvider,
        TimeSpanStyles styles = default
    ) => ParseExact(Scratch.Of(input), Scratch.Of(format), formatProvider, styles);

    public static TimeSpan ParseExact(string input, string[] formats, IFormatProvider formatProvider) =>
        ParseExact(input, formats, formatProvider, default);

    public static TimeSpan ParseExact(
        string input,
        string[] formats,
        IFormatProvider formatProvider,
        TimeSpanStyles styles
    ) =>
        TryParseExact(input, formats, formatProvider, styles, out TimeSpan result)
            ? result
            : Insist(ParseOutcome.BadFormat, input, result);

    public static bool TryParseExact(
        string input,
        string format,
        IFormatProvider formatProvider,
        out TimeSpan result
    ) => TryParseExact(input, format, formatProvider, default, out result);

    public static bool TryParseExact(
        string input,
        string format,
        IFormatProvider formatProvider,
        TimeSpanStyles styles,
        out TimeSpan result
    ) => ReadExactly(input ?? "", format ?? "", styles, out result) == default;

    public static bool TryParseExact(
        ReadOnlySpan<char> input,
        ReadOnlySpan<char> format,
        IFormatProvider formatProvider,
        out TimeSpan result
    ) => TryParseExact(Scratch.Of(input), Scratch.Of(format), formatProvider, out result);

    public static bool TryParseExact(
        string input,
        string[] formats,
        IFormatProvider formatProvider,
        out TimeSpan result
    ) => TryParseExact(input, formats, formatProvider, default, out result);

    public static bool TryParseExact(
        string input,
        string[] formats,
        IFormatProvider formatProvider,
        TimeSpanStyles styles,
        out TimeSpan result
    )
    {
        foreach (string format in formats)
            if (TryParseExact(input, format, formatProvider, styles, out result))
                return true;
        return Result.None(out result);
    }
}
