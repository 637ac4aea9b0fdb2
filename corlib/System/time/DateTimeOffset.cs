namespace System;

[StructLayout(LayoutKind.Auto)]
public readonly partial struct DateTimeOffset
{
    private const long FirstSecond = -62135596800,
        LastSecond = 253402300799;

    public static readonly DateTimeOffset MinValue,
        MaxValue = new(DateTime.MaxValue),
        UnixEpoch = new(DateTime.UnixEpoch);

    private readonly long _utcTicks;
    private readonly int _offsetMinutes;

    public DateTimeOffset(long ticks, TimeSpan offset)
    {
        if (offset.Ticks % TimeSpan.TicksPerMinute != 0)
            throw new ArgumentException("Offset must be specified in whole minutes.", nameof(offset));
        if (Math.Abs(offset.TotalHours) > 14)
            throw new ArgumentOutOfRangeException(nameof(offset), "Offset must be within plus or minus 14 hours.");
        (_utcTicks, _offsetMinutes) = (new DateTime(ticks).Ticks - offset.Ticks, (int)offset.TotalMinutes);
        if ((ulong)_utcTicks > (ulong)DateTime.MaxValue.Ticks)
            throw new ArgumentOutOfRangeException(
                nameof(offset),
                "The UTC time represented when the offset is applied must be between year 0 and 10,000."
            );
    }

    public DateTimeOffset(DateTime dateTime)
        : this(dateTime.Ticks, default) { }

    public DateTimeOffset(DateTime dateTime, TimeSpan offset)
        : this(dateTime.Ticks, offset)
    {
        if (dateTime.Kind != DateTimeKind.Unspecified && offset != default)
            throw new ArgumentException(
                dateTime.Kind == DateTimeKind.Utc
                    ? "The UTC Offset for Utc DateTime instances must be 0."
                    : "The UTC Offset of the local dateTime parameter does not match the offset argument.",
                nameof(offset)
            );
    }

    public DateTimeOffset(DateOnly date, TimeOnly time, TimeSpan offset)
        : this(date.ToDateTime(time), offset) { }

    public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, TimeSpan offset)
        : this(year, month, day, hour, minute, second, 0, offset) { }

    public DateTimeOffset(
        int year,
        int month,
        int day,
        int hour,
        int minute,
        int second,
        int millisecond,
        TimeSpan offset
    )
        : this(new DateTime(year, month, day, hour, minute, second, millisecond), offset) { }

    public static DateTimeOffset UtcNow => new(DateTime.UtcNow);
    public static DateTimeOffset Now => UtcNow;
    public TimeSpan Offset => TimeSpan.FromMinutes(_offsetMinutes);
    public int TotalOffsetMinutes => _offsetMinutes;
    public long UtcTicks => _utcTicks;
    public long Ticks => _utcTicks + Offset.Ticks;
    public DateTime DateTime => new(Ticks);
    public DateTime UtcDateTime => new(_utcTicks, DateTimeKind.Utc);
    public DateTime LocalDateTime => UtcDateTime.ToLocalTime();
    public DateTime Date => DateTime.Date;
    public TimeSpan TimeOfDay => DateTime.TimeOfDay;
    public DayOfWeek DayOfWeek => DateTime.DayOfWeek;
    public int DayOfYear => DateTime.DayOfYear;
    public int Year => DateTime.Year;
    public int Month => DateTime.Month;
    public int Day => DateTime.Day;
    public int Hour => DateTime.Hour;
    public int Minute => DateTime.Minute;
    public int Second => DateTime.Second;
    public int Millisecond => DateTime.Millisecond;
    public int Microsecond => DateTime.Microsecond;
    public int Nanosecond => DateTime.Nanosecond;

    public void Deconstruct(out DateOnly date, out TimeOnly time, out TimeSpan offset) =>
        ((date, time), offset) = (DateTime, Offset);

    public long ToFileTime() => UtcDateTime.ToFileTime();

    public static DateTimeOffset FromFileTime(long fileTime) => DateTime.FromFileTime(fileTime);

    public DateTimeOffset AddMicroseconds(double microseconds) => new(DateTime.AddMicroseconds(microseconds), Offset);

    public DateTimeOffset ToOffset(TimeSpan offset) => new(_utcTicks + offset.Ticks, offset);

    public DateTimeOffset ToUniversalTime() => ToOffset(default);

    public DateTimeOffset ToLocalTime() => ToOffset(default);

    public DateTimeOffset Add(TimeSpan timeSpan) => new(DateTime.Add(timeSpan), Offset);

    public DateTimeOffset AddTicks(long ticks) => new(DateTime.AddTicks(ticks), Offset);

    public DateTimeOffset AddMilliseconds(double milliseconds) => new(DateTime.AddMilliseconds(milliseconds), Offset);

    public DateTimeOffset AddSeconds(double seconds) => new(DateTime.AddSeconds(seconds), Offset);

    public DateTimeOffset AddMinutes(double minutes) => new(DateTime.AddMinutes(minutes), Offset);

    public DateTimeOffset AddHours(double hours) => new(DateTime.AddHours(hours), Offset);

    public DateTimeOffset AddDays(double days) => new(DateTime.AddDays(days), Offset);

    public DateTimeOffset AddMonths(int months) => new(DateTime.AddMonths(months), Offset);

    public DateTimeOffset AddYears(int years) => new(DateTime.AddYears(years), Offset);

    public DateTimeOffset Subtract(TimeSpan value) => new(DateTime.Subtract(value), Offset);

    public TimeSpan Subtract(DateTimeOffset value) => new(_utcTicks - value._utcTicks);

    public bool EqualsExact(DateTimeOffset other) => this == other && Offset == other.Offset;

    public long ToUnixTimeSeconds() => _utcTicks / TimeSpan.TicksPerSecond + FirstSecond;

    public long ToUnixTimeMilliseconds() => _utcTicks / TimeSpan.TicksPerMillisecond + FirstSecond * 1000;

    public static DateTimeOffset FromUnixTimeSeconds(long seconds) => FromUnix(seconds, 1, nameof(seconds));

    public static DateTimeOffset FromUnixTimeMilliseconds(long milliseconds) =>
        FromUnix(milliseconds, 1000, nameof(milliseconds));

    private static DateTimeOffset FromUnix(long value, int perSecond, string name)
    {
        long first = FirstSecond * perSecond,
            last = (LastSecond + 1) * perSecond - 1;
        return value >= first && value <= last
            ? new((value - first) * (TimeSpan.TicksPerSecond / perSecond), default)
            : throw new ArgumentOutOfRangeException(
                name,
                value,
                $"Valid values are between {first} and {last}, inclusive."
            );
    }

    private static string Expand(string format) =>
        format is null or "" ? "MM/dd/yyyy HH:mm:ss zzz"
        : format == "U" ? throw TimePattern.Invalid()
        : TimePattern.Expand(format);

    private string Format(string format) =>
        (format is "r" or "R" or "u" ? UtcDateTime : DateTime).Spell(Expand(format), Offset);

    public static implicit operator DateTimeOffset(DateTime dateTime) => new(dateTime);

    public static DateTimeOffset operator +(DateTimeOffset dateTimeOffset, TimeSpan timeSpan) =>
        dateTimeOffset.Add(timeSpan);

    public static DateTimeOffset operator -(DateTimeOffset dateTimeOffset, TimeSpan timeSpan) =>
        dateTimeOffset.Subtract(timeSpan);

    public static TimeSpan operator -(DateTimeOffset left, DateTimeOffset right) => left.Subtract(right);
}
