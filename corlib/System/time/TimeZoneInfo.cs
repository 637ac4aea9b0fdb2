namespace System;

/// <summary>The guest has no database of zones: there is UTC, which is also the local one, and those with a fixed offset.</summary>
public sealed class TimeZoneInfo : IEquatable<TimeZoneInfo>
{
    private const string Universal = "Coordinated Universal Time";

    private TimeZoneInfo(string id, TimeSpan offset, string displayName, string standardName) =>
        (Id, BaseUtcOffset, DisplayName, StandardName) = (id, offset, displayName, standardName);

    public static TimeZoneInfo Utc { get; } = new("UTC", default, $"(UTC) {Universal}", Universal);
    public static TimeZoneInfo Local { get; } = new(Utc.Id, default, Utc.DisplayName, Universal);
    public string Id { get; }
    public TimeSpan BaseUtcOffset { get; }
    public string DisplayName { get; }
    public string StandardName { get; }
    public bool SupportsDaylightSavingTime => false;
    private DateTimeKind Kind =>
        this == Utc ? DateTimeKind.Utc
        : this == Local ? DateTimeKind.Local
        : DateTimeKind.Unspecified;

    public static TimeZoneInfo CreateCustomTimeZone(
        string id,
        TimeSpan baseUtcOffset,
        string displayName,
        string standardDisplayName
    ) => new(id, baseUtcOffset, displayName ?? "", standardDisplayName ?? "");

    public static TimeZoneInfo FindSystemTimeZoneById(string id) =>
        Utc.Id.Equals(id, StringComparison.OrdinalIgnoreCase)
            ? Utc
            : throw Engine.Lacks($"the time zone '{id}': only UTC is present");

    public TimeSpan GetUtcOffset(DateTime dateTime) => BaseUtcOffset;

    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => BaseUtcOffset;

    public bool IsDaylightSavingTime(DateTime dateTime) => false;

    public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) => false;

    public bool IsAmbiguousTime(DateTime dateTime) => false;

    public bool IsAmbiguousTime(DateTimeOffset dateTimeOffset) => false;

    public bool IsInvalidTime(DateTime dateTime) => false;

    public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
        dateTimeOffset.ToOffset(destinationTimeZone.BaseUtcOffset);

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, Utc, destinationTimeZone);

    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, destinationTimeZone);

    public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

    public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
        ConvertTime(dateTime, sourceTimeZone, Utc);

    public static DateTime ConvertTime(
        DateTime dateTime,
        TimeZoneInfo sourceTimeZone,
        TimeZoneInfo destinationTimeZone
    ) =>
        new(
            Math.Clamp(
                dateTime.Ticks + (destinationTimeZone.BaseUtcOffset - sourceTimeZone.BaseUtcOffset).Ticks,
                0,
                DateTime.MaxValue.Ticks
            ),
            destinationTimeZone.Kind
        );

    public bool Equals(TimeZoneInfo other) =>
        other is not null
        && Id.Equals(other.Id, StringComparison.OrdinalIgnoreCase)
        && BaseUtcOffset == other.BaseUtcOffset;

    public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);

    public override int GetHashCode() => Id.GetHashCode(StringComparison.OrdinalIgnoreCase);

    public override string ToString() => DisplayName;
}
