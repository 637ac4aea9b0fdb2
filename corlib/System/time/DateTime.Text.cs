using static System.TimePattern;

namespace System;

public readonly partial struct DateTime
{
    private static string Expand(string format) => TimePattern.Expand(format);

    public string ToShortDateString() => ToString("d");

    public string ToLongDateString() => ToString("D");

    public string ToShortTimeString() => ToString("t");

    public string ToLongTimeString() => ToString("T");

    public string ToString(string format, IFormatProvider provider) => Spell(Expand(format), null);

    /// <summary>`offset` is a `DateTimeOffset`'s.</summary>
    internal string Spell(string pattern, TimeSpan? offset)
    {
        string text = "";
        foreach (var (letter, count, literal) in Read(pattern))
        {
            string part = literal ?? Part(letter, count, offset);
            text = letter == 'F' && part == "" && text.EndsWith('.') ? text[..^1] : text + part;
        }
        return text;
    }

    private string Part(char letter, int count, TimeSpan? offset) =>
        letter switch
        {
            'y' => Padded(count <= 2 ? Year % 100 : Year, count),
            'M' => count <= 2 ? Padded(Month, count) : Abridged(MonthNames[Month - 1], count),
            'd' => count <= 2 ? Padded(Day, count) : Abridged(DayOfWeek.ToString(), count),
            'H' => Padded(Hour, Math.Min(count, 2)),
            'h' => Padded((Hour + 11) % 12 + 1, Math.Min(count, 2)),
            'm' => Padded(Minute, Math.Min(count, 2)),
            's' => Padded(Second, Math.Min(count, 2)),
            'f' or 'F' => Fraction(Ticks % TimeSpan.TicksPerSecond, letter, count),
            't' => (Hour < 12 ? "AM" : "PM")[..Math.Min(count, 2)],
            'z' => Zone(offset ?? default, count),
            'K' => offset is not null || Kind == DateTimeKind.Local ? Zone(offset ?? default, 3)
            : Kind == DateTimeKind.Utc ? "Z"
            : "",
            'g' => "A.D.",
            _ => new(letter, count),
        };

    private static string Zone(TimeSpan offset, int count) =>
        (offset.Ticks < 0 ? "-" : "+")
        + Padded(Math.Abs(offset.Hours), Math.Min(count, 2))
        + (count > 2 ? ":" + Padded(Math.Abs(offset.Minutes), 2) : "");
}
