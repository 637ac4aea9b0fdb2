namespace System;

/// <summary>Custom formats of dates and durations: runs of one letter, quotations and escapes.</summary>
internal static class TimePattern
{
    public static Exception Invalid() => new FormatException("Input string was not in a correct format.");

    public static string Padded(int value, int width) => value.ToString().PadLeft(width, '0');

    public static string Fraction(long ticks, char letter, int count)
    {
        string digits = count <= 7 ? Padded((int)ticks, 7)[..count] : throw Invalid();
        return letter == 'F' ? digits.TrimEnd('0') : digits;
    }

    public static IEnumerable<(char Letter, int Count, string Literal)> Read(string pattern)
    {
        for (int at = 0, end; at < pattern.Length; at = end)
        {
            char first = pattern[at];
            end = at + 1;
            if (first is '\'' or '"')
            {
                end = pattern.IndexOf(first, end) + 1;
                yield return (
                    first,
                    0,
                    end > 0
                        ? pattern[(at + 1)..(end - 1)]
                        : throw new FormatException(
                            $"Cannot find a matching quote character for the character '{first}'."
                        )
                );
            }
            else if (first == '\\')
                yield return (first, 0, end < pattern.Length ? pattern[end++].ToString() : throw Invalid());
            else if (first == '%')
                yield return (end < pattern.Length ? pattern[end++] : throw Invalid(), 1, null);
            else
            {
                while (end < pattern.Length && pattern[end] == first)
                    end++;
                yield return (first, end - at, null);
            }
        }
    }

    public static string[] MonthNames =>
        field ??= "January February March April May June July August September October November December".Split(' ');

    public static string Abridged(string name, int count) => count == 3 ? name[..3] : name;

    /// <summary>The custom format that a standard one stands for.</summary>
    public static string Expand(string format) =>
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
            "r" or "R" => "ddd, dd MMM yyyy HH':'mm':'ss 'GMT'",
            "s" => "yyyy'-'MM'-'dd'T'HH':'mm':'ss",
            "t" => "HH:mm",
            "T" => "HH:mm:ss",
            "u" => "yyyy'-'MM'-'dd HH':'mm':'ss'Z'",
            "y" or "Y" => "yyyy MMMM",
            _ => format.Length > 1 ? format : throw Invalid(),
        };
}
