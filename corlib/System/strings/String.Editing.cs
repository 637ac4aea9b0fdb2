namespace System;

public sealed partial class String
{
    private string Part(int start, int length) =>
        length == Length ? this : Scratch.Keep(Scratch.Slice(this, start, length));

    private string Splice(int start, int count, string inserted) =>
        Scratch.Keep(
            Scratch.Join(
                Scratch.Slice(this, 0, start),
                inserted,
                Scratch.Slice(this, start + count, Length - start - count)
            )
        );

    public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

    public string Substring(int startIndex, int length)
    {
        if ((uint)startIndex <= (uint)Length && (uint)length <= (uint)(Length - startIndex))
            return Part(startIndex, length);
        Check.NotBelowZero(startIndex);
        if (startIndex > Length)
            throw StartsPastEnd();
        Check.NotBelowZero(length);
        throw new ArgumentOutOfRangeException(
            nameof(length),
            "Index and length must refer to a location within the string."
        );
    }

    private static Exception StartsPastEnd() =>
        new ArgumentOutOfRangeException("startIndex", "startIndex cannot be larger than length of string.");

    public string Insert(int startIndex, string value)
    {
        Check.NotNull(value);
        if ((uint)startIndex > (uint)Length)
            ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)startIndex, (uint)Length, nameof(startIndex));
        return Length == 0 ? value
            : value.Length == 0 ? this
            : Splice(startIndex, 0, value);
    }

    public string Remove(int startIndex)
    {
        if (startIndex < 0)
            throw new ArgumentOutOfRangeException(nameof(startIndex), "StartIndex cannot be less than zero.");
        return startIndex <= Length ? Part(0, startIndex) : throw StartsPastEnd();
    }

    public string Remove(int startIndex, int count)
    {
        Check.NotBelowZero(startIndex);
        Check.NotBelowZero(count);
        Check.AtMost(count, Length - startIndex);
        return count == 0 ? this : Splice(startIndex, count, "");
    }

    public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');

    public string PadLeft(int totalWidth, char paddingChar)
    {
        Check.NotBelowZero(totalWidth);
        return Scratch.Keep(Scratch.Align(this, totalWidth, paddingChar), this);
    }

    public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');

    public string PadRight(int totalWidth, char paddingChar)
    {
        Check.NotBelowZero(totalWidth);
        return Scratch.Keep(Scratch.Align(this, -totalWidth, paddingChar), this);
    }

    public string Replace(char oldChar, char newChar) =>
        Scratch.Keep(Scratch.Replace(this, Scratch.Of(oldChar), Scratch.Of(newChar)), this);

    public string Replace(string oldValue, string newValue)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        return oldValue == newValue && oldValue.Length > 1 && Contains(oldValue)
            ? Scratch.Keep(this)
            : Scratch.Keep(Scratch.Replace(this, oldValue, newValue ?? ""), this);
    }

    public string Replace(string oldValue, string newValue, bool ignoreCase, CultureInfo culture) =>
        Replace(oldValue, newValue, Ordinal(ignoreCase));

    public string Replace(string oldValue, string newValue, StringComparison comparisonType)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        string text = Fold(this, comparisonType),
            sought = Fold(oldValue, comparisonType),
            result = "";
        int from = 0;
        for (int at; (at = text.IndexOf(sought, from)) >= 0; from = at + sought.Length)
            result = Scratch.Join(result, Scratch.Slice(this, from, at - from), newValue ?? "");
        return Scratch.Keep(Scratch.Join(result, Scratch.Slice(this, from, Length - from)), this);
    }

    public string ReplaceLineEndings() => ReplaceLineEndings("\n");

    public string ReplaceLineEndings(string replacementText)
    {
        Check.NotNull(replacementText);
        string text = Scratch.Replace(this, "\r\n", "\n");
        foreach (char ending in "\r\f\u0085\u2028\u2029")
            text = Scratch.Replace(text, Scratch.Of(ending), "\n");
        return Scratch.Keep(Scratch.Replace(text, "\n", replacementText), this);
    }

    public string ToUpperInvariant() => Scratch.Keep(Scratch.Upper(this), this);

    public string ToLowerInvariant() => Scratch.Keep(Scratch.Lower(this), this);

    public string ToUpper() => ToUpperInvariant();

    public string ToLower() => ToLowerInvariant();

    public string ToUpper(CultureInfo culture) => ToUpperInvariant();

    public string ToLower(CultureInfo culture) => ToLowerInvariant();

    /// <summary>No characters means white space.</summary>
    internal static bool IsAmong(char c, ReadOnlySpan<char> chars) =>
        chars.IsEmpty ? char.IsWhiteSpace(c) : chars.Contains(c);

    private int SkipForward(int start, int end, ReadOnlySpan<char> chars)
    {
        while (start < end && IsAmong(this[start], chars))
            start++;
        return start;
    }

    private int SkipBack(int start, int end, ReadOnlySpan<char> chars)
    {
        while (start < end && IsAmong(this[end - 1], chars))
            end--;
        return end;
    }

    private string Trim(ReadOnlySpan<char> chars, bool atStart, bool atEnd)
    {
        int start = atStart ? SkipForward(0, Length, chars) : 0;
        return Part(start, (atEnd ? SkipBack(start, Length, chars) : Length) - start);
    }

    public string Trim() => Trim(default, true, true);

    public string Trim(char trimChar) => Trim(Scratch.Of(trimChar), true, true);

    public string Trim(params char[] trimChars) => Trim(trimChars, true, true);

    public string TrimStart() => Trim(default, true, false);

    public string TrimStart(char trimChar) => Trim(Scratch.Of(trimChar), true, false);

    public string TrimStart(params char[] trimChars) => Trim(trimChars, true, false);

    public string TrimEnd() => Trim(default, false, true);

    public string TrimEnd(char trimChar) => Trim(Scratch.Of(trimChar), false, true);

    public string TrimEnd(params char[] trimChars) => Trim(trimChars, false, true);
}
