namespace System.Text;

public ref struct SpanLineEnumerator : IEnumerator<ReadOnlySpan<char>>
{
    private ReadOnlySpan<char> _rest;
    private bool _hasMore;

    internal SpanLineEnumerator(ReadOnlySpan<char> text)
    {
        _rest = text;
        _hasMore = true;
    }

    public ReadOnlySpan<char> Current { get; private set; }
    object IEnumerator.Current => throw new NotSupportedException();

    void IEnumerator.Reset() => throw new NotSupportedException();

    void IDisposable.Dispose() { }

    public SpanLineEnumerator GetEnumerator() => this;

    public bool MoveNext()
    {
        if (!_hasMore)
            return false;
        int end = _rest.IndexOfAny("\n\r\f\u0085\u2028\u2029");
        _hasMore = end >= 0;
        Current = _hasMore ? _rest[..end] : _rest;
        if (_hasMore)
            _rest = _rest[(end + (_rest[end..].StartsWith("\r\n") ? 2 : 1))..];
        return true;
    }
}

public ref struct SpanRuneEnumerator : IEnumerator<Rune>
{
    private ReadOnlySpan<char> _rest;

    internal SpanRuneEnumerator(ReadOnlySpan<char> text) => _rest = text;

    public Rune Current { get; private set; }
    object IEnumerator.Current => Current;

    void IEnumerator.Reset() => throw new NotSupportedException();

    void IDisposable.Dispose() { }

    public SpanRuneEnumerator GetEnumerator() => this;

    public bool MoveNext()
    {
        Rune.DecodeFromUtf16(_rest, out Rune rune, out int length);
        Current = rune;
        _rest = _rest[length..];
        return length > 0;
    }
}
