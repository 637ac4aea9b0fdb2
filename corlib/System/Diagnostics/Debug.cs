namespace System.Diagnostics;

/// <summary>No debugger is ever attached, so what is written goes nowhere until `Trace` has listeners.</summary>
public static partial class Debug
{
    private static DebugProvider s_provider;

    private static DebugProvider Provider => s_provider ??= new();

    public static bool AutoFlush
    {
        get => true;
        set { }
    }

    public static int IndentLevel
    {
        get;
        set => Provider.OnIndentLevelChanged(field = Math.Max(value, 0));
    }

    public static int IndentSize
    {
        get;
        set => Provider.OnIndentSizeChanged(field = Math.Max(value, 0));
    } = 4;

    /// <summary>The framework's `Trace` calls this.</summary>
    internal static DebugProvider SetProvider(DebugProvider provider) =>
        Threading.Interlocked.Exchange(ref s_provider, provider) ?? new();

    public static void Assert(bool condition) => Assert(condition, "");

    public static void Assert(bool condition, string message) => Assert(condition, message, "");

    public static void Assert(bool condition, string message, string detailMessage)
    {
        if (!condition)
            Fail(message, detailMessage);
    }

    public static void Assert(
        bool condition,
        [InterpolatedStringHandlerArgument(nameof(condition))] ref AssertInterpolatedStringHandler message
    ) => Assert(condition, message.Text);

    public static void Fail(string message) => Fail(message, "");

    public static void Fail(string message, string detailMessage) => Provider.Fail(message, detailMessage);

    public static void Indent() => IndentLevel++;

    public static void Unindent() => IndentLevel--;

    public static void Flush() { }

    public static void Close() { }

    public static void Print(string message) => WriteLine(message);

    public static void Print(string format, params object[] args) => WriteLine(format, args);

    public static void WriteLine(string format, params object[] args) => WriteLine(string.Format(format, args));
}

internal class DebugProvider
{
    public virtual void Fail(string message, string detailMessage) =>
        FailCore(null, message, detailMessage, "Assertion failed.");

    public static void FailCore(string stackTrace, string message, string detailMessage, string errorSource) =>
        Environment.FailFast($"{errorSource}\n{message}\n{detailMessage}".TrimEnd('\n'));

    public static void WriteCore(string message) { }

    public virtual void Write(string message) { }

    public virtual void WriteLine(string message) { }

    public virtual void OnIndentLevelChanged(int indentLevel) { }

    public virtual void OnIndentSizeChanged(int indentSize) { }
}

public static class Debugger
{
    public static bool IsAttached => false;

    public static void Break() { }

    public static bool IsLogging() => false;

    public static void Log(int level, string category, string message) { }

    public static void NotifyOfCrossThreadDependency() { }
}
