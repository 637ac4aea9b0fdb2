using System.IO;
using System.Threading.Tasks;

namespace System.CodeDom.Compiler;

/// <summary>Only `WriteLine` begins a new line: a line break inside a string is not followed by indentation.</summary>
public class IndentedTextWriter(TextWriter writer, string tabString) : TextWriter(CultureInfo.InvariantCulture)
{
    public const string DefaultTabString = "    ";

    private bool _isAtLineStart = true;

    public IndentedTextWriter(TextWriter writer)
        : this(writer, DefaultTabString) { }

    public TextWriter InnerWriter { get; } = writer ?? throw new ArgumentNullException(nameof(writer));
    public override Encoding Encoding => InnerWriter.Encoding;

    public int Indent
    {
        get;
        set => field = Math.Max(value, 0);
    }

    public override string NewLine
    {
        get => InnerWriter.NewLine;
        set => InnerWriter.NewLine = value;
    }

    public override void Close() => InnerWriter.Close();

    public override void Flush() => InnerWriter.Flush();

    public override ValueTask DisposeAsync() => InnerWriter.DisposeAsync();

    protected virtual void OutputTabs()
    {
        for (int i = 0; _isAtLineStart && i < Indent; i++)
            InnerWriter.Write(tabString);
        _isAtLineStart = false;
    }

    public override void Write(char value)
    {
        OutputTabs();
        InnerWriter.Write(value);
    }

    public override void Write(string s)
    {
        OutputTabs();
        InnerWriter.Write(s);
    }

    public override void WriteLine()
    {
        OutputTabs();
        InnerWriter.WriteLine();
        _isAtLineStart = true;
    }

    public override void WriteLine(string s)
    {
        Write(s);
        WriteLine();
    }

    public void WriteLineNoTabs(string s) => InnerWriter.WriteLine(s);
}
