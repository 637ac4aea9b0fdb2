namespace System.Globalization;

public sealed class TextInfo : ICloneable
{
    internal static readonly TextInfo Invariant = new();

    private TextInfo() { }

    public string ListSeparator => ",";

    public object Clone() => new TextInfo();

    public char ToUpper(char c) => char.ToUpperInvariant(c);

    public char ToLower(char c) => char.ToLowerInvariant(c);

    public string ToUpper(string str)
    {
        Check.NotNull(str);
        return str.ToUpperInvariant();
    }

    public string ToLower(string str)
    {
        Check.NotNull(str);
        return str.ToLowerInvariant();
    }

    /// <summary>A word that is all in upper case is taken for an acronym, and kept.</summary>
    public string ToTitleCase(string str)
    {
        Check.NotNull(str);
        char[] chars = str.ToCharArray();
        for (int start = 0; start < chars.Length; start++)
        {
            if (!char.IsLetter(chars[start]))
                continue;
            int end = start;
            bool hasLower = false;
            for (
                ;
                end < chars.Length
                    && (chars[end] == '\'' || char.GetUnicodeCategory(chars[end]) <= UnicodeCategory.OtherNumber);
                end++
            )
                hasLower |= char.IsLower(chars[end]) || chars[end] == '\'';
            chars[start] = ToUpper(chars[start]);
            for (int i = start + 1; i < end && hasLower; i++)
                chars[i] = ToLower(chars[i]);
            start = end;
        }
        return new(chars);
    }
}
