namespace System;

public readonly partial struct TimeSpan(long ticks)
{
    public const long TicksPerMicrosecond = 10,
        TicksPerMillisecond = 10_000,
        TicksPerSecond = 10_000_000,
        TicksPerMinute = 60 * TicksPerSecond,
        TicksPerHour = 60 * TicksPerMinute,
        TicksPerDay = 24 * TicksPerHour;

    public static readonly TimeSpan Zero,
        MinValue = new(long.MinValue),
        MaxValue = new(long.MaxValue);

    private const string TooLong = "TimeSpan overflowed because the duration is too long.";

    public TimeSpan(int hours, int minutes, int seconds)
        : this(0, hours, minutes, seconds, 0) { }

    public TimeSpan(int days, int hours, int minutes, int seconds)
        : this(days, hours, minutes, seconds, 0) { }

    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds)
        : this(FromDays(days, hours, minutes, seconds, milliseconds).Ticks) { }

    public long Ticks { get; } = ticks;
    public int Days => (int)(Ticks / TicksPerDay);
    public int Hours => (int)(Ticks / TicksPerHour % 24);
    public int Minutes => (int)(Ticks / TicksPerMinute % 60);
    public int Seconds => (int)(Ticks / TicksPerSecond % 60);
    public int Milliseconds => (int)(Ticks / TicksPerMillisecond % 1000);
    public int Microseconds => (int)(Ticks / TicksPerMicrosecond % 1000);
    public double TotalDays => (double)Ticks / TicksPerDay;
    public double TotalHours => (double)Ticks / TicksPerHour;
    public double TotalMinutes => (double)Ticks / TicksPerMinute;
    public double TotalSeconds => (double)Ticks / TicksPerSecond;

    public double TotalMilliseconds =>
        Math.Clamp(
            (double)Ticks / TicksPerMillisecond,
            long.MinValue / TicksPerMillisecond,
            long.MaxValue / TicksPerMillisecond
        );

    public double TotalMicroseconds => (double)Ticks / TicksPerMicrosecond;
    public double TotalNanoseconds => Ticks * 100.0;

    private static TimeSpan Of(double ticks) =>
        double.IsNaN(ticks)
            ? throw new ArgumentException("TimeSpan does not accept floating point Not-a-Number values.")
        : Math.Abs(ticks) <= long.MaxValue ? new((long)ticks)
        : throw new OverflowException(TooLong);

    private static TimeSpan Of(long count, long unit) =>
        count <= long.MaxValue / unit && count >= long.MinValue / unit
            ? new(count * unit)
            : throw new ArgumentOutOfRangeException(null, TooLong);

    public static TimeSpan FromTicks(long value) => new(value);

    public static TimeSpan FromDays(double value) => Of(value * TicksPerDay);

    public static TimeSpan FromHours(double value) => Of(value * TicksPerHour);

    public static TimeSpan FromMinutes(double value) => Of(value * TicksPerMinute);

    public static TimeSpan FromSeconds(double value) => Of(value * TicksPerSecond);

    public static TimeSpan FromMilliseconds(double value) => Of(value * TicksPerMillisecond);

    public static TimeSpan FromDays(int days) => Of(days, TicksPerDay);

    public static TimeSpan FromHours(int hours) => Of(hours, TicksPerHour);

    public static TimeSpan FromMinutes(long minutes) => Of(minutes, TicksPerMinute);

    public static TimeSpan FromSeconds(long seconds) => Of(seconds, TicksPerSecond);

    public static TimeSpan FromMilliseconds(long milliseconds) => Of(milliseconds, TicksPerMillisecond);

    public static TimeSpan FromMicroseconds(long microseconds) => Of(microseconds, TicksPerMicrosecond);

    public static TimeSpan FromMilliseconds(long milliseconds, long microseconds) =>
        FromMilliseconds(milliseconds) + FromMicroseconds(microseconds);

    public static TimeSpan FromSeconds(long seconds, long milliseconds = 0, long microseconds = 0) =>
        FromSeconds(seconds) + FromMilliseconds(milliseconds, microseconds);

    public static TimeSpan FromMinutes(long minutes, long seconds = 0, long milliseconds = 0, long microseconds = 0) =>
        FromMinutes(minutes) + FromSeconds(seconds, milliseconds, microseconds);

    public static TimeSpan FromHours(
        int hours,
        long minutes = 0,
        long seconds = 0,
        long milliseconds = 0,
        long microseconds = 0
    ) => FromHours(hours) + FromMinutes(minutes, seconds, milliseconds, microseconds);

    public static TimeSpan FromDays(
        int days,
        int hours = 0,
        long minutes = 0,
        long seconds = 0,
        long milliseconds = 0,
        long microseconds = 0
    ) => FromDays(days) + FromHours(hours, minutes, seconds, milliseconds, microseconds);

    public TimeSpan Add(TimeSpan ts) =>
        Ticks + ts.Ticks < Ticks == ts.Ticks < 0 ? new(Ticks + ts.Ticks) : throw new OverflowException(TooLong);

    public TimeSpan Subtract(TimeSpan ts) =>
        Ticks - ts.Ticks > Ticks == ts.Ticks < 0 ? new(Ticks - ts.Ticks) : throw new OverflowException(TooLong);

    public TimeSpan Negate() => Ticks != long.MinValue ? new(-Ticks) : throw Errors.Negation();

    public TimeSpan Duration() => Ticks < 0 ? Negate() : this;

    public TimeSpan Multiply(double factor) => Of(Math.Round(Ticks * factor));

    public TimeSpan Divide(double divisor) => Of(Math.Round(Ticks / divisor));

    public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) => t1.Add(t2);

    public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) => t1.Subtract(t2);

    public static TimeSpan operator -(TimeSpan t) => t.Negate();

    public static TimeSpan operator *(TimeSpan timeSpan, double factor) => timeSpan.Multiply(factor);

    public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan.Multiply(factor);

    public static TimeSpan operator /(TimeSpan timeSpan, double divisor) => timeSpan.Divide(divisor);

    public static double operator /(TimeSpan t1, TimeSpan t2) => t1.Ticks / (double)t2.Ticks;

    public string ToString(string format, IFormatProvider formatProvider)
    {
        bool hasFraction = Ticks % TicksPerSecond != 0;
        string standard = format switch
        {
            null or "" or "c" or "t" or "T" => (Days != 0 ? @"d\." : "")
                + @"hh\:mm\:ss"
                + (hasFraction ? @"\.fffffff" : ""),
            "g" => (Days != 0 ? @"d\:" : "") + @"h\:mm\:ss" + (hasFraction ? @"\.FFFFFFF" : ""),
            "G" => @"d\:hh\:mm\:ss\.fffffff",
            _ => format.Length > 1 ? null : throw TimePattern.Invalid(),
        };
        string text = standard is not null && Ticks < 0 ? "-" : "";
        foreach (var (letter, count, literal) in TimePattern.Read(standard ?? format))
            text += literal
                ?? (
                    letter is 'f' or 'F'
                        ? TimePattern.Fraction(Math.Abs(Ticks % TicksPerSecond), letter, count)
                        : TimePattern.Padded(
                            Math.Abs(
                                letter == 'd' ? Days
                                : count > 2 ? throw TimePattern.Invalid()
                                : letter switch
                                {
                                    'h' => Hours,
                                    'm' => Minutes,
                                    's' => Seconds,
                                    _ => throw TimePattern.Invalid(),
                                }
                            ),
                            count
                        )
                );
        return text;
    }

    public static TimeSpan Parse(string input, IFormatProvider formatProvider)
    {
        Check.NotNull(input);
        return TryParse(input, out TimeSpan result)
            ? result
            : throw new FormatException($"String '{input}' was not recognized as a valid TimeSpan.");
    }

    /// <summary>`[-]d`, or `[-][d.]h:m[:s[.f]]`.</summary>
    public static bool TryParse(string s, out TimeSpan result)
    {
        string text = s?.Trim() ?? "";
        bool isNegative = text.StartsWith('-');
        string[] parts = text[(isNegative ? 1 : 0)..].Split(':');
        parts =
            parts.Length == 1 ? [parts[0], "0", "0"]
            : parts.Length == 4 ? parts
            : parts[0].Contains('.') ? [.. parts[0].Split('.', 2), .. parts.AsSpan(1)]
            : ["0", .. parts];
        result = default;
        if (
            parts.Length > 4
            || !Read(parts[0], 10675200, out int days)
            || !Read(parts[1], 24, out int hours)
            || !Read(parts[2], 60, out int minutes)
        )
            return false;
        if (
            !decimal.TryParse(
                parts.Length > 3 ? parts[3] : "0",
                NumberStyles.AllowDecimalPoint,
                NumberFormatInfo.InvariantInfo,
                out decimal seconds
            )
            || seconds >= 60
            || seconds.Scale > 7
        )
            return false;
        decimal ticks =
            (((days * 24m + hours) * 60 + minutes) * 60 + seconds) * (isNegative ? -TicksPerSecond : TicksPerSecond);
        return ticks >= long.MinValue && ticks <= long.MaxValue && Result.Some(new((long)ticks), out result);
        static bool Read(string digits, int limit, out int value) =>
            int.TryParse(digits, NumberStyles.None, null, out value) && value < limit;
    }
}
