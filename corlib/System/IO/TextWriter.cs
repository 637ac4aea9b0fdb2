namespace System.IO;

public abstract partial class TextWriter : MarshalByRefObject, IDisposable, IAsyncDisposable
{
    public static readonly TextWriter Null = new NullWriter();
    private readonly IFormatProvider _formatProvider;
    private string _newLine = "\n";

    /// <summary>For derived writers to read.</summary>
    protected char[] CoreNewLine;

    /// <summary>For this library's writers that start every program, and need no `CoreNewLine`.</summary>
    private protected TextWriter(NoItem _) { }

    protected TextWriter()
        : this(null) { }

    protected TextWriter(IFormatProvider formatProvider) =>
        (_formatProvider, CoreNewLine) = (formatProvider, Scratch.Copy<char>("\n"));

    public abstract Encoding Encoding { get; }
    public virtual IFormatProvider FormatProvider => _formatProvider ?? CultureInfo.CurrentCulture;

    public virtual string NewLine
    {
        get => _newLine;
        set => CoreNewLine = Scratch.Copy<char>(_newLine = value ?? "\n");
    }

    /// <summary>There is one thread.</summary>
    public static TextWriter Synchronized(TextWriter writer) =>
        writer ?? throw new ArgumentNullException(nameof(writer));

    public virtual void Close() => Dispose();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) { }

    public virtual async Threading.Tasks.ValueTask DisposeAsync() => Dispose();

    public virtual void Flush() { }

    public virtual void Write(char value) { }

    public virtual void Write(char[] buffer)
    {
        if (buffer is not null)
            Write(buffer, 0, buffer.Length);
    }

    public virtual void Write(char[] buffer, int index, int count)
    {
        Check.NotNull(buffer);
        Check.Range(index, count, buffer.Length);
        for (int i = 0; i < count; i++)
            Write(buffer[index + i]);
    }

    public virtual void Write(ReadOnlySpan<char> buffer)
    {
        char[] chars = Scratch.Array<char>(buffer.Length);
        buffer.CopyTo(chars);
        Write(chars, 0, chars.Length);
    }

    public virtual void Write(string value) => Write(value?.ToCharArray());

    public virtual void Write(object value)
    {
        if (value is not null)
            Write(value is IFormattable formattable ? formattable.ToString(null, _formatProvider) : value.ToString());
    }

    public virtual void Write(StringBuilder value)
    {
        if (value is not null)
            Write(value.Span);
    }

    public virtual void WriteLine() => Write(_newLine);

    public virtual void WriteLine(char value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(char[] buffer)
    {
        Write(buffer);
        WriteLine();
    }

    public virtual void WriteLine(char[] buffer, int index, int count)
    {
        Write(buffer, index, count);
        WriteLine();
    }

    public virtual void WriteLine(ReadOnlySpan<char> buffer)
    {
        Write(buffer);
        WriteLine();
    }

    public virtual void WriteLine(string value)
    {
        if (value is not null)
            Write(value);
        Write(_newLine);
    }

    public virtual void WriteLine(object value)
    {
        if (value is null)
            WriteLine();
        else
            WriteLine(
                value is IFormattable formattable ? formattable.ToString(null, _formatProvider) : value.ToString()
            );
    }

    public virtual void WriteLine(StringBuilder value)
    {
        Write(value);
        WriteLine();
    }

    private sealed class NullWriter() : TextWriter(default(NoItem))
    {
        public override Encoding Encoding => Encoding.Unicode;
    }
}
