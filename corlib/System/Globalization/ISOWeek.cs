namespace System.Globalization;

/// <summary>ISO 8601: weeks start on Monday, and belong to the year of their Thursday.</summary>
public static class ISOWeek
{
    private static int FromMonday(DayOfWeek day) => ((int)day + 6) % 7;

    private static DateTime ThursdayOf(DateTime date) => date.Date.AddDays(3 - FromMonday(date.DayOfWeek));

    public static int GetYear(DateTime date) => ThursdayOf(date).Year;

    public static int GetYear(DateOnly date) => GetYear(date.ToDateTime(default));

    public static int GetWeekOfYear(DateTime date) => (ThursdayOf(date).DayOfYear + 6) / 7;

    public static int GetWeekOfYear(DateOnly date) => GetWeekOfYear(date.ToDateTime(default));

    public static int GetWeeksInYear(int year) => GetWeekOfYear(new DateTime(year, 12, 28));

    public static DateTime GetYearStart(int year) => ThursdayOf(new(year, 1, 4)).AddDays(-3);

    public static DateTime GetYearEnd(int year) => ToDateTime(year, GetWeeksInYear(year), DayOfWeek.Sunday);

    public static DateTime ToDateTime(int year, int week, DayOfWeek dayOfWeek) =>
        week is >= 1 and <= 53
            ? GetYearStart(year).AddDays(7 * (week - 1) + FromMonday(dayOfWeek))
            : throw new ArgumentOutOfRangeException(
                nameof(week),
                "The week parameter must be in the range 1 through 53."
            );

    public static DateOnly ToDateOnly(int year, int week, DayOfWeek dayOfWeek) =>
        DateOnly.FromDateTime(ToDateTime(year, week, dayOfWeek));
}
