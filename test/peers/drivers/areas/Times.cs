static class Times
{
    static readonly DateTime Moment = new DateTime(2024, 2, 29, 13, 5, 9, 120).AddTicks(3456);
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    static void Guessed()
    {
        string[] dates =
        [
            "March 5",
            "5 March",
            "31 Dec",
            "5 Mar 24",
            "99 May 5",
            "May 2024",
            "2024-3",
            "3/5",
            "13/5",
            "3/5/24",
            "3-5-2024",
            "2024.03.05",
            "5-Mar-2024",
            "2024 March 5",
            "March 5, 2024",
            "Tuesday, 5 March 2024",
            "Monday, 5 March 2024",
            "Sept 5 2024",
            "March",
            "2024",
            "20240305",
            "1/2/3/4",
        ];
        string[] times =
        [
            "10:30",
            "7:05:09,5",
            "3pm",
            "12:15 am",
            "13:00 AM",
            "1:2:3.45678999 Z",
            "10:30 -0530",
            "10:30 GMT+1",
            "10:30 UTC",
            "at 10:30",
            "- 3 PM",
        ];
        foreach (
            string text in dates.Concat(
                times.SelectMany(time => new[] { $"5 March 2024 {time}", $"2024-03-05T{time}" })
            )
        )
            Show(() => $"{text}: {DateTime.Parse(text):o}");
        Show(() =>
            Each(
                DateTime.Parse("10:30 5 March 2024"),
                DateTime.TryParse("Tue Mar 5 10:30:00 2024", out _),
                DateOnly.Parse("March 5"),
                DateTime.TryParse("3/5/2024T10:30", out _)
            )
        );
    }

    public static void Run()
    {
        foreach (string pattern in new[] { "zz", "zzz", "K" })
        foreach (string offset in new[] { "-06", "-0630", "-06:30" })
            Show(() =>
                DateTimeOffset.TryParseExact($"2008 {offset}", $"yyyy {pattern}", null, default, out var time)
                    ? time
                    : null
            );
        Guessed();
        Show(() => DateTimeFormatInfo.InvariantInfo.ShortestDayNames);
        Dates();
        Durations();
        Guids();
    }

    static void Dates()
    {
        foreach (
            string text in new[]
            {
                "2024-03-01 5pm",
                "March 5",
                "3/5",
                "Mar 5, 2024 1:02:03 AM",
                "2024 March 5",
                "5-Mar-24",
                "1.2.2024",
                "13/01/2024",
                "2024-02-30",
                "2024-13-01",
                "10:30 2024-01-02",
                "20240102",
                "2024-01-02T03:04:05+0530",
                "2024-01-02 24:00",
                "Tuesday, 02 January 2024",
                "Monday, 02 January 2024",
                "2024-1",
                "12",
                "",
                "1st May 2024",
                "Sept 5 2024",
                "1 2 2024",
                "25:00",
            }
        )
            Show(() =>
                Each(
                    text,
                    DateTime.Parse(text) is var date && date.Year == DateTime.Today.Year
                        ? date.ToString("MM-dd")
                        : date.ToString("o")
                )
            );
        Show(() => DateTime.ParseExact("2024-02-30", "yyyy-MM-dd", Invariant));
        Show(() => DateTime.ParseExact("1/2/24", "dd/MM/yy", Invariant));
        Show(() =>
            Each(
                Moment.Nanosecond,
                Moment.AddMicroseconds(1.5).Ticks,
                Moment.ToOADate(),
                DateTime.FromOADate(-1.25),
                Moment.ToFileTimeUtc(),
                DateTime.FromFileTimeUtc(0),
                new DateTime(2024, 1, 2, 3, 4, 5, 6, 7).Ticks
            )
        );
        Show(() =>
        {
            var (date, time) = Moment;
            var (year, month, day) = date;
            var (hour, minute) = time;
            return Each(new DateTime(date, time), year, month, day, hour, minute, date.ToLongDateString());
        });
        Show(() =>
            Each(
                ISOWeek.GetWeekOfYear(new DateTime(2021, 1, 3)),
                ISOWeek.GetYear(new DateTime(2024, 12, 30)),
                ISOWeek.GetWeeksInYear(2020),
                ISOWeek.ToDateTime(2020, 53, DayOfWeek.Sunday),
                ISOWeek.GetYearStart(2025),
                ISOWeek.GetYearEnd(2025)
            )
        );
        Show(() =>
            Each(
                Moment.AddYears(1),
                Moment.AddMonths(-13),
                Moment.AddDays(.3333333),
                $"{Moment:ddd MMM %d yyy h:m:s.FFF tt 'q\\'x' \\d}"
            )
        );
        Show(() => DateTime.MaxValue.AddDays(1));
        Show(() => DateTime.MinValue - TimeSpan.FromDays(1));
        Show(() => Moment.AddYears(20000));
        Show(() => Moment.AddMonths(200000));
        Show(() => DateOnly.MaxValue.AddDays(1));
        Show(() => DateOnly.FromDayNumber(-1));
        Show(() => DateOnly.MinValue.ToString("HH"));
        Show(() =>
            Each(
                new TimeOnly(23, 0).AddHours(26, out int days),
                days,
                new TimeOnly(1, 0).Add(TimeSpan.FromHours(-2), out days),
                days
            )
        );
        Show(() =>
        {
            var (date, time, offset) = new DateTimeOffset(Moment, TimeSpan.FromHours(-5.5));
            return Each(date, time, offset);
        });
    }

    static void Durations()
    {
        foreach (
            string text in new[]
            {
                "1",
                "1:2",
                "-1.02:03:04.5",
                "1:2:3:4",
                "24:00:00",
                "25:00",
                "0:60",
                "0:0:60",
                "1.24:00:00",
                "0:0:0.12345678",
                "99999999",
                "1:",
                "+1",
                "1.5",
                " 0:0:.5 ",
                "",
            }
        )
            Show(() => Each(text, TimeSpan.TryParse(text.AsSpan(), out _), TimeSpan.Parse(text)));
        Show(() =>
            Each(
                TimeSpan.ParseExact("01:30", @"hh\:mm", null),
                TimeSpan.ParseExact("1:02:03", "g", null),
                TimeSpan.ParseExact("5.25", @"s\.ff", null, TimeSpanStyles.AssumeNegative),
                TimeSpan.TryParseExact("1:30", @"hh\:mm", null, out _),
                TimeSpan.ParseExact("3", ["hh", "%d"], null)
            )
        );
        Show(() => TimeSpan.ParseExact("x", "c", null));
        Show(() =>
            Each(
                new TimeSpan(1, 2, 3, 4, 5, 6),
                new TimeSpan(17).Nanoseconds,
                TimeSpan.FromHours(1).Divide(TimeSpan.FromMinutes(8)),
                TimeSpan.FromMicroseconds(1.55),
                +TimeSpan.MinValue,
                TimeSpan.FromSeconds(1.23456789)
            )
        );
        Show(() => TimeSpan.FromHours(1).ToString("hh:mm"));
        Show(() => TimeSpan.MaxValue * 2);
        Show(() => TimeSpan.MinValue.Duration());
        Show(() => TimeSpan.FromHours(1) / 0);
    }

    static void Guids()
    {
        var id = new Guid("00112233-4455-6677-8899-aabbccddeeff");
        Show(() =>
            Each(
                id.ToString("X"),
                id.ToByteArray(true),
                new Guid(id.ToByteArray(), true),
                id.Version,
                id.Variant,
                Guid.AllBitsSet > id,
                id.GetHashCode(),
                new Guid(1, 2, 3, new byte[8])
            )
        );
        Show(() =>
            Each(
                Guid.NewGuid().Version,
                Guid.CreateVersion7(DateTimeOffset.UnixEpoch.AddDays(9)).ToString()[..15],
                Guid.Parse(id.ToString("X")),
                Guid.ParseExact(id.ToString("N"), "N")
            )
        );
        foreach (
            string text in new[]
            {
                "",
                "xyz",
                "0011-2233",
                "00112233-4455-6677-8899-aabbccddeefg",
                "001122334-455-6677-8899-aabbccddeeff",
                "{00112233-4455-6677-8899-aabbccddeeff",
                "00112233445566778899aabbccddeefg",
            }
        )
            Show(() => Guid.Parse(text));
        Show(() => Guid.ParseExact(id.ToString(), "N"));
        Show(() => new Guid(new byte[3]));
    }
}
