using static System.TimePattern;

namespace System;

/// <summary>What has been read of a date and a time, which each type then makes its own value of.</summary>
internal struct DateFields
{
    public int? Year,
        Month,
        Day,
        Weekday,
        OffsetMinutes;
    public int Hour,
        Minute,
        Second,
        Fraction;
    public bool? IsAfternoon;

    /// <summary>The offset was spelt `Z` or `GMT`.</summary>
    public bool IsUniversal;
    public bool HasTime;
    public readonly bool HasDate => (Year ?? Month ?? Day) is not null;

    public static Exception NotA(string type, string text) =>
        type == nameof(DateTime) && UnknownWordIn(text) is >= 0 and var at
            ? new FormatException(
                $"The string '{text}' was not recognized as a valid DateTime. There is an unknown word starting at index '{at}'."
            )
            : NotExactly(type, text, Guess(text, out DateFields fields) && fields.HasRealDate ? fields : null);

    /// <summary>`read` is what the text holds, if it has a known layout.</summary>
    public static Exception NotExactly(string type, string text, DateFields? read) =>
        new FormatException(
            (type, read) is (nameof(DateOnly), { HasTime: true }) or (nameof(TimeOnly), { HasDate: true })
                ? $"String '{text}' contains parts which are not specific to the {type}."
            : type != nameof(DateTime) || read is not { } fields
                ? $"String '{text}' was not recognized as a valid {type}."
            : !fields.HasRealDate || !DateTime.IsTime(fields.Hour, fields.Minute, fields.Second)
                ? $"The DateTime represented by the string '{text}' is not supported in calendar 'System.Globalization.GregorianCalendar'."
            : $"String '{text}' was not recognized as a valid DateTime{(fields.Weekday is null ? "" : " because the day of week was incorrect")}."
        );

    private readonly bool HasRealDate => DateTime.IsDate(Year ?? DateTime.Today.Year, Month ?? 1, Day ?? 1);

    /// <summary>As it is written, whatever its offset.</summary>
    private readonly bool TryClock(DateTimeStyles styles, out DateTime result)
    {
        DateTime usual =
            HasDate ? new(Year is null ? DateTime.Today.Year : 1, 1, 1)
            : (styles & DateTimeStyles.NoCurrentDateDefault) != 0 ? default
            : DateTime.Today;
        int year = Year ?? usual.Year,
            month = Month ?? usual.Month,
            day = Day ?? usual.Day;
        int hour = IsAfternoon is { } late && Hour <= 12 ? Hour % 12 + (late ? 12 : 0) : Hour;
        if (
            !DateTime.IsDate(year, month, day)
            || !DateTime.IsTime(hour, Minute, Second)
            || Math.Abs(OffsetMinutes ?? 0) > 14 * 60
        )
            return Result.None(out result);
        result = new DateTime(year, month, day, hour, Minute, Second).AddTicks(Fraction);
        return Weekday is null || Weekday == (int)result.DayOfWeek || Result.None(out result);
    }

    public readonly bool TryBuild(DateTimeStyles styles, out DateTimeOffset result) =>
        TryClock(styles, out DateTime clock)
        && TimeSpan.FromMinutes(OffsetMinutes ?? 0) is var offset
        && (ulong)(clock.Ticks - offset.Ticks) <= (ulong)DateTime.MaxValue.Ticks
            ? Result.Some(
                new DateTimeOffset(clock, offset).ToOffset(
                    (styles & DateTimeStyles.AdjustToUniversal) != 0 ? default : offset
                ),
                out result
            )
            : Result.None(out result);

    public readonly bool TryBuild(DateTimeStyles styles, out DateTime result)
    {
        if (!TryBuild(styles, out DateTimeOffset moment))
            return Result.None(out result);
        bool hasZone =
            OffsetMinutes is not null || (styles & (DateTimeStyles.AssumeLocal | DateTimeStyles.AssumeUniversal)) != 0;
        bool isUtc =
            (styles & DateTimeStyles.AdjustToUniversal) != 0
            || (IsUniversal && (styles & DateTimeStyles.RoundtripKind) != 0);
        return Result.Some(
            !hasZone ? moment.DateTime
                : isUtc ? moment.UtcDateTime
                : moment.LocalDateTime,
            out result
        );
    }

