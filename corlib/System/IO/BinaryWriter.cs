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

    public virtual long Seek(int offset, SeekOrigin origin) => BaseStream.Seek(offset, origin);

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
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

    public virtual void Write(char ch) =>
        Write(
            char.IsSurrogate(ch)
                ? throw new ArgumentException(
                    "Unicode surrogate characters must be written out as pairs together in the same call, not individually. Consider passing in a character array instead."
                )
                : new ReadOnlySpan<char>(in ch)
        );

    public virtual void Write(char[] chars)
    {
        Check.NotNull(chars);
        Write(chars.AsSpan());
    }

    public virtual void Write(char[] chars, int index, int count) => Write(chars.AsSpan(index, count));

    public virtual void Write(ReadOnlySpan<char> chars) => Write(encoding.Encode(chars));

    public virtual void Write(decimal value)
    {
        foreach (int part in decimal.GetBits(value))
            Write(part);
    }

    public void Write7BitEncodedInt(int value) => Write7BitEncodedInt64((uint)value);

    public void Write7BitEncodedInt64(long value)
    {
        for (; (ulong)value > 0x7F; value >>>= 7)
            Write((byte)(value | 0x80));
        Write((byte)value);
    }
}
