namespace System.IO;

public class StringReader(string s) : TextReader
{
    private string _text = s ?? throw new ArgumentNullException(nameof(s));
    private int _at;

    protected override void Dispose(bool disposing) => _text = null;

    public override int Peek() =>
        _text is null ? throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.")
        : _at < _text.Length ? _text[_at]
        : -1;

    public override int Read() => Peek() < 0 ? -1 : _text[_at++];
}
