namespace System.Globalization;

public enum CalendarWeekRule
{
    FirstDay,
    FirstFullWeek,
    FirstFourDayWeek,
}

/// <summary>The only one is the Gregorian.</summary>
public abstract class Calendar : ICloneable
{
    private protected Calendar() { }

    public DateTime MinSupportedDateTime => DateTime.MinValue;
    public DateTime MaxSupportedDateTime => DateTime.MaxValue;

    public int GetYear(DateTime time) => time.Year;

    public int GetMonth(DateTime time) => time.Month;

    public int GetDayOfMonth(DateTime time) => time.Day;

    public int GetDayOfYear(DateTime time) => time.DayOfYear;

    public DayOfWeek GetDayOfWeek(DateTime time) => time.DayOfWeek;

    public int GetHour(DateTime time) => time.Hour;

    public int GetMinute(DateTime time) => time.Minute;

    public int GetSecond(DateTime time) => time.Second;

    public int GetEra(DateTime time) => 1;

    public int TwoDigitYearMax => 2049;

    public int ToFourDigitYear(int year) => year >= 100 ? year : year + (year <= TwoDigitYearMax % 100 ? 2000 : 1900);

    public int GetMonthsInYear(int year) => new DateTime(year, 12, 1).Month;

    public bool IsLeapDay(int year, int month, int day) => new DateTime(year, month, day) is { Month: 2, Day: 29 };

    public DateTime ToDateTime(int year, int month, int day, int hour, int minute, int second, int millisecond) =>
        new(year, month, day, hour, minute, second, millisecond);

    public int GetDaysInMonth(int year, int month) => DateTime.DaysInMonth(year, month);

    public int GetDaysInYear(int year) => IsLeapYear(year) ? 366 : 365;

    public bool IsLeapYear(int year) => DateTime.IsLeapYear(year);

    public DateTime AddDays(DateTime time, int days) => time.AddDays(days);

    public DateTime AddWeeks(DateTime time, int weeks) => time.AddDays(7.0 * weeks);

    public DateTime AddMonths(DateTime time, int months) => time.AddMonths(months);

    public DateTime AddYears(DateTime time, int years) => time.AddYears(years);

    public object Clone() => MemberwiseClone();

    public int GetWeekOfYear(DateTime time, CalendarWeekRule rule, DayOfWeek firstDayOfWeek)
    {
        // A week belongs to this year if the day that decides, counted from its start, does.
        int deciding =
            rule == CalendarWeekRule.FirstDay ? 6
            : rule == CalendarWeekRule.FirstFullWeek ? 0
            : 3;
        int day = time.DayOfYear - (time.DayOfWeek - firstDayOfWeek + 7) % 7 + deciding;
        return day > 0 ? (day + 6) / 7 : GetWeekOfYear(time.AddDays(-time.DayOfYear), rule, firstDayOfWeek);
    }
}

public class GregorianCalendar : Calendar;
