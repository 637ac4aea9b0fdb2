namespace System.IO;

public abstract partial class TextReader : MarshalByRefObject, IDisposable
{
    public static readonly TextReader Null = Engine.Uncounted<NullReader>();

    private protected const int PieceSize = 4096;

    private sealed class NullReader : TextReader;

    /// <summary>There is one thread.</summary>
    public static TextReader Synchronized(TextReader reader) =>
        reader ?? throw new ArgumentNullException(nameof(reader));

    public virtual void Close() => Dispose();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) { }

    public virtual int Peek() => -1;

    public virtual int Read() => -1;

    public virtual int Read(char[] buffer, int index, int count)
    {
        Check.NotNull(buffer);
        Check.Range(index, count, buffer.Length);
        int total = 0;
        while (total < count && Read() is >= 0 and var next)
            buffer[index + total++] = (char)next;
        return total;
    }

    public virtual int Read(Span<char> buffer)
    {
        char[] chars = Scratch.Array<char>(buffer.Length);
        int count = Read(chars, 0, chars.Length);
        chars.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual int ReadBlock(char[] buffer, int index, int count)
    {
        int total = 0;
        while (total < count && Read(buffer, index + total, count - total) is > 0 and var more)
            total += more;
        return total;
    }

    public virtual int ReadBlock(Span<char> buffer)
    {
        int total = 0;
        while (total < buffer.Length && Read(buffer[total..]) is > 0 and var more)
            total += more;
        return total;
    }

    public virtual string ReadToEnd()
    {
        string text = "";
        char[] chars = Scratch.Array<char>(PieceSize);
        while (Read(chars, 0, chars.Length) is > 0 and var count)
            text = Scratch.Join(text, Scratch.Of(chars.AsSpan(0, count)));
        return Scratch.Keep(text);
    }

    public virtual string ReadLine()
    {
        string line = "";
        int next;
        while ((next = Read()) is not (-1 or '\n' or '\r'))
            line = Scratch.Join(line, Scratch.Of((char)next));
        if (next == '\r' && Peek() == '\n')
            Read();
        return next < 0 && line.Length == 0 ? null : Scratch.Keep(line);
    }
}

/// <summary>A reader whose text comes in pieces.</summary>
internal sealed class PieceReader(Func<string> nextPiece) : TextReader
{
    private string _piece = "";
    private int _at;

    public override int Peek()
    {
        while (_piece is not null && _at == _piece.Length)
            (_piece, _at) = (nextPiece(), 0);
        return _piece is null ? -1 : _piece[_at];
    }

    public override int Read()
    {
        int next = Peek();
        if (next >= 0)
            _at++;
        return next;
    }
}
