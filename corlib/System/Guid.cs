using System.Buffers.Binary;

namespace System;

public readonly partial struct Guid
    : IComparable,
        IComparable<Guid>,
        IEquatable<Guid>,
        IFormattable,
        IUtf8SpanParsable<Guid>
{
    public static readonly Guid Empty;

    // The same bytes as on .NET, which unsafe code can see.
    private readonly uint _a;
    private readonly ushort _b,
        _c;
    private readonly uint _d,
        _e;

    // The digits as they are written.
    private ulong First => ((ulong)_a << 32) | ((ulong)_b << 16) | _c;
    private ulong Second => BinaryPrimitives.ReverseEndianness(((ulong)_e << 32) | _d);

    private Guid(ulong first, ulong second)
    {
        ulong bytes = BinaryPrimitives.ReverseEndianness(second);
        (_a, _b, _c) = ((uint)(first >> 32), (ushort)(first >> 16), (ushort)first);
        (_d, _e) = ((uint)bytes, (uint)(bytes >> 32));
    }

    public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this(((ulong)a << 32) | ((ulong)b << 16) | c, BinaryPrimitives.ReadUInt64BigEndian([d, e, f, g, h, i, j, k]))
    { }

    public Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this((uint)a, (ushort)b, (ushort)c, d, e, f, g, h, i, j, k) { }

    public Guid(string g) => this = Parse(g);

    public Guid(ReadOnlySpan<byte> b)
        : this(b.ToArray()) { }

    public Guid(byte[] b)
    {
        Check.NotNull(b);
        if (b.Length != 16)
            throw new ArgumentException("Byte array for Guid must be exactly 16 bytes long.", nameof(b));
        this = MemoryMarshal.Read<Guid>(b);
    }

    public static Guid NewGuid()
    {
        Random random = Random.Shared;
        return new(
            ((ulong)random.NextInt64() << 1 & ~0xF000UL) | 0x4000,
            ((ulong)random.NextInt64() >> 1) | (1UL << 63)
        );
    }

    public byte[] ToByteArray() => MemoryMarshal.AsBytes(new ReadOnlySpan<Guid>(in this)).ToArray();

    public static Guid Parse(string input)
    {
        Check.NotNull(input);
        return TryParse(input, out Guid result) ? result : throw new FormatException("Unrecognized Guid format.");
    }

    public static Guid Parse(string s, IFormatProvider provider) => Parse(s);

    public static bool TryParse(string input, out Guid result)
    {
        string text = input?.Trim() ?? "",
            digits = text.Trim('{', '}', '(', ')').Replace("-", "");
        if (
            digits.Length != 32
            || !ulong.TryParse(digits[..16], NumberStyles.AllowHexSpecifier, null, out ulong first)
            || !ulong.TryParse(digits[16..], NumberStyles.AllowHexSpecifier, null, out ulong second)
        )
            return Result.None(out result);
        result = new(first, second);
        return result
                .ToString(
                    text[0] == '{' ? "B"
                    : text[0] == '(' ? "P"
                    : text.Length == 32 ? "N"
                    : "D"
                )
                .Equals(text, StringComparison.OrdinalIgnoreCase) || Result.None(out result);
    }

    public static bool TryParseExact(string input, string format, out Guid result) =>
        (
            TryParse(input, out result)
            && result.ToString(format).Equals(input.Trim(), StringComparison.OrdinalIgnoreCase)
        ) || Result.None(out result);

    public static Guid Parse(ReadOnlySpan<char> input) => Parse(Scratch.Of(input));

    public static bool TryParse(ReadOnlySpan<char> input, out Guid result) => TryParse(Scratch.Of(input), out result);

    public static Guid Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Scratch.OfUtf8(utf8Text));

    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Guid result) =>
        TryParse(Scratch.OfUtf8(utf8Text), out result);

    public bool TryWriteBytes(Span<byte> destination) => MemoryMarshal.TryWrite(destination, in this);

    public override string ToString() =>
        $"{First >> 32:x8}-{(ushort)(First >> 16):x4}-{(ushort)First:x4}-{Second >> 48:x4}-{Second << 16 >> 16:x12}";

    public string ToString(string format, IFormatProvider provider) => ToString(format);

    public string ToString(string format) =>
        format switch
        {
            null or "" or "D" or "d" => ToString(),
            "N" or "n" => $"{First:x16}{Second:x16}",
            "B" or "b" => $"{{{this}}}",
            "P" or "p" => $"({this})",
            "X" or "x" => throw Engine.Lacks("the X format of System.Guid"),
            _ => throw new FormatException(
                "Format string can be only \"D\", \"d\", \"N\", \"n\", \"P\", \"p\", \"B\", \"b\", \"X\" or \"x\"."
            ),
        };

    public int CompareTo(Guid value) => (First, Second).CompareTo((value.First, value.Second));

    public int CompareTo(object value) =>
        value is null ? 1
        : value is Guid other ? CompareTo(other)
        : throw Errors.MustBe("GUID");

    public bool Equals(Guid g) => First == g.First && Second == g.Second;

    public override bool Equals(object o) => o is Guid other && Equals(other);

    public override int GetHashCode() => (First ^ Second).GetHashCode();

    public static bool operator ==(Guid a, Guid b) => a.Equals(b);

    public static bool operator !=(Guid a, Guid b) => !a.Equals(b);
}
