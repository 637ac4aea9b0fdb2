namespace System.IO;

/// <summary>Holds back what is written, which a program can see. Reading ahead would gain nothing here.</summary>
public sealed class BufferedStream(Stream stream, int bufferSize) : Stream
{
    private readonly MemoryStream _held = new();

    public BufferedStream(Stream stream)
        : this(stream, 4096) { }

    public Stream UnderlyingStream { get; } = stream ?? throw new ArgumentNullException(nameof(stream));
    public int BufferSize => bufferSize;
    public override bool CanRead => UnderlyingStream.CanRead;
    public override bool CanSeek => UnderlyingStream.CanSeek;
    public override bool CanWrite => UnderlyingStream.CanWrite;
    public override long Length => Drained().Length;
    public override long Position
    {
        get => UnderlyingStream.Position + _held.Length;
        set => Drained().Position = value;
    }

    private Stream Drained()
    {
        if (_held.Length > 0)
            _held.WriteTo(UnderlyingStream);
        _held.SetLength(0);
        return UnderlyingStream;
    }

    public override void Flush() => Drained().Flush();

    public override long Seek(long offset, SeekOrigin origin) => Drained().Seek(offset, origin);

    public override void SetLength(long value) => Drained().SetLength(value);

    public override int Read(byte[] buffer, int offset, int count) => Drained().Read(buffer, offset, count);

    public override void Write(byte[] buffer, int offset, int count)
    {
        (CanWrite ? _held : UnderlyingStream).Write(buffer, offset, count);
        if (_held.Length >= bufferSize)
            Drained();
    }

    protected override void Dispose(bool disposing) => Drained().Dispose();
}
