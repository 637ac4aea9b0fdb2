namespace System;

public readonly partial struct DateOnly(int year, int month, int day)
{
    private readonly int _dayNumber = new TimeSpan(new DateTime(year, month, day).Ticks).Days;

    public static DateOnly MinValue => default;
    public static DateOnly MaxValue => FromDateTime(DateTime.MaxValue);
    private long Ticks => _dayNumber * TimeSpan.TicksPerDay;
    private DateTime Midnight => new(Ticks);
    public int DayNumber => _dayNumber;
    public int Year => Midnight.Year;
    public int Month => Midnight.Month;
    public int Day => Midnight.Day;
    public int DayOfYear => Midnight.DayOfYear;
    public DayOfWeek DayOfWeek => Midnight.DayOfWeek;

    public static DateOnly FromDateTime(DateTime dateTime) => new(dateTime.Year, dateTime.Month, dateTime.Day);

    public DateOnly AddDays(int value) => FromDateTime(Midnight.AddDays(value));

    public DateOnly AddMonths(int value) => FromDateTime(Midnight.AddMonths(value));

    public DateOnly AddYears(int value) => FromDateTime(Midnight.AddYears(value));

    public static DateOnly FromDayNumber(int dayNumber) => MinValue.AddDays(dayNumber);

    public DateTime ToDateTime(TimeOnly time) => ToDateTime(time, DateTimeKind.Unspecified);

    public DateTime ToDateTime(TimeOnly time, DateTimeKind kind) => new(Ticks + time.Ticks, kind);

    private static string Expand(string format) =>
        format switch
        {
            null or "" => "MM/dd/yyyy",
            "o" or "O" => "yyyy-MM-dd",
            "r" or "R" => "ddd, dd MMM yyyy",
            _ => TimePattern.Expand(format),
        };

    public string ToString(string format, IFormatProvider provider) => Midnight.Spell(Expand(format), null);
}
