namespace System;

public readonly partial struct TimeSpan(long ticks)
{
    public const long TicksPerMicrosecond = 10,
        TicksPerMillisecond = 10_000,
        TicksPerSecond = 10_000_000,
        TicksPerMinute = 60 * TicksPerSecond,
        TicksPerHour = 60 * TicksPerMinute,
        TicksPerDay = 24 * TicksPerHour;
    public const long NanosecondsPerTick = 100,
        MicrosecondsPerMillisecond = 1000,
        MicrosecondsPerSecond = 1_000_000,
        MicrosecondsPerMinute = 60 * MicrosecondsPerSecond,
        MicrosecondsPerHour = 60 * MicrosecondsPerMinute,
        MicrosecondsPerDay = 24 * MicrosecondsPerHour,
        MillisecondsPerSecond = 1000,
        MillisecondsPerMinute = 60_000,
        MillisecondsPerHour = 3_600_000,
        MillisecondsPerDay = 86_400_000,
        SecondsPerMinute = 60,
        SecondsPerHour = 3600,
        SecondsPerDay = 86_400,
        MinutesPerHour = 60,
        MinutesPerDay = 1440;
    public const int HoursPerDay = 24;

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

    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds, int microseconds)
        : this(FromDays(days, hours, minutes, seconds, milliseconds, microseconds).Ticks) { }

    public long Ticks { get; } = ticks;
    public int Nanoseconds => (int)(Ticks % TicksPerMicrosecond * NanosecondsPerTick);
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

    public static TimeSpan FromMicroseconds(double value) => Of(value * TicksPerMicrosecond);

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

    public TimeSpan Duration() =>
        Ticks != long.MinValue
            ? new(Math.Abs(Ticks))
            : throw new OverflowException(
                "The duration cannot be returned for TimeSpan.MinValue because the absolute value of TimeSpan.MinValue exceeds the value of TimeSpan.MaxValue."
            );

    public double Divide(TimeSpan ts) => this / ts;

    public static TimeSpan operator +(TimeSpan t) => t;

    public TimeSpan Multiply(double factor) => Of(Math.Round(Ticks * factor));

    public TimeSpan Divide(double divisor) => Of(Math.Round(Ticks / divisor));

    public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) => t1.Add(t2);

    public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) => t1.Subtract(t2);

    public static TimeSpan operator -(TimeSpan t) => t.Negate();

    public static TimeSpan operator *(TimeSpan timeSpan, double factor) => timeSpan.Multiply(factor);

    public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan.Multiply(factor);

    public static TimeSpan operator /(TimeSpan timeSpan, double divisor) => timeSpan.Divide(divisor);

    public static double operator /(TimeSpan t1, TimeSpan t2) => t1.Ticks / (double)t2.Ticks;
}
