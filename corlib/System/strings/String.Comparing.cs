namespace System;

public enum StringComparison
{
    CurrentCulture,
    CurrentCultureIgnoreCase,
    InvariantCulture,
    InvariantCultureIgnoreCase,
    Ordinal,
    OrdinalIgnoreCase,
}

// With invariant globalisation every comparison is ordinal, of the text or of its upper case.
public sealed partial class String
{
    [MethodImpl(InternalCall)]
    public static extern bool Equals(string a, string b);

    /// <summary>The difference of the first characters that differ, or else of the lengths.</summary>
    [MethodImpl(InternalCall)]
    private static extern int Difference(string a, string b);

    [MethodImpl(InternalCall)]
    public extern override int GetHashCode();

    /// <summary>The text as a comparison sees it.</summary>
    internal static string Fold(string text, StringComparison comparisonType)
    {
        if ((uint)comparisonType > (uint)StringComparison.OrdinalIgnoreCase)
            throw new ArgumentException(
                "The string comparison type passed in is currently not supported.",
                nameof(comparisonType)
            );
        return text is null || ((int)comparisonType & 1) == 0 ? text : Scratch.Upper(text);
    }

    private static StringComparison Ordinal(bool ignoreCase) =>
        ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    public static bool operator ==(string a, string b) => Equals(a, b);

    public static bool operator !=(string a, string b) => !Equals(a, b);

    public bool Equals(string value) => Equals(this, value);

    public override bool Equals(object obj) => Equals(this, obj as string);

    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);

    public static bool Equals(string a, string b, StringComparison comparisonType) =>
        Fold(a, comparisonType) == Fold(b, comparisonType);

    public int GetHashCode(StringComparison comparisonType) => Fold(this, comparisonType).GetHashCode();

    public static int GetHashCode(ReadOnlySpan<char> value) => Scratch.Of(value).GetHashCode();

    public static int GetHashCode(ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Scratch.Of(value).GetHashCode(comparisonType);

    public int CompareTo(string strB) => Compare(this, strB);

    public int CompareTo(object value) =>
        value is null or string ? CompareTo((string)value) : throw Errors.MustBe(nameof(String));

    public static int CompareOrdinal(string strA, string strB)
    {
        if (strA is null || strB is null)
            return (strA is null ? 0 : 1) - (strB is null ? 0 : 1);
        int shared = Math.Min(strA.Length, strB.Length),
            order = Difference(strA, strB);
        // Where one is the start of the other, .NET's result is often the next character, and not the difference in length.
        bool showsNext =
            order != 0
            && order == strA.Length - strB.Length
            && (shared == 0 || shared % 2 == 1)
            && (order > 0 ? strA.StartsWith(strB) : strB.StartsWith(strA));
        return showsNext ? Math.Sign(order) * Math.Max((int)(order > 0 ? strA : strB)[shared], 1) : order;
    }

    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, StringComparison.Ordinal);

    public static int Compare(string strA, string strB) => Compare(strA, strB, StringComparison.CurrentCulture);

    public static int Compare(string strA, string strB, bool ignoreCase) =>
        Compare(strA, strB, (StringComparison)(ignoreCase ? 1 : 0));

    public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) =>
        Compare(strA, strB, ignoreCase);

    public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
        Compare(strA, strB, (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0);

    public static int Compare(string strA, string strB, StringComparison comparisonType)
    {
        string a = Fold(strA, comparisonType),
            b = Fold(strB, comparisonType);
        return a is null || b is null || comparisonType == StringComparison.Ordinal
            ? CompareOrdinal(a, b)
            : Difference(a, b);
    }

    public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, false);

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase) =>
        Compare(strA, indexA, strB, indexB, length, Ordinal(ignoreCase));

    public static int Compare(
        string strA,
        int indexA,
        string strB,
        int indexB,
        int length,
        StringComparison comparisonType
    )
    {
        if (strA is null || strB is null)
            return Compare(strA, strB, comparisonType);
        Check.NotBelowZero(length);
        Check.Position(indexA, strA.Length);
        Check.Position(indexB, strB.Length);
        return Difference(
            Fold(Scratch.Slice(strA, indexA, Math.Min(length, strA.Length - indexA)), comparisonType),
            Fold(Scratch.Slice(strB, indexB, Math.Min(length, strB.Length - indexB)), comparisonType)
        );
    }

    public bool StartsWith(char value) => Length > 0 && this[0] == value;

    public bool StartsWith(string value) => StartsWith(value, StringComparison.Ordinal);

    public bool StartsWith(string value, bool ignoreCase, CultureInfo culture) =>
        StartsWith(value, Ordinal(ignoreCase));

    public bool StartsWith(string value, StringComparison comparisonType)
    {
        Check.NotNull(value);
        return Equals(Scratch.Slice(this, 0, Math.Min(Length, value.Length)), value, comparisonType);
    }

    public bool EndsWith(char value) => Length > 0 && this[Length - 1] == value;

    public bool EndsWith(string value) => EndsWith(value, StringComparison.Ordinal);

    public bool EndsWith(string value, bool ignoreCase, CultureInfo culture) => EndsWith(value, Ordinal(ignoreCase));

    public bool EndsWith(string value, StringComparison comparisonType)
    {
        Check.NotNull(value);
        int length = Math.Min(Length, value.Length);
        return Equals(Scratch.Slice(this, Length - length, length), value, comparisonType);
    }
}
