using System.Linq;

namespace System;

/// <summary>The local zone is UTC. Of a zone that is found by its IANA name, the offsets are known and the names are not.</summary>
public sealed class TimeZoneInfo : IEquatable<TimeZoneInfo>
{
    private const string Universal = "Coordinated Universal Time";

    /// <summary>Both are null for a zone whose offset changes.</summary>
    private readonly string _displayName,
        _standardName;

    private TimeZoneInfo(string id, TimeSpan offset, string displayName, string standardName) =>
        (Id, BaseUtcOffset, _displayName, _standardName) = (id, offset, displayName, standardName);

    public static TimeZoneInfo Utc { get; } = new("UTC", default, $"(UTC) {Universal}", Universal);
    public static TimeZoneInfo Local { get; } = new(Utc.Id, default, Utc.DisplayName, Universal);
    public string Id { get; }
    public TimeSpan BaseUtcOffset { get; private set; }
    public string DisplayName => _displayName ?? throw Lacks("the names");
    public string StandardName => _standardName ?? throw Lacks("the names");
    public string DaylightName => StandardName;
    public bool SupportsDaylightSavingTime =>
        !IsFixed && (Seasons(DateTime.UtcNow.Ticks, 1).Max() > BaseUtcOffset ? true : throw Lacks("the history"));
    private bool IsFixed => _displayName is not null;
    private DateTimeKind Kind =>
        this == Utc ? DateTimeKind.Utc
        : this == Local ? DateTimeKind.Local
        : DateTimeKind.Unspecified;

    private Exception Lacks(string what) => Engine.Lacks($"{what} of the time zone '{Id}'");

    /// <summary>NaN if there is no such zone.</summary>
    [MethodImpl(InternalCall)]
    private static extern double OffsetMinutes(string id, double unixMilliseconds);

    public static TimeZoneInfo CreateCustomTimeZone(
        string id,
        TimeSpan baseUtcOffset,
        string displayName,
        string standardDisplayName
    ) => new(id, baseUtcOffset, displayName ?? "", standardDisplayName ?? "");

    public static TimeZoneInfo FindSystemTimeZoneById(string id) =>
        TryFindSystemTimeZoneById(id, out TimeZoneInfo zone)
            ? zone
            : throw new TimeZoneNotFoundException($"The time zone ID '{id}' was not found on the local computer.");

    public static bool TryFindSystemTimeZoneById(string id, out TimeZoneInfo timeZoneInfo)
    {
        Check.NotNull(id);
        timeZoneInfo =
            Utc.Id.Equals(id, StringComparison.OrdinalIgnoreCase) ? Utc
            : !id.Contains('/') ? throw Engine.Lacks($"the time zone '{id}': name it as Area/City")
            : double.IsNaN(OffsetMinutes(id, 0)) ? null
            : new(id, default, null, null);
        if (timeZoneInfo is { IsFixed: false })
            timeZoneInfo.BaseUtcOffset = timeZoneInfo.Seasons(DateTime.UtcNow.Ticks, 1).Min();
        return timeZoneInfo is not null;
    }

    private TimeSpan OffsetAt(long utcTicks) =>
        IsFixed
            ? BaseUtcOffset
            : TimeSpan.FromMinutes(
                OffsetMinutes(
                    Id,
                    utcTicks / TimeSpan.TicksPerMillisecond - DateTime.UnixEpoch.Ticks / TimeSpan.TicksPerMillisecond
                )
            );

    /// <summary>The offsets through the year after a moment, or before it.</summary>
    private IEnumerable<TimeSpan> Seasons(long utcTicks, int direction) =>
        Enumerable.Range(0, 13).Select(month => OffsetAt(utcTicks + direction * month * 30 * TimeSpan.TicksPerDay));

    /// <summary>The offsets a day before and after, the lesser first.</summary>
    private TimeSpan[] OffsetsAround(long ticks) =>
        [
            .. new[] { OffsetAt(ticks - TimeSpan.TicksPerDay), OffsetAt(ticks + TimeSpan.TicksPerDay) }
                .Distinct()
                .Order(),
        ];

    /// <summary>Those with which the zone's clocks ever show this time: none if they skip it, and two if they repeat it.</summary>
    private TimeSpan[] OffsetsShowing(long ticks) =>
        Array.FindAll(OffsetsAround(ticks), offset => OffsetAt(ticks - offset.Ticks) == offset);

