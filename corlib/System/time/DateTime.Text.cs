using static System.TimePattern;

namespace System;

public readonly partial struct DateTime
{
    private static string Expand(string format) => TimePattern.Expand(format);

    public string ToShortDateString() => ToString("d");

    public string ToLongDateString() => ToString("D");

    public string ToShortTimeString() => ToString("t");

    public string ToLongTimeString() => ToString("T");

    private string Format(string format) => Spell(Expand(format), null);

    /// <summary>Gives scratch text. `offset` is a `DateTimeOffset`'s.</summary>
    internal string Spell(string pattern, TimeSpan? offset)
    {
        string text = "";
        foreach (var (letter, count, literal) in new TimePattern.Parts(pattern))
        {
            string part = literal ?? Part(letter, count, offset);
            text =
                letter == 'F' && part == "" && text.EndsWith('.')
                    ? Scratch.Slice(text, 0, text.Length - 1)
                    : Scratch.Join(text, part);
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
            't' => Scratch.Slice(Hour < 12 ? "AM" : "PM", 0, Math.Min(count, 2)),
            'z' => Zone(offset ?? default, count),
            'K' => offset is not null || Kind == DateTimeKind.Local ? Zone(offset ?? default, 3)
            : Kind == DateTimeKind.Utc ? "Z"
            : "",
            'g' => "A.D.",
            _ => Scratch.Repeat(letter, count),
        };

    private static string Zone(TimeSpan offset, int count) =>
        Scratch.Join(
            offset.Ticks < 0 ? "-" : "+",
            Padded(Math.Abs(offset.Hours), Math.Min(count, 2)),
            count > 2 ? Scratch.Join(":", Padded(Math.Abs(offset.Minutes), 2)) : ""
        );
}
