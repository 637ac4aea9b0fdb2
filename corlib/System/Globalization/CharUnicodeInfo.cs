namespace System.Globalization;

public enum UnicodeCategory
{
    UppercaseLetter,
    LowercaseLetter,
    TitlecaseLetter,
    ModifierLetter,
    OtherLetter,
    NonSpacingMark,
    SpacingCombiningMark,
    EnclosingMark,
    DecimalDigitNumber,
    LetterNumber,
    OtherNumber,
    SpaceSeparator,
    LineSeparator,
    ParagraphSeparator,
    Control,
    Format,
    Surrogate,
    PrivateUse,
    ConnectorPunctuation,
    DashPunctuation,
    OpenPunctuation,
    ClosePunctuation,
    InitialQuotePunctuation,
    FinalQuotePunctuation,
    OtherPunctuation,
    MathSymbol,
    CurrencySymbol,
    ModifierSymbol,
    OtherSymbol,
    OtherNotAssigned,
}

public static class CharUnicodeInfo
{
    [MethodImpl(InternalCall)]
    internal static extern UnicodeCategory Category(int codePoint);

    public static UnicodeCategory GetUnicodeCategory(char ch) => Category(ch);

    public static UnicodeCategory GetUnicodeCategory(string s, int index) => char.GetUnicodeCategory(s, index);

    public static UnicodeCategory GetUnicodeCategory(int codePoint) =>
        (uint)codePoint <= 0x10FFFF ? Category(codePoint) : throw new ArgumentOutOfRangeException(nameof(codePoint));

    public static int GetDecimalDigitValue(char ch)
    {
        // Unicode keeps each script's digits together, from zero to nine.
        int value = -1;
        for (; char.IsDigit(ch); ch--)
            value++;
        return value;
    }

    public static int GetDigitValue(char ch) =>
        char.IsNumber(ch) && !char.IsDigit(ch) ? throw LacksValue() : GetDecimalDigitValue(ch);

    public static double GetNumericValue(char ch) =>
        char.IsNumber(ch) && !char.IsDigit(ch) ? throw LacksValue() : GetDecimalDigitValue(ch);

    public static double GetNumericValue(string s, int index) =>
        char.IsNumber(s, index) && !char.IsDigit(s[index]) ? throw LacksValue() : GetDecimalDigitValue(s[index]);

    private static Exception LacksValue() => Engine.Lacks("the numeric values of characters other than digits");
}
