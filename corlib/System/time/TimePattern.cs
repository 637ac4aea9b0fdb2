namespace System;

/// <summary>Custom formats of dates and durations: runs of one letter, quotations and escapes.</summary>
internal static class TimePattern
{
    public static Exception Invalid() => new FormatException("Input string was not in a correct format.");

    public static string Padded(int value, int width) => Scratch.Align(Scratch.Format(value), width, '0');

    public static string Fraction(long ticks, char letter, int count)
    {
        ReadOnlySpan<char> digits = count <= 7 ? Padded((int)ticks, 7).AsSpan(0, count) : throw Invalid();
        return Scratch.Of(letter == 'F' ? digits.TrimEnd('0') : digits);
    }

    public struct Parts(string pattern)
    {
        private int _at;

        public (char Letter, int Count, string Literal) Current { get; private set; }

        public readonly Parts GetEnumerator() => this;

        private char Take() => _at < pattern.Length ? pattern[_at++] : throw Invalid();

        public bool MoveNext()
        {
            if (_at == pattern.Length)
                return false;
            int start = _at;
            char first = Take();
            while (first is not ('\'' or '"' or '\\' or '%' or 'K') && _at < pattern.Length && pattern[_at] == first)
                _at++;
            Current = first switch
            {
                '\'' or '"' => (first, 0, Quoted(first)),
                '\\' => (first, 0, Scratch.Of(Take())),
                '%' => (Take() is not '%' and var letter ? letter : throw Invalid(), 1, null),
                _ => (first, _at - start, null),
            };
            return true;
        }

        private string Quoted(char quote)
        {
            for (string text = ""; _at < pattern.Length; )
            {
                char next = Take();
                if (next == quote)
                    return text;
                text = Scratch.Join(text, Scratch.Of(next == '\\' ? Take() : next));
            }
            throw new FormatException($"Cannot find a matching quote character for the character '{quote}'.");
        }
    }

    public static string[] MonthNames =>
        field ??= "January February March April May June July August September October November December".Split(' ');

    public static string Abridged(string name, int count) => count == 3 ? Scratch.Slice(name, 0, 3) : name;

    /// <summary>For a type that has only a date, or only a time.</summary>
    public static string Without(string letters, string pattern)
    {
        foreach (var (letter, _, literal) in new Parts(pattern))
            if (literal is null && letters.Contains(letter))
                throw Invalid();
        return pattern;
    }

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
