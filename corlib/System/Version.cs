namespace System;

public sealed class Version
    : ICloneable,
        IComparable,
        IComparable<Version>,
        IEquatable<Version>,
        ISpanFormattable,
        IUtf8SpanFormattable,
        IUtf8SpanParsable<Version>
{
    private readonly int[] _parts;

    private Version(int[] parts)
    {
        for (int i = 0; i < parts.Length; i++)
            Check.NotBelowZero(parts[i], NameOf(i));
        _parts = parts;
    }

    public Version()
        : this(0, 0) { }

    public Version(int major, int minor)
        : this([major, minor]) { }

    public Version(int major, int minor, int build)
        : this([major, minor, build]) { }

    public Version(int major, int minor, int build, int revision)
        : this([major, minor, build, revision]) { }

    public Version(string version) => _parts = Parse(version)._parts;

    private static string NameOf(int index) => "major minor build revision".Split(' ')[index];

    private int Part(int index) => index < _parts.Length ? _parts[index] : -1;

    public int Major => Part(0);
    public int Minor => Part(1);
    public int Build => Part(2);
    public int Revision => Part(3);
    public short MajorRevision => (short)(Revision >> 16);
    public short MinorRevision => (short)Revision;

    public static Version Parse(string input)
    {
        Check.NotNull(input);
        string[] texts = input.Split('.');
        if (texts.Length is < 2 or > 4)
            throw new ArgumentException("Version string portion was too short or too long.", nameof(input));
        int[] parts = Array.ConvertAll(texts, int.Parse);
        for (int i = 0; i < parts.Length; i++)
            Check.NotBelowZero(parts[i], i < 2 ? nameof(input) : NameOf(i));
        return new(parts);
    }

    public static bool TryParse(string input, out Version result) =>
        input?.Split('.') is { Length: >= 2 and <= 4 } texts
        && Array.TrueForAll(texts, text => int.TryParse(text, out int part) && part >= 0)
            ? Result.Some(Parse(input), out result)
            : Result.None(out result);

    public static Version Parse(ReadOnlySpan<char> input) => Parse(Scratch.Of(input));

    public static bool TryParse(ReadOnlySpan<char> input, out Version result) =>
        TryParse(Scratch.Of(input), out result);

    static Version IUtf8SpanParsable<Version>.Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
        Parse(Scratch.OfUtf8(utf8Text));

    static bool IUtf8SpanParsable<Version>.TryParse(
        ReadOnlySpan<byte> utf8Text,
        IFormatProvider provider,
        out Version result
    ) => TryParse(Scratch.OfUtf8(utf8Text), out result);

    public override string ToString() => ToString(_parts.Length);

    public string ToString(int fieldCount) =>
        (uint)fieldCount <= _parts.Length
            ? string.Join('.', _parts[..fieldCount])
            : throw new ArgumentException(
                $"Argument must be between 0 and {(fieldCount is < 0 or > 4 ? 4 : _parts.Length)}.",
                nameof(fieldCount)
            );

    public bool TryFormat(Span<char> destination, out int charsWritten) =>
        Scratch.TryCopy(ToString(), destination, out charsWritten);

    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten) =>
        Scratch.TryCopy(ToString(), utf8Destination, out bytesWritten);

    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();

    bool ISpanFormattable.TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => TryFormat(destination, out charsWritten);

    bool IUtf8SpanFormattable.TryFormat(
        Span<byte> utf8Destination,
        out int bytesWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => TryFormat(utf8Destination, out bytesWritten);

    public object Clone() => new Version(_parts);

    public int CompareTo(Version value) =>
        value is null ? 1 : Math.Sign(_parts.AsSpan().SequenceCompareTo(value._parts));

    public int CompareTo(object version) =>
        version is null or Version
            ? CompareTo((Version)version)
            : throw new ArgumentException("Object must be of type Version.", nameof(version));

    public bool Equals(Version obj) => CompareTo(obj) == 0;

    public override bool Equals(object obj) => Equals(obj as Version);

    public override int GetHashCode() =>
        ((Major & 0xF) << 28) | ((Minor & 0xFF) << 20) | ((Build & 0xFF) << 12) | (Revision & 0xFFF);

    private static int Order(Version left, Version right) => left?.CompareTo(right) ?? (right is null ? 0 : -1);

    public static bool operator ==(Version v1, Version v2) => Order(v1, v2) == 0;

    public static bool operator !=(Version v1, Version v2) => Order(v1, v2) != 0;

    public static bool operator <(Version v1, Version v2) => Order(v1, v2) < 0;

    public static bool operator <=(Version v1, Version v2) => Order(v1, v2) <= 0;

    public static bool operator >(Version v1, Version v2) => Order(v1, v2) > 0;

    public static bool operator >=(Version v1, Version v2) => Order(v1, v2) >= 0;
}
