static class Moments
{
    public static void Run()
    {
        var moment = new DateTimeOffset(2024, 2, 29, 23, 4, 5, 678, TimeSpan.FromMinutes(-210));
        foreach (string format in "d D f F g G m o r s t T u U y zzz|z|K".Split(' '))
            Show(() => moment.ToString(format));
        Show(() =>
            Each(
                moment.AddYears(1),
                moment.UtcDateTime,
                moment.ToOffset(TimeSpan.FromHours(9)),
                moment.ToUnixTimeMilliseconds(),
                moment - DateTimeOffset.FromUnixTimeSeconds(-1)
            )
        );
        Show(() => new DateTimeOffset(0, TimeSpan.FromHours(1)));
        string[] texts =
        [
            "2024-02-29",
            "2024-02-29T13:14:15Z",
            "2024-02-29 13:14:15.123456789+05:30",
            "2024-2-9 1:02 PM",
            "Thu, 29 Feb 2024 13:14:15 GMT",
            "2/29/2024 13:14 -08",
            "February 29, 2024",
            "29-Feb-2024",
            "2024-02",
            "2023-02-29",
            "2024-02-29T25:00",
            "soon",
            "12",
            "",
        ];
        foreach (string text in texts)
        {
            Show(() => DateTimeOffset.Parse(text).ToString("o"));
            foreach (
                DateTimeStyles style in new[]
                {
                    DateTimeStyles.None,
                    DateTimeStyles.RoundtripKind,
                    DateTimeStyles.AdjustToUniversal,
                    DateTimeStyles.AssumeUniversal,
                }
            )
                Show(() => Each(DateTime.TryParse(text, null, style, out DateTime parsed), parsed.ToString("o")));
        }
        foreach (string format in new[] { "o", "r", "u", "s", "yyyyMMdd'T'HHmmsszzz" })
            Show(() => DateTimeOffset.ParseExact(moment.ToString(format), format, null).ToString("o"));
        Show(() => new CultureInfo("en-US"));
        Show(() => CultureInfo.GetCultureInfo(1033));
        var time = new TimeOnly(23, 30, 1);
        Show(() =>
            Each(
                time,
                time.ToString("o"),
                time.AddHours(1.5),
                TimeOnly.Parse("7:05 pm") - time,
                time.IsBetween(new(22, 0), new(1, 0)),
                DateOnly.ParseExact("20240229", "yyyyMMdd").ToDateTime(time)
            )
        );
        TimeZoneInfo zone = TimeZoneInfo.CreateCustomTimeZone("Z", TimeSpan.FromHours(3), "Zone", "Zone");
        Show(() =>
            Each(
                TimeZoneInfo.ConvertTime(moment, zone),
                TimeZoneInfo.ConvertTimeToUtc(moment.DateTime, zone).ToString("o"),
                TimeZoneInfo.Local
            )
        );
        foreach (CalendarWeekRule rule in Enum.GetValues<CalendarWeekRule>())
            Show(() =>
                Enumerable
                    .Range(-8, 16)
                    .Select(day =>
                        new GregorianCalendar().GetWeekOfYear(
                            new DateTime(2021, 1, 1).AddDays(day),
                            rule,
                            DayOfWeek.Monday
                        )
                    )
            );
    }
}
