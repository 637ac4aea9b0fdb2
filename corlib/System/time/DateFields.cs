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

    public static Exception NotA(string type, string text)
    {
        var guesser = new DateGuesser(text);
        bool isRead = guesser.Read();
        return type == nameof(DateTime) && guesser.UnknownWordAt is { } at
            ? new FormatException(
                $"The string '{text}' was not recognized as a valid DateTime. There is an unknown word starting at index '{at}'."
            )
            : NotExactly(type, text, isRead && guesser.Fields.HasRealDate ? guesser.Fields : null);
    }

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

    public readonly bool HasRealDate => DateTime.IsDate(Year ?? DateTime.Today.Year, Month ?? 1, Day ?? 1);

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

    public static bool Guess(string text, out DateFields fields) =>
        new DateGuesser(text) is var guesser && guesser.Read()
            ? Result.Some(guesser.Fields, out fields)
            : Result.None(out fields);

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
