using System.Linq;

namespace System.Reflection;

/// <summary>Programs print the properties of common types, which come in the order that .NET declares them.</summary>
internal static class PropertyOrder
{
    public static IEnumerable<PropertyInfo> Sort(Type type, IEnumerable<PropertyInfo> declared) =>
        NamesOf(type.Name)?.Split(' ') is { } names && type.Assembly == typeof(object).Assembly
            ? declared.OrderBy(property => (uint)Array.IndexOf(names, property.Name))
            : declared;

    private static string NamesOf(string type) =>
        type switch
        {
            "ArgumentException" => "Message ParamName",
            "Array" => "Length LongLength Rank SyncRoot IsReadOnly IsFixedSize IsSynchronized",
            "DateOnly" => "MinValue MaxValue Year Month Day DayOfWeek DayOfYear DayNumber",
            "DateTime" =>
                "Date Day DayOfWeek DayOfYear Hour Kind Millisecond Microsecond Nanosecond Minute Month Now Second Ticks TimeOfDay Today Year UtcNow",
            "DateTimeOffset" =>
                "UtcNow DateTime UtcDateTime LocalDateTime Date Day DayOfWeek DayOfYear Hour Millisecond Microsecond Nanosecond Minute Month Offset TotalOffsetMinutes Second Ticks UtcTicks TimeOfDay Year Now",
            "Dictionary`2" => "Comparer Count Capacity Keys Values Item",
            "Exception" => "TargetSite Message Data InnerException HelpLink Source HResult StackTrace",
            "Guid" => "AllBitsSet Variant Version",
            "List`1" => "Capacity Count Item",
            "String" => "Chars Length",
            "StringBuilder" => "Capacity MaxCapacity Length Chars",
            "TimeOnly" => "MinValue MaxValue Hour Minute Second Millisecond Microsecond Nanosecond Ticks",
            "TimeSpan" =>
                "Ticks Days Hours Milliseconds Microseconds Nanoseconds Minutes Seconds TotalDays TotalHours TotalMilliseconds TotalMicroseconds TotalNanoseconds TotalMinutes TotalSeconds",
            _ => null,
        };
}
