namespace System.IO;

public class MemoryStream : Stream
{
    private readonly int _origin;
    private readonly bool _isFixed;
    private readonly bool _isHidden;
    private readonly bool _isReadOnly;
    private byte[] _buffer;
    private int _capacity;
    private int _length;
    private int _position;
    private bool _isClosed;

    public MemoryStream()
        : this(0) { }

    public MemoryStream(int capacity)
    {
        Check.NotBelowZero(capacity);
        _buffer = new byte[_capacity = capacity];
    }

    public MemoryStream(byte[] buffer)
        : this(buffer, true) { }

    public MemoryStream(byte[] buffer, bool writable)
        : this(buffer, 0, buffer?.Length ?? 0, writable) { }

    public MemoryStream(byte[] buffer, int index, int count)
        : this(buffer, index, count, true) { }

    public MemoryStream(byte[] buffer, int index, int count, bool writable)
        : this(buffer, index, count, writable, false) { }

    public MemoryStream(byte[] buffer, int index, int count, bool writable, bool publiclyVisible)
    {
        _isHidden = !publiclyVisible;
        Check.NotNull(buffer);
        Check.Range(index, count, buffer.Length);
        (_buffer, _origin, _length, _capacity, _isFixed, _isReadOnly) = (buffer, index, count, count, true, !writable);
    }

    private MemoryStream Open =>
        _isClosed ? throw new ObjectDisposedException(null, "Cannot access a closed Stream.") : this;

    private Span<byte> Content => new(_buffer, _origin, _length);
    public override bool CanRead => !_isClosed;
    public override bool CanSeek => !_isClosed;
    public override bool CanWrite => !_isClosed && !_isReadOnly;
    public override long Length => Open._length;
    public virtual int Capacity
    {
        get => Open._capacity;
        set
        {
            if (value < Length)
                throw Errors.SmallCapacity(nameof(value));
            if (value != _capacity)
                Reallocate(value);
        }
    }

    private void Reallocate(int capacity) =>
        Array.Resize(
            ref _buffer,
            _capacity = _isFixed ? throw new NotSupportedException("Memory stream is not expandable.") : capacity
        );

    public override long Position
    {
        get => Open._position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Open._position = Narrow(value, nameof(value));
        }
    }

    private static int Narrow(long value, string name) =>
        (ulong)value <= int.MaxValue
            ? (int)value
            : throw new ArgumentOutOfRangeException(
                name,
                "Stream length must be non-negative and less than 2^31 - 1 - origin."
            );

    public override void Flush() { }

    protected override void Dispose(bool disposing) => _isClosed = true;

    public virtual byte[] ToArray() => Content.ToArray();

    public virtual byte[] GetBuffer() =>
        _isHidden
            ? throw new UnauthorizedAccessException("MemoryStream's internal buffer cannot be accessed.")
            : _buffer;

    public virtual bool TryGetBuffer(out ArraySegment<byte> buffer) =>
        _isHidden ? Result.None(out buffer) : Result.Some(new(_buffer, _origin, _length), out buffer);

    public virtual void WriteTo(Stream stream)
    {
        Check.NotNull(stream);
        stream.Write(Open._buffer, _origin, _length);
    }

    public override long Seek(long offset, SeekOrigin loc)
    {
        offset += loc switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => _position,
            SeekOrigin.End => _length,
            _ => throw new ArgumentException("Invalid seek origin."),
        };
        return Open._position =
            offset >= 0
                ? Narrow(offset, nameof(offset))
                : throw new IOException("An attempt was made to move the position before the beginning of the stream.");
    }

    public override void SetLength(long value)
    {
        Resize(Narrow(value, nameof(value)));
        _position = Math.Min(_position, _length);
    }

    private void Resize(int length)
    {
        if (Open._isReadOnly)
            throw Cannot("writing");
        if (length > _capacity)
            Reallocate(Math.Max(Math.Max(length, 256), 2 * _capacity));
        if (length > _length)
            _buffer.AsSpan(_origin + _length, length - _length).Clear();
        _length = length;
    }

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        count = Math.Min(count, Open._length - _position);
        if (count <= 0)
            return 0;
        Content.Slice(_position, count).CopyTo(buffer.AsSpan(offset));
        _position += count;
        return count;
    }

    public override int ReadByte() => Open._position < _length ? Content[_position++] : -1;

    private Span<byte> Advance(int count)
    {
        Resize(Math.Max(_length, checked(_position + count)));
        _position += count;
        return Content[(_position - count)..];
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        buffer.AsSpan(offset, count).CopyTo(Advance(count));
    }

    public override void WriteByte(byte value) => Advance(1)[0] = value;
}
