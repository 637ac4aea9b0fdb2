namespace System.IO;

public class StreamReader : TextReader
{
    private PieceReader _text;
    private readonly bool _leavesOpen;
    private readonly bool _detects;
    private PieceDecoder _decoder;
    private bool _isClosed;

    public StreamReader(Stream stream)
        : this(stream, null) { }

    public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks)
        : this(stream, null, detectEncodingFromByteOrderMarks) { }

    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, -1, false) { }

    public StreamReader(Stream stream, Encoding encoding)
        : this(stream, encoding, true, -1, false) { }

    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, false) { }

    public StreamReader(
        Stream stream,
        Encoding encoding = null,
        bool detectEncodingFromByteOrderMarks = true,
        int bufferSize = -1,
        bool leaveOpen = false
    )
    {
        Check.NotNull(stream);
        BaseStream = stream.CanRead ? stream : throw new ArgumentException("Stream was not readable.");
        (CurrentEncoding, _detects, _leavesOpen, _text) = (
            encoding ?? Encoding.UTF8,
            detectEncodingFromByteOrderMarks,
            leaveOpen,
            new(NextPiece)
        );
    }

    public virtual Stream BaseStream { get; }
    public Encoding CurrentEncoding { get; private set; }
    public bool EndOfStream => Peek() < 0;

    private PieceReader Text =>
        _isClosed ? throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.") : _text;

    public void DiscardBufferedData() =>
        (_text, _decoder) = (
            new(NextPiece),
            BaseStream.CanSeek && BaseStream.Position == 0 ? null : new(CurrentEncoding)
        );

    public override int Peek() => Text.Peek();

    public override int Read() => Text.Read();

    protected override void Dispose(bool disposing)
    {
        _isClosed = true;
        if (!_leavesOpen)
            BaseStream.Close();
    }

    private string NextPiece()
    {
        Span<byte> piece = Scratch.Array<byte>(PieceSize);
        piece = piece[..BaseStream.Read(piece)];
        bool hasEnded = piece.IsEmpty;
        if (_decoder is null)
        {
            if (_detects)
                foreach (
                    Encoding marked in (Encoding[])
                        [Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode, Encoding.UTF32]
                )
                    if (piece.StartsWith(marked.GetPreamble()))
                        CurrentEncoding = marked;
            if (piece.StartsWith(CurrentEncoding.GetPreamble()))
                piece = piece[CurrentEncoding.GetPreamble().Length..];
            _decoder = new(CurrentEncoding);
        }
        string text = Scratch.Of(_decoder.Take(piece, flush: hasEnded));
        return hasEnded && text == "" ? null : text;
    }
}
