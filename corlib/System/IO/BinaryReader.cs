namespace System.IO;

public partial class BinaryReader(Stream input, Encoding encoding, bool leaveOpen) : IDisposable
{
    private bool _isClosed;

    public BinaryReader(Stream input)
        : this(input, Encoding.Default, false) { }

    public BinaryReader(Stream input, Encoding encoding)
        : this(input, encoding, false) { }

    public virtual Stream BaseStream { get; } = input ?? throw new ArgumentNullException(nameof(input));

    public virtual void Close() => Dispose();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        _isClosed = true;
        if (!leaveOpen)
            BaseStream.Close();
    }

    private Stream Open =>
        _isClosed ? throw new ObjectDisposedException(null, "Cannot access a closed file.") : BaseStream;

    private byte[] Take(int count)
    {
        byte[] bytes = Scratch.Array<byte>(count);
        ReadExactly(bytes);
        return bytes;
    }

    public virtual int Read(byte[] buffer, int index, int count) => Open.Read(buffer, index, count);

    public virtual int Read(Span<byte> buffer) => Open.Read(buffer);

    public virtual void ReadExactly(Span<byte> buffer) => Open.ReadExactly(buffer);

    public virtual byte[] ReadBytes(int count)
    {
        Check.NotBelowZero(count);
        byte[] bytes = Scratch.Array<byte>(count);
        int total = 0;
        while (total < count && Read(bytes, total, count - total) is > 0 and var more)
            total += more;
        return bytes[..total];
    }

    public virtual bool ReadBoolean() => ReadByte() != 0;

    public virtual int Read(Span<char> buffer)
    {
        var decoder = new PieceDecoder(encoding);
        int count = 0;
        while (count < buffer.Length && Open.ReadByte() is >= 0 and var next)
        {
            ReadOnlySpan<char> chars = decoder.Take([(byte)next], flush: false);
            count += encoding.Deliver(chars, buffer[count..]);
        }
        return count;
    }

    public virtual int Read(char[] buffer, int index, int count) => Read(buffer.AsSpan(index, count));

    public virtual int Read()
    {
        char[] one = Scratch.Array<char>(1);
        return Read(one.AsSpan()) == 0 ? -1 : one[0];
    }

    public virtual int PeekChar()
    {
        if (!Open.CanSeek)
            return -1;
        long position = BaseStream.Position;
        int next = Read();
        BaseStream.Position = position;
        return next;
    }

    public virtual char ReadChar() => Read() is >= 0 and var next ? (char)next : throw Stream.BeyondTheEnd();

    public virtual char[] ReadChars(int count)
    {
        Check.NotBelowZero(count);
        char[] chars = Scratch.Array<char>(count);
        return chars[..Read(chars.AsSpan())];
    }

    public virtual decimal ReadDecimal() => new([ReadInt32(), ReadInt32(), ReadInt32(), ReadInt32()]);

    public virtual string ReadString() =>
        Read7BitEncodedInt() is var length && length >= 0
            ? encoding.GetString(Take(length))
            : throw new IOException($"BinaryReader encountered an invalid string length of {length} characters.");

    public int Read7BitEncodedInt() => (int)ReadSevens(32);

    public long Read7BitEncodedInt64() => ReadSevens(64);

    private long ReadSevens(int bits)
    {
        long value = 0;
        for (int shift = 0; ; shift += 7)
        {
            byte next = ReadByte();
            if (shift + 7 > bits && next >> (bits - shift) != 0)
                throw new FormatException("Too many bytes in what should have been a 7-bit encoded integer.");
            value |= (next & 0x7FL) << shift;
            if (next < 0x80)
                return value;
        }
    }
}
