namespace System.Globalization;

/// <summary>With invariant globalisation every comparison is by code units, with or without case.</summary>
public sealed partial class CompareInfo
{
    internal static readonly CompareInfo Invariant = new();

    private CompareInfo() { }

    public string Name => "";

    internal static StringComparison Of(CompareOptions options) =>
        (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0
            ? StringComparison.OrdinalIgnoreCase
            : StringComparison.Ordinal;

    private static string TextOf(string value) => value;

    private static string TextOf(char value) => Scratch.Of(value);

    public int Compare(string string1, string string2) => Compare(string1, string2, default);

    public int Compare(string string1, string string2, CompareOptions options) =>
        string.Compare(string1, string2, Of(options));

    public int Compare(ReadOnlySpan<char> string1, ReadOnlySpan<char> string2, CompareOptions options = default) =>
        string1.CompareTo(string2, Of(options));

    public int Compare(
        string string1,
        int offset1,
        int length1,
        string string2,
        int offset2,
        int length2,
        CompareOptions options
    ) => Compare(string1.AsSpan(offset1, length1), string2.AsSpan(offset2, length2), options);

    public bool IsPrefix(string source, string prefix) => IsPrefix(source, prefix, default);

    public bool IsSuffix(string source, string suffix) => IsSuffix(source, suffix, default);

    public bool IsPrefix(string source, string prefix, CompareOptions options) =>
        source.StartsWith(prefix, Of(options));

    public bool IsSuffix(string source, string suffix, CompareOptions options) => source.EndsWith(suffix, Of(options));

    public int GetHashCode(ReadOnlySpan<char> source, CompareOptions options) =>
        string.GetHashCode(source, Of(options));

    public int GetHashCode(string source, CompareOptions options) => source.GetHashCode(Of(options));

    public override string ToString() => "CompareInfo - ";
}

public static class GlobalizationExtensions
{
    public static StringComparer GetStringComparer(this CompareInfo compareInfo, CompareOptions options) =>
        StringComparer.FromComparison(CompareInfo.Of(options));
}
