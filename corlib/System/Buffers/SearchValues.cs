namespace System.Buffers;

public class SearchValues<T>
    where T : IEquatable<T>
{
    /// <summary>For bytes and characters, whether each code is among them, up to the highest that is.</summary>
    internal bool[] Codes;
    internal string[] Words;
    internal StringComparison Comparison;

    internal SearchValues() { }

    public bool Contains(T value) =>
        typeof(T) == typeof(char) ? Has((char)(object)value)
        : typeof(T) == typeof(byte) ? Has((byte)(object)value)
        : HasWord((string)(object)value);

    private bool Has(int code) => code < Codes.Length && Codes[code];

    private bool HasWord(string value) => Array.Exists(Words, word => word.Equals(value, Comparison));
}

public static class SearchValues
{
    public static SearchValues<byte> Create(params ReadOnlySpan<byte> values) => new() { Codes = CodesOf(values) };

    public static SearchValues<char> Create(params ReadOnlySpan<char> values) => new() { Codes = CodesOf(values) };

    public static SearchValues<string> Create(ReadOnlySpan<string> values, StringComparison comparisonType) =>
        comparisonType is StringComparison.Ordinal or StringComparison.OrdinalIgnoreCase
            ? new() { Words = values.ToArray(), Comparison = comparisonType }
            : throw new ArgumentException(
                "SearchValues<string> supports only StringComparison.Ordinal and StringComparison.OrdinalIgnoreCase.",
                nameof(comparisonType)
            );

    private static bool[] CodesOf<T>(ReadOnlySpan<T> values)
    {
        bool[] codes = [];
        foreach (T value in values)
        {
            Widen.ToUnsigned(value, out ulong code);
            if ((int)code >= codes.Length)
                Array.Resize(ref codes, 2 * (int)code + 1);
            codes[code] = true;
        }
        return codes;
    }
}
