namespace System.Globalization;

/// <summary>The invariant culture's, which is the only one and cannot be changed.</summary>
public sealed class DateTimeFormatInfo : IFormatProvider, ICloneable
{
    public static DateTimeFormatInfo InvariantInfo => field ??= new();
    public static DateTimeFormatInfo CurrentInfo => InvariantInfo;

    public static DateTimeFormatInfo GetInstance(IFormatProvider provider) => InvariantInfo;

    public bool IsReadOnly => true;
    public Calendar Calendar => field ??= new GregorianCalendar();
    public DayOfWeek FirstDayOfWeek => DayOfWeek.Sunday;
    public CalendarWeekRule CalendarWeekRule => CalendarWeekRule.FirstDay;
    public string AMDesignator => "AM";
    public string PMDesignator => "PM";
    public string DateSeparator => "/";
    public string TimeSeparator => ":";
    public string ShortDatePattern => TimePattern.Expand("d");
    public string LongDatePattern => TimePattern.Expand("D");
    public string ShortTimePattern => TimePattern.Expand("t");
    public string LongTimePattern => TimePattern.Expand("T");
    public string FullDateTimePattern => TimePattern.Expand("F");
    public string MonthDayPattern => TimePattern.Expand("M");
    public string YearMonthPattern => TimePattern.Expand("Y");
    public string RFC1123Pattern => TimePattern.Expand("R");
    public string SortableDateTimePattern => TimePattern.Expand("s");
    public string UniversalSortableDateTimePattern => TimePattern.Expand("u");
    public string[] DayNames => Enum.GetNames<DayOfWeek>();
    public string[] AbbreviatedDayNames => Array.ConvertAll(DayNames, name => name[..3]);
    public string[] ShortestDayNames => Array.ConvertAll(DayNames, name => name[..2]);
    public string[] MonthNames => [.. TimePattern.MonthNames, ""];
    public string[] MonthGenitiveNames => MonthNames;
    public string[] AbbreviatedMonthNames => Array.ConvertAll(MonthNames, name => name == "" ? name : name[..3]);
    public string[] AbbreviatedMonthGenitiveNames => AbbreviatedMonthNames;

    public string GetEraName(int era) =>
        era is 0 or 1 ? "A.D." : throw new ArgumentOutOfRangeException(nameof(era), era, "Era value was not valid.");

    public string GetDayName(DayOfWeek dayofweek) => DayNames[(int)dayofweek];

    public string GetAbbreviatedDayName(DayOfWeek dayofweek) => AbbreviatedDayNames[(int)dayofweek];

    public string GetShortestDayName(DayOfWeek dayOfWeek) => ShortestDayNames[(int)dayOfWeek];

    public string GetMonthName(int month) => MonthNames[month - 1];

    public string GetAbbreviatedMonthName(int month) => AbbreviatedMonthNames[month - 1];

    public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;

    public object Clone() => new DateTimeFormatInfo();
}
