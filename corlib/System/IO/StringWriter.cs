namespace System.IO;

public class StringWriter(StringBuilder sb, IFormatProvider formatProvider) : TextWriter(formatProvider)
{
    private readonly StringBuilder _builder = sb ?? throw new ArgumentNullException(nameof(sb));
    private bool _isClosed;

    public StringWriter()
        : this(new(), null) { }

    public StringWriter(StringBuilder sb)
        : this(sb, null) { }

    public StringWriter(IFormatProvider formatProvider)
        : this(new(), formatProvider) { }

    private StringBuilder Open =>
        _isClosed ? throw new ObjectDisposedException(null, "Cannot write to a closed TextWriter.") : _builder;

    public override Encoding Encoding => Encoding.Unicode;

    public virtual StringBuilder GetStringBuilder() => _builder;

    protected override void Dispose(bool disposing) => _isClosed = true;

    public override void Write(char value) => Open.Append(value);

    public override void Write(string value) => Open.Append(value);

    public override void Write(char[] buffer, int index, int count) => Open.Append(buffer, index, count);

    public override string ToString() => _builder.ToString();
}
