namespace System;

public readonly partial struct Guid
{
    private const string Unrecognised = "Unrecognized Guid format.";

    /// <summary>With `#` for each hexadecimal digit.</summary>
    private static string LayoutOf(string format) =>
        format switch
        {
            null or "" or "D" or "d" => "########-####-####-####-############",
            "N" or "n" => Scratch.Repeat('#', 32),
            "B" or "b" => Scratch.Join("{", LayoutOf("D"), "}"),
            "P" or "p" => Scratch.Join("(", LayoutOf("D"), ")"),
            "X" or "x" => "{0x########,0x####,0x####,{0x##,0x##,0x##,0x##,0x##,0x##,0x##,0x##}}",
            _ => throw new FormatException(
                "Format string can be only \"D\", \"d\", \"N\", \"n\", \"P\", \"p\", \"B\", \"b\", \"X\" or \"x\"."
            ),
        };

    public override string ToString() => ToString(null);

    public string ToString(string format) => Scratch.Keep(Format(format));

    string ITextFormattable.Format(string format, IFormatProvider provider) => Format(format);

    private string Format(string format)
    {
        string digits = Scratch.Join(Scratch.Format(First, "x16"), Scratch.Format(Second, "x16")),
            text = "";
        int used = 0;
        foreach (char c in LayoutOf(format))
            text = Scratch.Join(text, Scratch.Of(c == '#' ? digits[used++] : c));
        return text;
    }

    /// <summary>Gives what is wrong, or null. With no `format`, the text's own look decides.</summary>
    private static string Read(string input, string format, out Guid result)
    {
        ReadOnlySpan<char> text = input.AsSpan().Trim();
        result = default;
        if (format is null && text.Length < 32)
            return Unrecognised;
        string layout = LayoutOf(
                format
                    ?? text[0] switch
                    {
                        '(' => "P",
                        '{' => text[9] == '-' ? "B" : "X",
                        _ => text[8] == '-' ? "D" : "N",
                    }
            ),
            digits = "";
        if (text.Length != layout.Length)
            return "Guid should contain 32 digits with 4 dashes (xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx).";
        for (int i = 0; i < layout.Length; i++)
            if (layout[i] == '#')
                digits = Scratch.Join(digits, Scratch.Of(text[i]));
            else if (char.ToLower(text[i]) != layout[i])
                return layout[i] == '-' ? "Dashes are in the wrong position for GUID parsing." : Unrecognised;
        if (
            !ulong.TryParse(digits.AsSpan(0, 16), NumberStyles.AllowHexSpecifier, null, out ulong first)
            || !ulong.TryParse(digits.AsSpan(16), NumberStyles.AllowHexSpecifier, null, out ulong second)
        )
            return "Guid string should only contain hexadecimal characters.";
        result = new(first, second);
        return null;
    }

    public static Guid Parse(string input)
    {
        Check.NotNull(input);
        return Read(input, null, out Guid result) is { } fault ? throw new FormatException(fault) : result;
    }

    public static Guid ParseExact(string input, string format)
    {
        Check.NotNull(input);
        Check.NotNull(format);
        return Read(input, format, out Guid result) is { } fault ? throw new FormatException(fault) : result;
    }

    public static Guid ParseExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format) =>
        ParseExact(Scratch.Of(input), Scratch.Of(format));

    public static bool TryParse(string input, out Guid result) => Read(input, null, out result) is null;

    public static bool TryParseExact(string input, string format, out Guid result) =>
        format is [var letter] && "DNBPXdnbpx".Contains(letter)
            ? Read(input, format, out result) is null
            : Result.None(out result);

    public static bool TryParseExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format, out Guid result) =>
        TryParseExact(Scratch.Of(input), Scratch.Of(format), out result);
}
