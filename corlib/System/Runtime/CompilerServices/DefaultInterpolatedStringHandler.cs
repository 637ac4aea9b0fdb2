namespace System.Runtime.CompilerServices;

[InterpolatedStringHandler]
public ref partial struct DefaultInterpolatedStringHandler
{
    private readonly IFormatProvider _provider;
    private string _text;

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount) { }

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider) =>
        _provider = provider;

    public DefaultInterpolatedStringHandler(
        int literalLength,
        int formattedCount,
        IFormatProvider provider,
        Span<char> initialBuffer
    ) => _provider = provider;

    public ReadOnlySpan<char> Text => _text;

    public void AppendLiteral(string value) => _text = _text is null ? value : Scratch.Join(_text, value);

    private void AppendAligned(string text, int width) => AppendLiteral(Scratch.Align(text, width));

    public void Clear() => _text = null;

    public override string ToString() => Scratch.Keep(_text ?? "");

    public string ToStringAndClear()
    {
        string text = ToString();
        Clear();
        return text;
    }
}
