namespace System.IO;

public partial class BinaryWriter(Stream output, Encoding encoding, bool leaveOpen) : IDisposable, IAsyncDisposable
{
    public BinaryWriter(Stream output)
        : this(output, Encoding.Default, false) { }

    public BinaryWriter(Stream output, Encoding encoding)
        : this(output, encoding, false) { }

    public virtual Stream BaseStream { get; } = output ?? throw new ArgumentNullException(nameof(output));

    public virtual void Flush() => BaseStream.Flush();

    public virtual void Close() => Dispose();

    public void Dispose()
    {
        if (leaveOpen)
            Flush();
        else
            BaseStream.Close();
    }

    public virtual async Threading.Tasks.ValueTask DisposeAsync() => Dispose();

    public virtual void Write(byte[] buffer)
    {
        Check.NotNull(buffer);
        Write(buffer, 0, buffer.Length);
    }

    public virtual void Write(byte[] buffer, int index, int count) => BaseStream.Write(buffer, index, count);

    public virtual void Write(ReadOnlySpan<byte> buffer) => BaseStream.Write(buffer);

    public virtual void Write(bool value) => Write((byte)(value ? 1 : 0));

    public virtual void Write(string value)
    {
        Check.NotNull(value);
        byte[] bytes = encoding.GetBytes(value);
        Write7BitEncodedInt(bytes.Length);
        Write(bytes);
    }

    public void Write7BitEncodedInt(int value)
    {
        for (; (uint)value > 0x7F; value >>>= 7)
            Write((byte)(value | 0x80));
        Write((byte)value);
    }
}

public partial class BinaryReader(Stream input, Encoding encoding, bool leaveOpen) : IDisposable
{
    public BinaryReader(Stream input)
        : this(input, Encoding.Default, false) { }

    public BinaryReader(Stream input, Encoding encoding)
        : this(input, encoding, false) { }

    public virtual Stream BaseStream { get; } = input ?? throw new ArgumentNullException(nameof(input));

    public virtual void Close() => Dispose();

    public void Dispose()
    {
        if (!leaveOpen)
            BaseStream.Close();
    }

    private byte[] Take(int count)
    {
        byte[] bytes = Scratch.Array<byte>(count);
        BaseStream.ReadExactly(bytes);
        return bytes;
    }

    public virtual int Read(byte[] buffer, int index, int count) => BaseStream.Read(buffer, index, count);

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

    public virtual char ReadChar()
    {
        var decoder = new PieceDecoder(encoding);
        while (true)
            if (decoder.Take([ReadByte()], flush: false) is [var first, ..])
                return first;
    }

    public virtual string ReadString() =>
        Read7BitEncodedInt() is var length && length >= 0
            ? encoding.GetString(Take(length))
            : throw new IOException($"BinaryReader encountered an invalid string length of {length} characters.");

    public int Read7BitEncodedInt()
    {
        for (int value = 0, shift = 0; ; shift += 7)
        {
            byte next = ReadByte();
            if (shift == 28 && next > 0xF)
                throw new FormatException("Too many bytes in what should have been a 7-bit encoded integer.");
            value |= (next & 0x7F) << shift;
            if (next < 0x80)
                return value;
        }
    }
}