    /// <summary>A time of no kind is the zone's own, and is taken as standard time where that is in doubt.</summary>
    public TimeSpan GetUtcOffset(DateTime dateTime) =>
        dateTime.Kind != DateTimeKind.Unspecified ? OffsetAt(dateTime.Ticks)
        : OffsetsShowing(dateTime.Ticks) is [var only] ? only
        : OffsetsAround(dateTime.Ticks)[0];

    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => OffsetAt(dateTimeOffset.UtcTicks);

    private long UtcTicksOf(DateTime time) =>
        time.Ticks - (time.Kind == DateTimeKind.Unspecified ? GetUtcOffset(time).Ticks : 0);

    /// <summary>An offset that is kept for more than a year is a new standard one.</summary>
    public bool IsDaylightSavingTime(DateTime dateTime) =>
        UtcTicksOf(dateTime) is var ticks
        && Seasons(ticks, -1).Min() < GetUtcOffset(dateTime)
        && Seasons(ticks, 1).Min() < GetUtcOffset(dateTime);

    public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) => IsDaylightSavingTime(dateTimeOffset.UtcDateTime);

    public bool IsAmbiguousTime(DateTime dateTime) =>
        OffsetsShowing(UtcTicksOf(dateTime) + GetUtcOffset(dateTime).Ticks).Length > 1;

    public bool IsAmbiguousTime(DateTimeOffset dateTimeOffset) => IsAmbiguousTime(dateTimeOffset.UtcDateTime);

    public TimeSpan[] GetAmbiguousTimeOffsets(DateTime dateTime) =>
        IsAmbiguousTime(dateTime)
            ? OffsetsAround(dateTime.Ticks)
            : throw new ArgumentException("The supplied DateTime is not in an ambiguous time range.", nameof(dateTime));

    public bool IsInvalidTime(DateTime dateTime) =>
        dateTime.Kind == DateTimeKind.Unspecified && OffsetsShowing(dateTime.Ticks) is [];

    public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
        dateTimeOffset.ToOffset(destinationTimeZone.GetUtcOffset(dateTimeOffset));

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, dateTime.Kind == DateTimeKind.Utc ? Utc : Local, destinationTimeZone);

    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, Utc, destinationTimeZone);

    public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

    public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
        ConvertTime(dateTime, sourceTimeZone, Utc);

    public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string destinationTimeZoneId) =>
        ConvertTime(dateTime, FindSystemTimeZoneById(destinationTimeZoneId));

    public static DateTimeOffset ConvertTimeBySystemTimeZoneId(
        DateTimeOffset dateTimeOffset,
        string destinationTimeZoneId
    ) => ConvertTime(dateTimeOffset, FindSystemTimeZoneById(destinationTimeZoneId));

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone, TimeZoneInfo destinationTimeZone)
    {
        if (dateTime.Kind != DateTimeKind.Unspecified && dateTime.Kind != sourceTimeZone.Kind)
            throw new ArgumentException(
                "The conversion could not be completed because the supplied DateTime did not have the Kind property set correctly.  "
                    + "For example, when the Kind property is DateTimeKind.Local, the source time zone must be TimeZoneInfo.Local.",
                nameof(sourceTimeZone)
            );
        if (sourceTimeZone.IsInvalidTime(dateTime))
            throw new ArgumentException(
                "The supplied DateTime represents an invalid time.  For example, when the clock is adjusted forward, any time in the period that is skipped is invalid.",
                nameof(dateTime)
            );
        long ticks = sourceTimeZone.UtcTicksOf(dateTime);
        return new(
            Math.Clamp(ticks + destinationTimeZone.OffsetAt(ticks).Ticks, 0, DateTime.MaxValue.Ticks),
            destinationTimeZone.Kind
        );
    }

    public bool Equals(TimeZoneInfo other) =>
        other is not null
        && Id.Equals(other.Id, StringComparison.OrdinalIgnoreCase)
        && BaseUtcOffset == other.BaseUtcOffset;

    public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);

    public override int GetHashCode() => Id.GetHashCode(StringComparison.OrdinalIgnoreCase);

    public override string ToString() => DisplayName;
}