    public readonly bool TryBuild(DateTimeStyles styles, out DateOnly result) =>
        !HasTime && TryClock(styles, out DateTime clock)
            ? Result.Some(DateOnly.FromDateTime(clock), out result)
            : Result.None(out result);

    public readonly bool TryBuild(DateTimeStyles styles, out TimeOnly result) =>
        !HasDate && TryClock(DateTimeStyles.NoCurrentDateDefault, out DateTime clock)
            ? Result.Some(TimeOnly.FromDateTime(clock), out result)
            : Result.None(out result);

    private static int UnknownWordIn(string text)
    {
        string[] known = [.. MonthNames, .. Enum.GetNames<DayOfWeek>(), "AM", "PM", "GMT", "T", "Z"];
        for (int start = 0, end = 0; start < text.Length; start = ++end)
        {
            while (end < text.Length && char.IsLetter(text[end]))
                end++;
            string word = text[start..end];
            if (
                word != ""
                && !Array.Exists(known, name =>
                    word.Equals(
                        word.Length == 3 && name.Length > 3 ? name[..3] : name,
                        StringComparison.OrdinalIgnoreCase
                    )
                )
            )
                return start;
        }
        return -1;
    }

    /// <summary>.NET guesses at still more layouts. Text that could be a date and fits none of these stops the run.</summary>
    public static bool Guess(string text, out DateFields fields)
    {
        string[] dates =
        [
            "yyyy-M-d",
            "M/d/yyyy",
            "yyyy/M/d",
            "yyyy.M.d",
            "M-d-yyyy",
            "M/d/yy",
            "yyyy-M",
            "d MMMM yyyy",
            "d MMM yyyy",
            "d-MMM-yyyy",
            "MMMM d yyyy",
            "MMM d yyyy",
            "dddd d MMMM yyyy",
            "ddd d MMM yyyy",
            "dddd MMMM d yyyy",
            "MMMM yyyy",
            "MMM yyyy",
            "yyyy MMMM d",
            "yyyy MMM d",
            "yyyy-MMM-d",
            "d-MMM-yy",
            "d MMM yy",
            "M.d.yyyy",
            "M d yyyy",
            "yyyy M d",
            "M-d-yy",
            "M.d.yy",
            "M/yyyy",
            "yyyy/M",
            "ddd MMM d yyyy",
            "MMMM d",
            "MMM d",
            "M/d",
            "",
        ];
        string[] times = ["H:m:s.FFFFFFF K", "H:m K", "h:m:s.FFFFFFF tt K", "h:m tt K", "h tt"];
        text = text.Trim();
        foreach (string date in dates)
        {
            var reader = new DateReader(text, isLoose: true);
            if (!reader.Follows(date))
                continue;
            if (reader.IsAtEnd && date != "")
                return Result.Some(reader.Fields, out fields);
            reader.Take("T");
            foreach (string time in times)
                if (reader is var copy && copy.Follows(time) && copy.IsAtEnd)
                    return Result.Some(copy.Fields, out fields);
        }
        foreach (string time in times)
        foreach (string date in dates)
            if (Scan(text, $"{time} {date}", DateTimeStyles.AllowInnerWhite, out fields))
                return true;
        return
            text.AsSpan().ContainsAnyInRange('0', '9')
            && text.AsSpan().IndexOfAnyExceptInRange('0', '9') is >= 0 and <= 4
            && UnknownWordIn(text) < 0
            && !text.AsSpan().ContainsAny("!\"$%&()*;<=>?@[]^_{|}~")
            ? throw Engine.Lacks($"System.DateTime::Parse for the layout of '{text}'")
            : Result.None(out fields);
    }

    public static bool Scan(string text, string pattern, DateTimeStyles styles, out DateFields fields)
    {
        text = (styles & DateTimeStyles.AllowLeadingWhite) != 0 ? text.TrimStart() : text;
        text = (styles & DateTimeStyles.AllowTrailingWhite) != 0 ? text.TrimEnd() : text;
        var reader = new DateReader(text, (styles & DateTimeStyles.AllowInnerWhite) != 0);
        return reader.Follows(pattern) && reader.IsAtEnd
            ? Result.Some(reader.Fields, out fields)
            : Result.None(out fields);
    }
}

