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

    public static DateOnly FromDateTime(DateTime dateTime) =>
        Unsafe.BitCast<int, DateOnly>(new TimeSpan(dateTime.Ticks).Days);

    public DateOnly AddDays(int value) =>
        (uint)(_dayNumber + value) <= MaxValue._dayNumber
            ? FromDayNumber(_dayNumber + value)
            : throw new ArgumentOutOfRangeException(nameof(value), "Value to add was out of range.");

    public DateOnly AddMonths(int value) => FromDateTime(Midnight.AddMonths(value));

    public DateOnly AddYears(int value) => FromDateTime(Midnight.AddYears(value));

    public static DateOnly FromDayNumber(int dayNumber) =>
        (uint)dayNumber <= MaxValue._dayNumber
            ? Unsafe.BitCast<int, DateOnly>(dayNumber)
            : throw new ArgumentOutOfRangeException(
                nameof(dayNumber),
                dayNumber,
                "Day number must be between 0 and DateOnly.MaxValue.DayNumber."
            );

    public DateTime ToDateTime(TimeOnly time) => ToDateTime(time, DateTimeKind.Unspecified);

    public DateTime ToDateTime(TimeOnly time, DateTimeKind kind) => new(Ticks + time.Ticks, kind);

    private static string Expand(string format) =>
        format switch
        {
            null or "" => "MM/dd/yyyy",
            "o" or "O" => "yyyy-MM-dd",
            "r" or "R" => "ddd, dd MMM yyyy",
            _ => TimePattern.Without(":tfFhHmszK", TimePattern.Expand(format)),
        };

    private string Format(string format) => Midnight.Spell(Expand(format), null);

    public string ToShortDateString() => ToString("d");

    public string ToLongDateString() => ToString("D");

    public void Deconstruct(out int year, out int month, out int day) => (year, month, day) = Midnight;
}
