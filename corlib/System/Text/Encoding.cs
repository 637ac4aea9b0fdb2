namespace System.Text;

public abstract class Encoding : ICloneable
{
    private protected Encoding() { }

    public static Encoding UTF8 => field ??= new UTF8Encoding(true);
    public static Encoding Default => field ??= new UTF8Encoding();
    public static Encoding Unicode => field ??= new UnicodeEncoding();
    public static Encoding BigEndianUnicode => field ??= new UnicodeEncoding(true, true);
    public static Encoding ASCII => field ??= new ASCIIEncoding();
    public static Encoding Latin1 => field ??= new Latin1Encoding();
    public abstract int CodePage { get; }
    public abstract string WebName { get; }

    public virtual byte[] GetPreamble() => [];

    public override bool Equals(object value) =>
        value is Encoding other && CodePage == other.CodePage && GetPreamble().Length == other.GetPreamble().Length;

    public override int GetHashCode() => CodePage;

    public object Clone() => MemberwiseClone();

    // Both give scratch values, with a replacement for whatever cannot be converted.
    [MethodImpl(InternalCall)]
    private static extern byte[] Encode(int codePage, string text);

    [MethodImpl(InternalCall)]
    private static extern string Decode(int codePage, ReadOnlySpan<byte> bytes);

    private static ReadOnlySpan<T> Part<T>(T[] items, int index, int count, string name)
    {
        Check.NotNull(items, name);
        Check.NonNegative(index);
        Check.NonNegative(count);
        return items.Length - index >= count
            ? new(items, index, count)
            : throw new ArgumentOutOfRangeException(
                name,
                "Index and count must refer to a location within the buffer."
            );
    }

    public int GetByteCount(string s)
    {
        Check.NotNull(s, "chars");
        return Encode(CodePage, s).Length;
    }

    public int GetByteCount(char[] chars)
    {
        Check.NotNull(chars);
        return GetByteCount(chars.AsSpan());
    }

    public int GetByteCount(ReadOnlySpan<char> chars) => GetByteCount(Scratch.Of(chars));

    public byte[] GetBytes(string s)
    {
        Check.NotNull(s);
        return (byte[])Encode(CodePage, s).Clone();
    }

    public byte[] GetBytes(char[] chars) => GetBytes(chars, 0, chars?.Length ?? 0);

    public byte[] GetBytes(char[] chars, int index, int count) =>
        GetBytes(Scratch.Of(Part(chars, index, count, nameof(chars))));

    public int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(Part(chars, charIndex, charCount, nameof(chars)), bytes.AsSpan(byteIndex));

    public int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(s.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));

    public int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes) =>
        TryGetBytes(chars, bytes, out int count)
            ? count
            : throw new ArgumentException(
                $"The output byte buffer is too small to contain the encoded data, encoding codepage '{CodePage}' and fallback 'System.Text.EncoderReplacementFallback'.",
                nameof(bytes)
            );

    public bool TryGetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        Span<byte> encoded = Encode(CodePage, Scratch.Of(chars));
        return encoded.TryCopyTo(bytes) ? Result.Some(encoded.Length, out bytesWritten) : Result.None(out bytesWritten);
    }

    public int GetCharCount(byte[] bytes)
    {
        Check.NotNull(bytes);
        return GetCharCount(bytes.AsSpan());
    }

    public int GetCharCount(ReadOnlySpan<byte> bytes) => Decode(CodePage, bytes).Length;

    public char[] GetChars(byte[] bytes) => GetChars(bytes, 0, bytes?.Length ?? 0);

    public char[] GetChars(byte[] bytes, int index, int count) =>
        Decode(CodePage, Part(bytes, index, count, nameof(bytes))).ToCharArray();

    public int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars) =>
        Scratch.TryCopy(Decode(CodePage, bytes), chars, out int count)
            ? count
            : throw new ArgumentException(
                $"The output char buffer is too small to contain the decoded characters, encoding codepage '{CodePage}' and fallback 'System.Text.DecoderReplacementFallback'.",
                nameof(chars)
            );

    public string GetString(byte[] bytes) => GetString(bytes, 0, bytes?.Length ?? 0);

    public string GetString(byte[] bytes, int index, int count) => GetString(Part(bytes, index, count, nameof(bytes)));

    public string GetString(ReadOnlySpan<byte> bytes) => Scratch.Keep(Decode(CodePage, bytes));

    public int GetMaxByteCount(int charCount)
    {
        Check.NotBelowZero(charCount);
        return checked(
            (charCount + 1)
            * (
                this is UTF8Encoding ? 3
                : this is UnicodeEncoding ? 2
                : 1
            )
        );
    }

    private sealed class Latin1Encoding : Encoding
    {
        public override int CodePage => 28591;
        public override string WebName => "iso-8859-1";
    }
}

public class UTF8Encoding(bool encoderShouldEmitUTF8Identifier) : Encoding
{
    public UTF8Encoding()
        : this(false) { }

    public override int CodePage => 65001;
    public override string WebName => "utf-8";

    public override byte[] GetPreamble() => encoderShouldEmitUTF8Identifier ? [0xEF, 0xBB, 0xBF] : [];
}

public class UnicodeEncoding(bool bigEndian, bool byteOrderMark) : Encoding
{
    public UnicodeEncoding()
        : this(false, true) { }

    public override int CodePage => bigEndian ? 1201 : 1200;
    public override string WebName => bigEndian ? "utf-16BE" : "utf-16";

    public override byte[] GetPreamble() => byteOrderMark ? GetBytes("\uFEFF") : [];
}

public class ASCIIEncoding : Encoding
{
    public override int CodePage => 20127;
    public override string WebName => "us-ascii";
}
