using System.Buffers.Binary;

namespace System;

public readonly partial struct Guid : IComparable, IComparable<Guid>, IEquatable<Guid>, IFormattable
{
    public static readonly Guid Empty;

    // The digits as they are written.
    private readonly ulong _first;
    private readonly ulong _second;

    private Guid(ulong first, ulong second)
    {
        _first = first;
        _second = second;
    }

    public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this(((ulong)a << 32) | ((ulong)b << 16) | c, BinaryPrimitives.ReadUInt64BigEndian([d, e, f, g, h, i, j, k]))
    { }

    public Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this((uint)a, (ushort)b, (ushort)c, d, e, f, g, h, i, j, k) { }

    public Guid(string g) => this = Parse(g);

    public Guid(byte[] b)
    {
        Check.NotNull(b);
        if (b.Length != 16)
            throw new ArgumentException("Byte array for Guid must be exactly 16 bytes long.", nameof(b));
        _first =
            ((ulong)BitConverter.ToUInt32(b, 0) << 32)
            | ((ulong)BitConverter.ToUInt16(b, 4) << 16)
            | BitConverter.ToUInt16(b, 6);
        _second = BinaryPrimitives.ReadUInt64BigEndian(b.AsSpan(8));
    }

    public static Guid NewGuid()
    {
        Random random = Random.Shared;
        return new(
            ((ulong)random.NextInt64() << 1 & ~0xF000UL) | 0x4000,
            ((ulong)random.NextInt64() >> 1) | (1UL << 63)
        );
    }

    public byte[] ToByteArray() =>
        [
            .. BitConverter.GetBytes((uint)(_first >> 32)),
            .. BitConverter.GetBytes((ushort)(_first >> 16)),
            .. BitConverter.GetBytes((ushort)_first),
            .. BitConverter.GetBytes(BinaryPrimitives.ReverseEndianness(_second)),
        ];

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

    public override string ToString() =>
        $"{_first >> 32:x8}-{(ushort)(_first >> 16):x4}-{(ushort)_first:x4}-{_second >> 48:x4}-{_second << 16 >> 16:x12}";

    public string ToString(string format, IFormatProvider provider) => ToString(format);

    public string ToString(string format) =>
        format switch
        {
            null or "" or "D" or "d" => ToString(),
            "N" or "n" => $"{_first:x16}{_second:x16}",
            "B" or "b" => $"{{{this}}}",
            "P" or "p" => $"({this})",
            "X" or "x" => throw Engine.Lacks("the X format of System.Guid"),
            _ => throw new FormatException(
                "Format string can be only \"D\", \"d\", \"N\", \"n\", \"P\", \"p\", \"B\", \"b\", \"X\" or \"x\"."
            ),
        };

    public int CompareTo(Guid value) => (_first, _second).CompareTo((value._first, value._second));

    public int CompareTo(object value) =>
        value is null ? 1
        : value is Guid other ? CompareTo(other)
        : throw Errors.MustBe("GUID");

    public bool Equals(Guid g) => _first == g._first && _second == g._second;

    public override bool Equals(object o) => o is Guid other && Equals(other);

    public override int GetHashCode() => (_first ^ _second).GetHashCode();

    public static bool operator ==(Guid a, Guid b) => a.Equals(b);

    public static bool operator !=(Guid a, Guid b) => !a.Equals(b);
}
