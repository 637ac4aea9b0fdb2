using System.Buffers.Binary;

namespace System;

public readonly partial struct Guid
    : IComparable,
        IComparable<Guid>,
        IEquatable<Guid>,
        IFormattable,
        ITextFormattable,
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

    public Guid(int a, short b, short c, byte[] d)
        : this(
            ((ulong)(uint)a << 32) | ((ulong)(ushort)b << 16) | (ushort)c,
            d.Length == 8
                ? BinaryPrimitives.ReadUInt64BigEndian(d)
                : throw new ArgumentException("Byte array for Guid must be exactly 8 bytes long.", nameof(d))
        ) { }

    public Guid(ReadOnlySpan<byte> b, bool bigEndian) => this = bigEndian ? new Guid(b).Swapped : new(b);

    private Guid Swapped =>
        new(
            ((ulong)BinaryPrimitives.ReverseEndianness(_a) << 32)
                | ((ulong)BinaryPrimitives.ReverseEndianness(_b) << 16)
                | BinaryPrimitives.ReverseEndianness(_c),
            Second
        );
    public static Guid AllBitsSet => new(ulong.MaxValue, ulong.MaxValue);
    public int Version => _c >> 12;
    public int Variant => (int)(Second >> 60);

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
        static ulong Half() =>
            ((ulong)Engine.RandomWord(isSecret: true) << 32) | (uint)Engine.RandomWord(isSecret: true);
        return new((Half() & ~0xF000UL) | 0x4000, (Half() >> 2) | (1UL << 63));
    }

    public byte[] ToByteArray() => MemoryMarshal.AsBytes(new ReadOnlySpan<Guid>(in this)).ToArray();

    public byte[] ToByteArray(bool bigEndian) => (bigEndian ? Swapped : this).ToByteArray();

    public bool TryWriteBytes(Span<byte> destination, bool bigEndian, out int bytesWritten) =>
        (bigEndian ? Swapped : this).TryWriteBytes(destination)
            ? Result.Some(16, out bytesWritten)
            : Result.None(out bytesWritten);

    public static Guid CreateVersion7() => CreateVersion7(DateTimeOffset.UtcNow);

    public static Guid CreateVersion7(DateTimeOffset timestamp)
    {
        Guid random = NewGuid();
        return new(((ulong)timestamp.ToUnixTimeMilliseconds() << 16) | 0x7000 | (random.First & 0xFFF), random.Second);
    }

    public static Guid Parse(string s, IFormatProvider provider) => Parse(s);

    public static Guid Parse(ReadOnlySpan<char> input) => Parse(Scratch.Of(input));

    public static bool TryParse(ReadOnlySpan<char> input, out Guid result) => TryParse(Scratch.Of(input), out result);

    public static Guid Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) => Parse(Scratch.OfUtf8(utf8Text));

    public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Guid result) =>
        TryParse(Scratch.OfUtf8(utf8Text), out result);

    public bool TryWriteBytes(Span<byte> destination) => MemoryMarshal.TryWrite(destination, in this);

    public string ToString(string format, IFormatProvider provider) => ToString(format);

    public int CompareTo(Guid value) => (First, Second).CompareTo((value.First, value.Second));

    public int CompareTo(object value) =>
        value is null ? 1
        : value is Guid other ? CompareTo(other)
        : throw Errors.MustBe("GUID");

    public bool Equals(Guid g) => First == g.First && Second == g.Second;

    public override bool Equals(object o) => o is Guid other && Equals(other);

    public override int GetHashCode() => (int)(_a ^ (_b | ((uint)_c << 16)) ^ _d ^ _e);

    public static bool operator ==(Guid a, Guid b) => a.Equals(b);

    public static bool operator !=(Guid a, Guid b) => !a.Equals(b);

    public static bool operator <(Guid left, Guid right) => left.CompareTo(right) < 0;

    public static bool operator <=(Guid left, Guid right) => left.CompareTo(right) <= 0;

    public static bool operator >(Guid left, Guid right) => left.CompareTo(right) > 0;

    public static bool operator >=(Guid left, Guid right) => left.CompareTo(right) >= 0;
}
