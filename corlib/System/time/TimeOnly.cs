namespace System;

public readonly partial struct TimeOnly(long ticks)
{
    public TimeOnly(int hour, int minute)
        : this(hour, minute, 0) { }

    public TimeOnly(int hour, int minute, int second)
        : this(hour, minute, second, 0) { }

    public TimeOnly(int hour, int minute, int second, int millisecond)
        : this(new DateTime(1, 1, 1, hour, minute, second, millisecond).Ticks) { }

    public TimeOnly(int hour, int minute, int second, int millisecond, int microsecond)
        : this(new DateTime(1, 1, 1, hour, minute, second, millisecond, microsecond).Ticks) { }

    public static TimeOnly MinValue => default;
    public static TimeOnly MaxValue => new(TimeSpan.TicksPerDay - 1);
    public long Ticks { get; } =
        (ulong)ticks < TimeSpan.TicksPerDay
            ? ticks
            : throw new ArgumentOutOfRangeException(
                nameof(ticks),
                "Ticks must be between 0 and and TimeOnly.MaxValue.Ticks."
            );
    public int Hour => ToTimeSpan().Hours;
    public int Minute => ToTimeSpan().Minutes;
    public int Second => ToTimeSpan().Seconds;
    public int Millisecond => ToTimeSpan().Milliseconds;
    public int Microsecond => ToTimeSpan().Microseconds;
    public int Nanosecond => ToTimeSpan().Nanoseconds;

    public void Deconstruct(out int hour, out int minute) => (hour, minute) = (Hour, Minute);

    public void Deconstruct(out int hour, out int minute, out int second) =>
        (hour, minute, second) = (Hour, Minute, Second);

    public void Deconstruct(out int hour, out int minute, out int second, out int millisecond) =>
        (hour, minute, second, millisecond) = (Hour, Minute, Second, Millisecond);

    public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new(timeSpan.Ticks);

    public static TimeOnly FromDateTime(DateTime dateTime) => new(dateTime.TimeOfDay.Ticks);

    public TimeSpan ToTimeSpan() => new(Ticks);

    public TimeOnly Add(TimeSpan value) =>
        new((Ticks + value.Ticks % TimeSpan.TicksPerDay + TimeSpan.TicksPerDay) % TimeSpan.TicksPerDay);

    public TimeOnly AddHours(double value) => Add(TimeSpan.FromHours(value));

    public TimeOnly AddMinutes(double value) => Add(TimeSpan.FromMinutes(value));

    public TimeOnly Add(TimeSpan value, out int wrappedDays)
    {
        TimeOnly time = Add(value);
        wrappedDays = (ToTimeSpan() + value - time.ToTimeSpan()).Days;
        return time;
    }

    public TimeOnly AddHours(double value, out int wrappedDays) => Add(TimeSpan.FromHours(value), out wrappedDays);

    public TimeOnly AddMinutes(double value, out int wrappedDays) => Add(TimeSpan.FromMinutes(value), out wrappedDays);

    public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;

    public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => t1.Add(-t2.ToTimeSpan()).ToTimeSpan();

    private static string Expand(string format) =>
        format switch
        {
            null or "" or "t" => "HH:mm",
            "T" or "r" or "R" => "HH:mm:ss",
            "o" or "O" => "HH:mm:ss.fffffff",
            _ => format.Length > 1 ? TimePattern.Without("dMy/zk", format) : throw TimePattern.Invalid(),
        };

    private string Format(string format) => new DateTime(Ticks).Spell(Expand(format), null);

    public string ToShortTimeString() => ToString("t");

    public string ToLongTimeString() => ToString("T");
}
