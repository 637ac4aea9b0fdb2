namespace System.IO;

public class StreamWriter : TextWriter
{
    /// <summary>What is never flushed is lost, so programs can see this size.</summary>
    private const int UsualBufferSize = 1024;
    private readonly char[] _buffer;
    private readonly bool _leavesOpen;
    private int _count;
    private bool _hasBegun;
    private bool _isClosed;

    public StreamWriter(Stream stream)
        : this(stream, null) { }

    public StreamWriter(Stream stream, Encoding encoding)
        : this(stream, encoding, -1) { }

    public StreamWriter(Stream stream, Encoding encoding, int bufferSize)
        : this(stream, encoding, bufferSize, false) { }

    public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
    {
        Check.NotNull(stream);
        BaseStream = stream.CanWrite ? stream : throw new ArgumentException("Stream was not writable.");
        _buffer = new char[bufferSize == -1 ? UsualBufferSize : Math.Max(bufferSize, 128)];
        (Encoding, _leavesOpen, _hasBegun) = (
            encoding ?? Encoding.Default,
            leaveOpen,
            stream.CanSeek && stream.Position > 0
        );
    }

    public virtual Stream BaseStream { get; }
    public override Encoding Encoding { get; }

    public virtual bool AutoFlush
    {
        get;
        set
        {
            if (field = value)
                Flush();
        }
    }

    private void CheckOpen()
    {
        if (_isClosed)
            throw new ObjectDisposedException(nameof(StreamWriter), "Cannot write to a closed TextWriter.");
    }

    private void Drain(bool mayHoldBack)
    {
        if (!_hasBegun)
            BaseStream.Write(Encoding.GetPreamble());
        int held = mayHoldBack && _count > 0 && char.IsHighSurrogate(_buffer[_count - 1]) ? 1 : 0;
        BaseStream.Write(Encoding.GetBytes(_buffer, 0, _count - held));
        if (held > 0)
            _buffer[0] = _buffer[_count - 1];
        (_count, _hasBegun) = (held, true);
    }

    public override void Flush()
    {
        CheckOpen();
        Drain(false);
        BaseStream.Flush();
    }

    public override void Write(char value) => Write(Scratch.Of(value));

    public override void Write(char[] buffer, int index, int count)
    {
        Check.NotNull(buffer);
        Check.Range(index, count, buffer.Length);
        Write(Scratch.Of(buffer.AsSpan(index, count)));
    }

    public override void Write(string value)
    {
        CheckOpen();
        foreach (char c in value ?? "")
        {
            if (_count == _buffer.Length)
                Drain(true);
            _buffer[_count++] = c;
        }
        if (AutoFlush)
        {
            Drain(true);
            BaseStream.Flush();
        }
    }

    protected override void Dispose(bool disposing)
    {
        if (_isClosed)
            return;
        Flush();
        _isClosed = !_leavesOpen;
        if (_isClosed)
            BaseStream.Close();
    }
}