/// <summary>Reads text by a custom format. When it is loose, a space in the format is any spaces and commas, or none.</summary>
internal struct DateReader(string text, bool isLoose)
{
    public DateFields Fields;
    private int _at;
    private bool _hasFailed;

    public readonly bool IsAtEnd => _at == text.Length;

    public bool Follows(string pattern)
    {
        foreach (var (letter, count, literal) in new Parts(pattern.Replace(".F", "F")))
        {
            if (isLoose && letter is ' ' or 'H' or 'h')
                while (Take(" ") || Take(",")) { }
            if (literal is not null)
                _hasFailed = !Take(literal);
            else if (!isLoose || letter != ' ')
                ReadPart(letter, count);
            if (
                _hasFailed
                || (
                    isLoose
                    && letter is 'y' or 'M' or 'd'
                    && !IsAtEnd
                    && char.IsAsciiDigit(text[_at])
                    && char.IsAsciiDigit(text[_at - 1])
                )
            )
                return false;
        }
        return true;
    }

    private void ReadPart(char letter, int count)
    {
        Fields.HasTime |= letter is 'H' or 'h' or 'm' or 's';
        switch (letter)
        {
            case 'y':
                int year = Number(count, Math.Max(count, 2));
                Fields.Year = count > 2 ? year : year + (year < 50 ? 2000 : 1900);
                break;
            case 'M':
                Fields.Month = count <= 2 ? Number(count, 2) : 1 + Name(MonthNames, count);
                break;
            case 'd' when count <= 2:
                Fields.Day = Number(count, 2);
                break;
            case 'd':
                Fields.Weekday = Name(Enum.GetNames<DayOfWeek>(), count);
                break;
            case 'H' or 'h':
                Fields.Hour = Number(count, 2);
                break;
            case 'm':
                Fields.Minute = Number(count, 2);
                break;
            case 's':
                Fields.Second = Number(count, 2);
                break;
            case 'f' or 'F':
                ReadFraction(letter, count);
                break;
            case 't':
                Fields.IsAfternoon = Name(count == 1 ? ["A", "P"] : ["AM", "PM"], 0) == 1;
                break;
            case 'K' or 'z':
                ReadOffset(isOptional: letter == 'K');
                break;
            case 'Z' when count == 1:
                ReadOffset(isOptional: false);
                break;
            default:
                _hasFailed = !Take(new(letter, count));
                break;
        }
    }

    private void ReadFraction(char letter, int count)
    {
        if (letter == 'F')
            Take(".");
        int start = _at,
            digits = Number(letter == 'f' ? count : 0, count);
        Fields.Fraction = digits * (int)Math.Pow(10, 7 - (_at - start));
        if (isLoose && _at - start == 7 && Number(0, 1) >= 5)
            Fields.Fraction++;
        while (isLoose && _at > start && _at < text.Length && char.IsAsciiDigit(text[_at]))
            _at++;
    }

    private void ReadOffset(bool isOptional)
    {
        Fields.IsUniversal = Take("Z") || Take("GMT");
        int sign =
            Take("+") ? 1
            : Take("-") ? -1
            : 0;
        if (sign != 0)
        {
            int hours = Number(1, 2);
            Fields.OffsetMinutes = sign * (60 * hours + Number(Take(":") ? 2 : 0, 2));
        }
        else if (Fields.IsUniversal)
            Fields.OffsetMinutes = 0;
        else
            _hasFailed = !isOptional;
    }

    public bool Take(string word)
    {
        bool found = text.AsSpan(_at).StartsWith(word, StringComparison.OrdinalIgnoreCase);
        if (found)
            _at += word.Length;
        return found;
    }

    private int Name(string[] names, int count)
    {
        for (int i = 0; i < names.Length; i++)
            if (Take(Abridged(names[i], count)))
                return i;
        _hasFailed = true;
        return 0;
    }

    private int Number(int fewest, int most)
    {
        int value = 0,
            length = 0;
        for (; length < most && _at < text.Length && char.IsAsciiDigit(text[_at]); length++)
            value = value * 10 + text[_at++] - '0';
        _hasFailed |= length < fewest;
        return value;
    }
}
