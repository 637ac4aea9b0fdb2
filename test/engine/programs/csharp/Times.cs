static class Times
{
    public static void Run()
    {
        foreach (
            TimeSpan t in (TimeSpan[])
                [default, new(1, 2, 3, 4, 5), TimeSpan.FromSeconds(-90.5), TimeSpan.FromMinutes(90), TimeSpan.MaxValue]
        )
            Say(
                t,
                t.ToString("g"),
                t.ToString("G"),
                t.ToString(@"d\.hh\:mm\:ss\.ff"),
                t.Days,
                t.Minutes,
                t.TotalHours,
                t.TotalMilliseconds,
                t / 4,
                TimeSpan.Parse(t.ToString()) == t
            );
        var day = new DateTime(2024, 2, 29, 13, 5, 9, 120);
        foreach (
            string format in (string[])
                [
                    null,
                    "d",
                    "D",
                    "f",
                    "F",
                    "g",
                    "M",
                    "o",
                    "R",
                    "s",
                    "t",
                    "T",
                    "u",
                    "Y",
                    "yyyy-MM-dd HH:mm:ss.fff",
                    "ddd d MMM yy h:m tt",
                    "dddd 'the' d\\t\\h, MMMM",
                    "ss.FFFF",
                    "%d",
                ]
        )
            Say(day.ToString(format));
        Say(
            day.AddYears(1),
            day.AddMonths(-3),
            day.AddDays(1.5),
            day.AddHours(-14),
            day.DayOfWeek,
            day.DayOfYear,
            day.Date,
            day.TimeOfDay,
            day.Ticks,
            day - DateTime.UnixEpoch,
            DateTime.MaxValue,
            default(DateTime),
            DateTime.IsLeapYear(1900),
            DateTime.DaysInMonth(2023, 2),
            day > DateTime.MinValue,
            DateTime.UnixEpoch.ToString("o"),
            DateTime.UtcNow.Year > 2000
        );
        Say(
            DateTime.Parse("2024-03-01"),
            DateTime.Parse("2024-03-01T10:20:30.5").Millisecond,
            DateTime.Parse("03/04/2021 17:06"),
            DateTime.ParseExact("05 Jan 99 3:04 PM", "dd MMM yy h:mm tt", null),
            DateTime.TryParseExact("2023-02-30", "yyyy-MM-dd", null, DateTimeStyles.None, out _)
        );
        Show(() => new DateTime(2023, 2, 29));
        Show(() => DateTime.MaxValue.AddDays(1));
        Show(() => TimeSpan.MaxValue + TimeSpan.FromTicks(1));
        Show(() => DateTime.ParseExact("x", "yyyy", null));
        var date = DateOnly.FromDateTime(day);
        Say(
            date,
            $"{date.AddMonths(12):O} {date:MMM d}",
            date.DayNumber,
            date.DayOfWeek,
            date < DateOnly.Parse("2024-03-01")
        );
        Show(() => DateOnly.Parse("2024-13-01"));
        var random = new Random(42);
        var bytes = new byte[3];
        random.NextBytes(bytes);
        int[] deck = [1, 2, 3, 4, 5];
        random.Shuffle(deck);
        Say(
            bytes,
            deck,
            random.Next(),
            random.Next(10),
            random.Next(-5, 5),
            random.Next(int.MinValue, int.MaxValue),
            random.NextDouble(),
            random.NextSingle(),
            random.NextInt64(1000),
            new Random(-7).Next(),
            new Random().Next(1)
        );
        Show(() => random.Next(2, 1));
        var id = Guid.Parse("{00112233-4455-6677-8899-AABBCCDDEEFF}");
        Say(
            id,
            id.ToString("N"),
            id.ToByteArray(),
            new Guid(id.ToByteArray()) == id,
            Guid.Empty.CompareTo(id),
            Guid.NewGuid().ToString()[14],
            Guid.TryParse("x", out _),
            System.Diagnostics.Stopwatch.StartNew().Elapsed >= TimeSpan.Zero
        );
    }
}
