using static System.TimePattern;

namespace System;

public readonly partial struct DateTime
{
    private static string MonthName(int month) =>
        "January February March April May June July August September October November December".Split(' ')[month - 1];

    private static string Abridged(string name, int count) => count == 3 ? name[..3] : name;

    private static string Expand(string format) =>
        format switch
        {
            null or "" or "G" => "MM/dd/yyyy HH:mm:ss",
            "d" => "MM/dd/yyyy",
            "D" => "dddd, dd MMMM yyyy",
            "f" => "dddd, dd MMMM yyyy HH:mm",
            "F" or "U" => "dddd, dd MMMM yyyy HH:mm:ss",
            "g" => "MM/dd/yyyy HH:mm",
            "m" or "M" => "MMMM dd",
            "o" or "O" => "yyyy-MM-ddTHH:mm:ss.fffffffK",
            "r" or "R" => "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
            "s" => "yyyy-MM-ddTHH:mm:ss",
            "t" => "HH:mm",
            "T" => "HH:mm:ss",
            "u" => "yyyy-MM-dd HH:mm:ss'Z'",
            "y" or "Y" => "yyyy MMMM",
            _ => format.Length > 1 ? format : throw Invalid(),
        };

    public string ToString(IFormatProvider provider) => ToString(null, provider);

    public string ToShortDateString() => ToString("d");

    public string ToLongDateString() => ToString("D");

    public string ToShortTimeString() => ToString("t");

    public string ToLongTimeString() => ToString("T");

    public string ToString(string format, IFormatProvider provider)
    {
        string text = "";
        foreach (var (letter, count, literal) in Read(Expand(format)))
        {
            string part = literal ?? Part(letter, count);
            text = letter == 'F' && part == "" && text.EndsWith('.') ? text[..^1] : text + part;
        }
        return text;
    }

    private string Part(char letter, int count) =>
        letter switch
        {
            'y' => Padded(count <= 2 ? Year % 100 : Year, count),
            'M' => count <= 2 ? Padded(Month, count) : Abridged(MonthName(Month), count),
            'd' => count <= 2 ? Padded(Day, count) : Abridged(DayOfWeek.ToString(), count),
            'H' or 'h' or 'm' or 's' => Padded(
                letter == 'H' ? Hour
                    : letter == 'h' ? (Hour + 11) % 12 + 1
                    : letter == 'm' ? Minute
                    : Second,
                Math.Min(count, 2)
            ),
            'f' or 'F' => Fraction(Ticks % TimeSpan.TicksPerSecond, letter, count),
            't' => (Hour < 12 ? "AM" : "PM")[..Math.Min(count, 2)],
            'z' => count > 2 ? "+00:00" : "+00"[..(count + 1)],
            'K' => Kind == DateTimeKind.Utc ? "Z"
            : Kind == DateTimeKind.Local ? "+00:00"
            : "",
            'g' => "A.D.",
            _ => new(letter, count),
        };

    private static Exception NotADate(string s) =>
        new FormatException($"String '{s}' was not recognized as a valid DateTime.");

    public static DateTime Parse(string s, IFormatProvider provider)
    {
        Check.NotNull(s);
        return TryParse(s, out DateTime result) ? result : throw NotADate(s);
    }

    /// <summary>.NET guesses at many more layouts. Text with digits that fits none of these stops the run.</summary>
    public static bool TryParse(string s, out DateTime result)
    {
        bool fitsSome = false;
        foreach (
            string date in (string[])
                ["yyyy-M-d", "M/d/yyyy", "yyyy/M/d", "d MMMM yyyy", "MMMM d, yyyy", "d MMM yyyy", "MMM d, yyyy"]
        )
        foreach (
            string time in (string[])["", " H:m", " H:m:s.FFFFFFFK", "TH:mK", "TH:m:s.FFFFFFFK", " h:m tt", " h:m:s tt"]
        )
        {
            if (!Scan(s?.Trim() ?? "", date + time, out Fields fields))
                continue;
            if (fields.TryBuild(out result))
                return true;
            fitsSome = true;
        }
        return fitsSome || !s.AsSpan().ContainsAny("0123456789")
            ? Result.None(out result)
            : throw Engine.Lacks($"System.DateTime::Parse for the layout of '{s}'");
    }

    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles styles, out DateTime result) =>
        styles == DateTimeStyles.None ? TryParse(s, out result) : throw Engine.Lacks("DateTimeStyles other than None");

    public static DateTime ParseExact(string s, string format, IFormatProvider provider)
    {
        Check.NotNull(s);
        Check.NotNull(format);
        return TryParseExact(s, format, provider, DateTimeStyles.None, out DateTime result)
            ? result
            : throw NotADate(s);
    }

    public static bool TryParseExact(
        string s,
        string format,
        IFormatProvider provider,
        DateTimeStyles style,
        out DateTime result
    ) =>
        style != DateTimeStyles.None ? throw Engine.Lacks("DateTimeStyles other than None")
        : s is not null && Scan(s, Expand(format), out Fields fields) ? fields.TryBuild(out result)
        : Result.None(out result);

    private struct Fields
    {
        public int? Year,
            Month,
            Day,
            Weekday,
            OffsetMinutes;

        public int Hour,
            Minute,
            Second,
            Fraction;

        public bool? IsAfternoon;

        public bool TryBuild(out DateTime result)
        {
            DateTime usual = (Year ?? Month ?? Day) is null ? Today : new(Year is null ? Today.Year : 1, 1, 1);
            int year = Year ?? usual.Year,
                month = Month ?? usual.Month,
                day = Day ?? usual.Day;
            int hour = IsAfternoon is { } late && Hour <= 12 ? Hour % 12 + (late ? 12 : 0) : Hour;
            if (!IsDate(year, month, day) || !IsTime(hour, Minute, Second))
                return Result.None(out result);
            result = new DateTime(year, month, day, hour, Minute, Second).AddTicks(Fraction);
            if (Weekday is { } weekday && weekday != (int)result.DayOfWeek)
                return Result.None(out result);
            if (OffsetMinutes is { } offset)
                result = result.AddMinutes(-offset).ToLocalTime();
            return true;
        }
    }

    private static bool Scan(string text, string pattern, out Fields fields)
    {
        int at = 0;
        bool fits = true;
        fields = default;
        foreach (var (letter, count, literal) in Read(pattern.Replace(".F", "F")))
        {
            switch (literal is null ? letter : '\0')
            {
                case 'y':
                    int year = Number(count, Math.Max(count, 2));
                    fields.Year = count > 2 ? year : year + (year < 50 ? 2000 : 1900);
                    break;
                case 'M':
                    fields.Month = count <= 2 ? Number(count, 2) : 1 + Name(12, i => Abridged(MonthName(i + 1), count));
                    break;
                case 'd' when count <= 2:
                    fields.Day = Number(count, 2);
                    break;
                case 'd':
                    fields.Weekday = Name(7, i => Abridged(((DayOfWeek)i).ToString(), count));
                    break;
                case 'H' or 'h':
                    fields.Hour = Number(count, 2);
                    break;
                case 'm':
                    fields.Minute = Number(count, 2);
                    break;
                case 's':
                    fields.Second = Number(count, 2);
                    break;
                case 'f' or 'F':
                    if (letter == 'F')
                        Take(".");
                    int start = at,
                        digits = Number(letter == 'f' ? count : 0, count);
                    fields.Fraction = digits * (int)Math.Pow(10, 7 - (at - start));
                    break;
                case 't':
                    fields.IsAfternoon = Name(2, i => (i == 0 ? "AM" : "PM")[..Math.Min(count, 2)]) == 1;
                    break;
                case 'K' or 'z':
                    int sign =
                        Take("+") ? 1
                        : Take("-") ? -1
                        : 0;
                    fields.OffsetMinutes =
                        sign != 0 ? sign * (60 * Number(1, 2) + (Take(":") ? Number(2, 2) : 0))
                        : Take("Z") ? 0
                        : null;
                    break;
                default:
                    fits &= Take(literal ?? new(letter, count));
                    break;
            }
            if (!fits)
                return false;
        }
        return at == text.Length;
        bool Take(string word)
        {
            bool found = text.AsSpan(at).StartsWith(word, StringComparison.OrdinalIgnoreCase);
            if (found)
                at += word.Length;
            return found;
        }
        int Name(int choices, Func<int, string> nameOf)
        {
            for (int i = 0; i < choices; i++)
                if (Take(nameOf(i)))
                    return i;
            fits = false;
            return 0;
        }
        int Number(int fewest, int most)
        {
            int value = 0,
                length = 0;
            for (; length < most && at < text.Length && char.IsAsciiDigit(text[at]); length++)
                value = value * 10 + text[at++] - '0';
            fits &= length >= fewest;
            return value;
        }
    }
}
