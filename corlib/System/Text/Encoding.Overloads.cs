namespace System.Text;

public abstract unsafe partial class Encoding
{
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

    public virtual int GetByteCount(string s)
    {
        Check.NotNull(s, "chars");
        return Encode(s).Length;
    }

    public int GetByteCount(string s, int index, int count) => GetByteCount(s.AsSpan(index, count));

    public virtual int GetByteCount(char[] chars) => GetByteCount(chars, 0, chars?.Length ?? 0);

    public virtual int GetByteCount(char[] chars, int index, int count) =>
        GetByteCount(Part(chars, index, count, nameof(chars)));

    public virtual int GetByteCount(char* chars, int count) => GetByteCount(new ReadOnlySpan<char>(chars, count));

    public virtual int GetByteCount(ReadOnlySpan<char> chars) => Encode(chars).Length;

    public virtual byte[] GetBytes(string s)
    {
        Check.NotNull(s);
        return (byte[])Encode(s).Clone();
    }

    public byte[] GetBytes(string s, int index, int count) => GetBytes(Scratch.Of(s.AsSpan(index, count)));

    public virtual byte[] GetBytes(char[] chars) => GetBytes(chars, 0, chars?.Length ?? 0);

    public virtual byte[] GetBytes(char[] chars, int index, int count) =>
        GetBytes(Scratch.Of(Part(chars, index, count, nameof(chars))));

    public virtual int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(Part(chars, charIndex, charCount, nameof(chars)), bytes.AsSpan(byteIndex));

    public virtual int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(s.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));

    public virtual int GetBytes(char* chars, int charCount, byte* bytes, int byteCount) =>
        GetBytes(new ReadOnlySpan<char>(chars, charCount), new(bytes, byteCount));

    public virtual int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes) => Deliver(Encode(chars), bytes);

    public virtual bool TryGetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        Span<byte> encoded = Encode(chars);
        return encoded.TryCopyTo(bytes) ? Result.Some(encoded.Length, out bytesWritten) : Result.None(out bytesWritten);
    }

    public virtual int GetCharCount(byte[] bytes) => GetCharCount(bytes, 0, bytes?.Length ?? 0);

    public virtual int GetCharCount(byte[] bytes, int index, int count) =>
        GetCharCount(Part(bytes, index, count, nameof(bytes)));

    public virtual int GetCharCount(byte* bytes, int count) => GetCharCount(new ReadOnlySpan<byte>(bytes, count));

    public virtual int GetCharCount(ReadOnlySpan<byte> bytes) => Decode(bytes).Length;

    public virtual char[] GetChars(byte[] bytes) => GetChars(bytes, 0, bytes?.Length ?? 0);

    public virtual char[] GetChars(byte[] bytes, int index, int count) =>
        Decode(Part(bytes, index, count, nameof(bytes))).ToCharArray();

    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        GetChars(Part(bytes, byteIndex, byteCount, nameof(bytes)), chars.AsSpan(charIndex));

    public virtual int GetChars(byte* bytes, int byteCount, char* chars, int charCount) =>
        GetChars(new ReadOnlySpan<byte>(bytes, byteCount), new(chars, charCount));

    public virtual int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars) => Deliver(Decode(bytes), chars);

    public virtual bool TryGetChars(ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten) =>
        Scratch.TryCopy(Decode(bytes), chars, out charsWritten);

    public virtual string GetString(byte[] bytes) => GetString(bytes, 0, bytes?.Length ?? 0);

    public virtual string GetString(byte[] bytes, int index, int count) =>
        GetString(Part(bytes, index, count, nameof(bytes)));

    public string GetString(byte* bytes, int byteCount) => GetString(new ReadOnlySpan<byte>(bytes, byteCount));

    public string GetString(ReadOnlySpan<byte> bytes) => Scratch.Keep(Decode(bytes));

    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes) =>
        dstEncoding.GetBytes(srcEncoding.Decode(bytes));

    public virtual int GetMaxByteCount(int charCount)
    {
        Check.NotBelowZero(charCount);
        return checked((charCount + 1) * (CodePage == Utf8Page ? 3 : UnitSize));
    }

    public virtual int GetMaxCharCount(int byteCount)
    {
        Check.NotBelowZero(byteCount);
        return checked(
            !IsUnicode ? byteCount
            : UnitSize == 1 ? byteCount + 1
            : UnitSize == 2 ? (byteCount + 1) / 2 + 1
            : byteCount / 2 + 2
        );
    }
}
