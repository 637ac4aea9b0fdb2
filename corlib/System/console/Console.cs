using System.IO;

namespace System;

/// <summary>The streams behave as redirected ones do in .NET.</summary>
public static partial class Console
{
    private static TextWriter s_out;
    private static TextWriter s_error;
    private static TextReader s_in;

    public static TextWriter Out => s_out ??= (TextWriter)Engine.Uncounted(typeof(HostOutput));
    public static TextWriter Error => s_error ??= Engine.Uncounted<HostError>();
    public static TextReader In => s_in ??= new PieceReader(Engine.Read);
    public static bool IsInputRedirected => true;
    public static bool IsOutputRedirected => true;
    public static bool IsErrorRedirected => true;

    // The host takes text, and encodes it itself.
    public static Encoding OutputEncoding
    {
        get => field ?? Encoding.Default;
        set => field = value ?? throw new ArgumentNullException(nameof(value));
    }

    public static Encoding InputEncoding
    {
        get => field ?? Encoding.Default;
        set => field = value ?? throw new ArgumentNullException(nameof(value));
    }

    public static void SetOut(TextWriter newOut) => s_out = newOut ?? throw new ArgumentNullException(nameof(newOut));

    public static void SetError(TextWriter newError) =>
        s_error = newError ?? throw new ArgumentNullException(nameof(newError));

    public static void SetIn(TextReader newIn) => s_in = newIn ?? throw new ArgumentNullException(nameof(newIn));

    public static int Read() => In.Read();

    public static string ReadLine() => In.ReadLine();

    public static void WriteLine() => Out.WriteLine();

    private sealed class HostError : HostOutput;

    private class HostOutput() : TextWriter(default(NoItem))
    {
        public override Encoding Encoding => OutputEncoding;

        public override void Write(char value) => Write(Scratch.Of(value));

        public override void Write(char[] buffer, int index, int count)
        {
            Check.NotNull(buffer);
            Check.Range(index, count, buffer.Length);
            Write(buffer.AsSpan(index, count));
        }

        public override void Write(ReadOnlySpan<char> buffer) => Write(Scratch.Of(buffer));

        public override void Write(string value)
        {
            if (value is not null)
                Engine.Write(this is HostError, value);
        }

        public override void WriteLine(string value) => Write(Scratch.Join(value ?? "", NewLine));
    }
}
