namespace System.IO;

public enum SeekOrigin
{
    Begin,
    Current,
    End,
}

public abstract partial class Stream : MarshalByRefObject, IDisposable, IAsyncDisposable
{
    private const int CopySize = 81920;

    public static readonly Stream Null = new NullStream();

    public virtual bool CanTimeout => false;
    public abstract bool CanRead { get; }
    public abstract bool CanSeek { get; }
    public abstract bool CanWrite { get; }
    public abstract long Length { get; }
    public abstract long Position { get; set; }

    public abstract void Flush();
    public abstract long Seek(long offset, SeekOrigin origin);
    public abstract void SetLength(long value);
    public abstract int Read(byte[] buffer, int offset, int count);
    public abstract void Write(byte[] buffer, int offset, int count);

    public virtual int Read(Span<byte> buffer)
    {
        byte[] bytes = Scratch.Array<byte>(buffer.Length);
        int count = Read(bytes, 0, bytes.Length);
        bytes.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual void Write(ReadOnlySpan<byte> buffer)
    {
        byte[] bytes = Scratch.Array<byte>(buffer.Length);
        buffer.CopyTo(bytes);
        Write(bytes, 0, bytes.Length);
    }

    public virtual int ReadByte()
    {
        byte[] one = Scratch.Array<byte>(1);
        return Read(one, 0, 1) == 0 ? -1 : one[0];
    }

    public virtual void WriteByte(byte value) => Write([value]);

    internal static Exception BeyondTheEnd() =>
        new EndOfStreamException("Unable to read beyond the end of the stream.");

    public int ReadAtLeast(Span<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true)
    {
        int total = 0;
        while (total < minimumBytes && Read(buffer[total..]) is > 0 and var count)
            total += count;
        return total < minimumBytes && throwOnEndOfStream ? throw BeyondTheEnd() : total;
    }

    public void ReadExactly(Span<byte> buffer) => ReadAtLeast(buffer, buffer.Length);

    public void ReadExactly(byte[] buffer, int offset, int count) => ReadExactly(buffer.AsSpan(offset, count));

    protected static void ValidateCopyToArguments(Stream destination, int bufferSize)
    {
        Check.NotNull(destination);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
    }

    public void CopyTo(Stream destination) => CopyTo(destination, CopySize);

    public virtual void CopyTo(Stream destination, int bufferSize)
    {
        ValidateCopyToArguments(destination, bufferSize);
        byte[] buffer = Scratch.Array<byte>(bufferSize);
        while (Read(buffer, 0, bufferSize) is > 0 and var count)
            destination.Write(buffer, 0, count);
    }

    public virtual void Close() => Dispose(true);

    public void Dispose() => Close();

    protected virtual void Dispose(bool disposing) { }

    public virtual async Threading.Tasks.ValueTask DisposeAsync() => Dispose();

    protected static void ValidateBufferArguments(byte[] buffer, int offset, int count)
    {
        Check.NotNull(buffer);
        Check.NonNegative(offset);
        if ((uint)count > (long)buffer.Length - offset)
            throw new ArgumentOutOfRangeException(nameof(count), Errors.OffsetAndLength().Message);
    }

    private protected static Exception Cannot(string what) =>
        new NotSupportedException($"Stream does not support {what}.");

    private sealed class NullStream : Stream
    {
        public override bool CanRead => true;
        public override bool CanSeek => true;
        public override bool CanWrite => true;
        public override long Length => 0;
        public override long Position
        {
            get => 0;
            set { }
        }

        public override void Flush() { }

        public override long Seek(long offset, SeekOrigin origin) => 0;

        public override void SetLength(long value) { }

        public override int Read(byte[] buffer, int offset, int count) => 0;

        public override void Write(byte[] buffer, int offset, int count) { }
    }
}
