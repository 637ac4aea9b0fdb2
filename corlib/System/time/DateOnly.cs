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

    public string ToString(string format, IFormatProvider provider) =>
        Midnight.ToString(
            format switch
            {
                null or "" => "d",
                "o" or "O" => "yyyy-MM-dd",
                "r" or "R" => "ddd, dd MMM yyyy",
                _ => format,
            }
        );

    public static DateOnly Parse(string s, IFormatProvider provider)
    {
        Check.NotNull(s);
        return TryParse(s, out DateOnly result)
            ? result
            : throw new FormatException($"String '{s}' was not recognized as a valid DateOnly.");
    }

    public static bool TryParse(string s, out DateOnly result) =>
        DateTime.TryParse(s, out DateTime date) && !s.Contains(':')
            ? Result.Some(FromDateTime(date), out result)
            : Result.None(out result);
}
