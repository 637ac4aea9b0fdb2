namespace System;

public readonly partial struct TimeOnly(long ticks)
{
    public TimeOnly(int hour, int minute)
        : this(hour, minute, 0) { }

    public TimeOnly(int hour, int minute, int second)
        : this(hour, minute, second, 0) { }

    public TimeOnly(int hour, int minute, int second, int millisecond)
        : this(new DateTime(1, 1, 1, hour, minute, second, millisecond).Ticks) { }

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

    public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new(timeSpan.Ticks);

    public static TimeOnly FromDateTime(DateTime dateTime) => new(dateTime.TimeOfDay.Ticks);

    public TimeSpan ToTimeSpan() => new(Ticks);

    public TimeOnly Add(TimeSpan value) =>
        new((Ticks + value.Ticks % TimeSpan.TicksPerDay + TimeSpan.TicksPerDay) % TimeSpan.TicksPerDay);

    public TimeOnly AddHours(double value) => Add(TimeSpan.FromHours(value));

    public TimeOnly AddMinutes(double value) => Add(TimeSpan.FromMinutes(value));

    public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;

    public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => t1.Add(-t2.ToTimeSpan()).ToTimeSpan();

    private static string Expand(string format) =>
        format switch
        {
            null or "" or "t" => "HH:mm",
            "T" or "r" or "R" => "HH:mm:ss",
            "o" or "O" => "HH:mm:ss.fffffff",
            _ => format.Length > 1 ? format : throw TimePattern.Invalid(),
        };

    public string ToString(string format, IFormatProvider provider) => new DateTime(Ticks).Spell(Expand(format), null);

    public string ToShortTimeString() => ToString("t");

    public string ToLongTimeString() => ToString("T");
}
