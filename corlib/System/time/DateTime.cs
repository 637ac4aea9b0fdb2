namespace System;

public enum DateTimeKind
{
    Unspecified,
    Utc,
    Local,
}

public enum DayOfWeek
{
    Sunday,
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
}

/// <summary>The guest's time zone is UTC.</summary>
[StructLayout(LayoutKind.Auto)]
public readonly partial struct DateTime
{
    private const long LastTick = 3155378975999999999;
    private const int KindShift = 62;

    public static readonly DateTime MinValue,
        MaxValue = new(LastTick),
        UnixEpoch = new(1970, 1, 1, 0, 0, 0, DateTimeKind.Utc);

    private readonly long _bits;

    public DateTime(long ticks)
        : this(ticks, DateTimeKind.Unspecified) { }

    public DateTime(long ticks, DateTimeKind kind)
    {
        if ((ulong)ticks > LastTick)
            throw new ArgumentOutOfRangeException(
                nameof(ticks),
                "Ticks must be between DateTime.MinValue.Ticks and DateTime.MaxValue.Ticks."
            );
        _bits =
            (uint)kind <= 2
                ? ticks | ((long)kind << KindShift)
                : throw new ArgumentException("Invalid DateTimeKind value.", nameof(kind));
    }

    public DateTime(int year, int month, int day)
        : this(year, month, day, 0, 0, 0) { }

    public DateTime(int year, int month, int day, Calendar calendar) =>
        this = calendar.ToDateTime(year, month, day, 0, 0, 0, 0);

    public DateTime(int year, int month, int day, int hour, int minute, int second, Calendar calendar) =>
        this = calendar.ToDateTime(year, month, day, hour, minute, second, 0);

    public DateTime(int year, int month, int day, int hour, int minute, int second)
        : this(year, month, day, hour, minute, second, 0) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
        : this(year, month, day, hour, minute, second, 0, kind) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond)
        : this(year, month, day, hour, minute, second, millisecond, DateTimeKind.Unspecified) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, DateTimeKind kind)
    {
        if (!IsDate(year, month, day))
            throw new ArgumentOutOfRangeException(
                null,
                "Year, Month, and Day parameters describe an un-representable DateTime."
            );
        if (!IsTime(hour, minute, second))
            throw new ArgumentOutOfRangeException(
                null,
                "Hour, Minute, and Second parameters describe an un-representable DateTime."
            );
        Check.Between(millisecond, 0, 999);
        while (--month > 0)
            day += DaysInMonth(year, month);
        this = new(new TimeSpan(DaysBefore(year) + day - 1, hour, minute, second, millisecond).Ticks, kind);
    }

    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond)
        : this(year, month, day, hour, minute, second, millisecond, microsecond, DateTimeKind.Unspecified) { }

    public DateTime(
        int year,
        int month,
        int day,
        int hour,
        int minute,
        int second,
        int millisecond,
        int microsecond,
        DateTimeKind kind
    )
    {
        Check.Between(microsecond, 0, 999);
        this = new DateTime(year, month, day, hour, minute, second, millisecond, kind).AddMicroseconds(microsecond);
    }

    public DateTime(DateOnly date, TimeOnly time) => this = date.ToDateTime(time);

    public DateTime(DateOnly date, TimeOnly time, DateTimeKind kind) => this = date.ToDateTime(time, kind);

    public void Deconstruct(out DateOnly date, out TimeOnly time) =>
        (date, time) = (DateOnly.FromDateTime(this), TimeOnly.FromDateTime(this));

    public void Deconstruct(out int year, out int month, out int day) => (year, (month, day)) = (Year, MonthAndDay);

    internal static bool IsDate(int year, int month, int day) =>
        year is >= 1 and <= 9999 && month is >= 1 and <= 12 && day >= 1 && day <= DaysInMonth(year, month);

    internal static bool IsTime(int hour, int minute, int second) =>
        (uint)hour < 24 && (uint)minute < 60 && (uint)second < 60;

    private static int DaysBefore(int year) => --year * 365 + year / 4 - year / 100 + year / 400;

    public static bool IsLeapYear(int year) =>
        year is >= 1 and <= 9999 ? DaysBefore(year + 1) - DaysBefore(year) == 366 : throw BadYear();

    private static Exception BadYear() => new ArgumentOutOfRangeException("year", "Year must be between 1 and 9999.");

    public static int DaysInMonth(int year, int month) =>
        month switch
        {
            2 => IsLeapYear(year) ? 29 : 28,
            >= 1 and <= 12 when year is < 1 or > 9999 => throw BadYear(),
            4 or 6 or 9 or 11 => 30,
            >= 1 and <= 12 => 31,
            _ => throw new ArgumentOutOfRangeException(nameof(month), month, "Month must be between one and twelve."),
        };

    public static DateTime UtcNow => UnixEpoch.AddMilliseconds(Threading.Clock.Milliseconds);
    public static DateTime Now => UtcNow.ToLocalTime();
    public static DateTime Today => Now.Date;
    public long Ticks => _bits & ((1L << KindShift) - 1);
    public DateTimeKind Kind => (DateTimeKind)(_bits >>> KindShift);
    private int DayNumber => new TimeSpan(Ticks).Days;
    public DateTime Date => this - TimeOfDay;
    public TimeSpan TimeOfDay => new(Ticks % TimeSpan.TicksPerDay);
    public DayOfWeek DayOfWeek => (DayOfWeek)((DayNumber + 1) % 7);

    public int Year
    {
        get
        {
            int day = DayNumber,
                year = day / 366 + 1;
            while (DaysBefore(year + 1) <= day)
                year++;
            return year;
        }
    }

    public int DayOfYear => DayNumber - DaysBefore(Year) + 1;

    private (int Month, int Day) MonthAndDay
    {
        get
        {
            int year = Year,
                month = 1,
                day = DayOfYear;
            while (day > DaysInMonth(year, month))
                day -= DaysInMonth(year, month++);
            return (month, day);
        }
    }

    public int Month => MonthAndDay.Month;
    public int Day => MonthAndDay.Day;
    public int Hour => TimeOfDay.Hours;
    public int Minute => TimeOfDay.Minutes;
    public int Second => TimeOfDay.Seconds;
    public int Millisecond => TimeOfDay.Milliseconds;
    public int Microsecond => TimeOfDay.Microseconds;
    public int Nanosecond => TimeOfDay.Nanoseconds;

    public bool IsDaylightSavingTime() => false;

    public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new(value.Ticks, kind);

    public static DateTime FromBinary(long dateData) =>
        new(dateData & ((1L << KindShift) - 1), (DateTimeKind)Math.Min(dateData >>> KindShift, 2));

    public long ToBinary() => _bits;

    private static DateTime FileEpoch => new(1601, 1, 1, 0, 0, 0, DateTimeKind.Utc);

    /// <summary>Of OLE Automation's days. Before it the fraction still counts forward from midnight.</summary>
    private static DateTime OleEpoch => new(1899, 12, 30);

    public static DateTime FromFileTimeUtc(long fileTime) =>
        fileTime >= 0
            ? FileEpoch.AddTicks(fileTime)
            : throw new ArgumentOutOfRangeException(nameof(fileTime), "Not a valid Win32 FileTime.");

    public static DateTime FromFileTime(long fileTime) => FromFileTimeUtc(fileTime).ToLocalTime();

    public long ToFileTimeUtc() =>
        this >= FileEpoch
            ? Ticks - FileEpoch.Ticks
            : throw new ArgumentOutOfRangeException(null, "Not a valid Win32 FileTime.");

    public long ToFileTime() => ToFileTimeUtc();

    public static DateTime FromOADate(double d) =>
        OleEpoch
            .AddDays(Math.Truncate(d))
            .AddMilliseconds(Math.Round(Math.Abs(d % 1) * TimeSpan.MillisecondsPerDay, MidpointRounding.AwayFromZero));

    public double ToOADate()
    {
        long days = DayNumber == 0 ? 0 : (Date - OleEpoch).Days,
            time = TimeOfDay.Ticks / TimeSpan.TicksPerMillisecond;
        return (double)(days * TimeSpan.MillisecondsPerDay + (days < 0 ? -time : time)) / TimeSpan.MillisecondsPerDay;
    }

    public DateTime ToUniversalTime() => new(Ticks, DateTimeKind.Utc);

    public DateTime ToLocalTime() => new(Ticks, DateTimeKind.Local);

    private static Exception Beyond(string name) =>
        new ArgumentOutOfRangeException(name, "The added or subtracted value results in an un-representable DateTime.");

    public DateTime AddTicks(long value) => Moved(value, nameof(value));

    private DateTime Moved(long ticks, string name) =>
        (ulong)(Ticks + ticks) <= LastTick ? new(Ticks + ticks, Kind) : throw Beyond(name);

    public DateTime AddMicroseconds(double value) => Add(value, TimeSpan.TicksPerMicrosecond);

    private DateTime Add(double value, long unit) =>
        Math.Abs(value) > LastTick / unit
            ? throw new ArgumentOutOfRangeException(nameof(value), "Value to add was out of range.")
            : AddTicks((long)value * unit + (long)(value % 1 * unit));

    public DateTime Add(TimeSpan value) => AddTicks(value.Ticks);

    public DateTime AddMilliseconds(double value) => Add(value, TimeSpan.TicksPerMillisecond);

    public DateTime AddSeconds(double value) => Add(value, TimeSpan.TicksPerSecond);

    public DateTime AddMinutes(double value) => Add(value, TimeSpan.TicksPerMinute);

    public DateTime AddHours(double value) => Add(value, TimeSpan.TicksPerHour);

    public DateTime AddDays(double value) => Add(value, TimeSpan.TicksPerDay);

    public DateTime AddYears(int value) =>
        value is >= -10000 and <= 10000
            ? AddMonths(value * 12L, nameof(value))
            : throw new ArgumentOutOfRangeException(nameof(value), "Years value must be between +/-10000.");

    public DateTime AddMonths(int months) =>
        months is >= -120000 and <= 120000
            ? AddMonths(months, nameof(months))
            : throw new ArgumentOutOfRangeException(nameof(months), "Months value must be between +/-120000.");

    private DateTime AddMonths(long months, string name)
    {
        months += Year * 12 + Month - 1;
        var (year, month) = months / 12 is >= 1 and <= 9999
            ? ((int)months / 12, (int)months % 12 + 1)
            : throw Beyond(name);
        return new DateTime(year, month, Math.Min(Day, DaysInMonth(year, month)), 0, 0, 0, Kind) + TimeOfDay;
    }

    public TimeSpan Subtract(DateTime value) => new(Ticks - value.Ticks);

    public DateTime Subtract(TimeSpan value) => AddTicks(-value.Ticks);

    public static DateTime operator +(DateTime d, TimeSpan t) => d.Moved(t.Ticks, nameof(t));

    public static DateTime operator -(DateTime d, TimeSpan t) => d.Moved(-t.Ticks, nameof(t));

    public static TimeSpan operator -(DateTime d1, DateTime d2) => d1.Subtract(d2);
}
