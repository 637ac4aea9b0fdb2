namespace System.Diagnostics;

/// <summary>No debugger is ever attached, so what is written for one goes nowhere.</summary>
public static partial class Debug
{
    public static void Assert(bool condition) => Assert(condition, null);

    public static void Assert(bool condition, string message)
    {
        if (!condition)
            Fail(message);
    }

    public static void Fail(string message) => Environment.FailFast($"Assertion failed.\n{message}");

    public static void Assert(bool condition, string message, string detailMessage)
    {
        if (!condition)
            Fail(message, detailMessage);
    }

    public static void Assert(
        bool condition,
        [InterpolatedStringHandlerArgument(nameof(condition))] ref AssertInterpolatedStringHandler message
    ) => Assert(condition, message.Text);

    public static void Fail(string message, string detailMessage) => Fail($"{message}\n{detailMessage}");

    public static void WriteLineIf(
        bool condition,
        [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message
    ) { }

    public static void WriteIf(
        bool condition,
        [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message
    ) { }

    public static void Indent() { }

    public static void Unindent() { }

    public static void Flush() { }

    public static void Print(string message) { }

    public static void Print(string format, params object[] args) { }

    public static void Write(object value) { }

    public static void WriteIf(bool condition, string message) { }

    public static void WriteLineIf(bool condition, string message) { }

    public static void WriteLine(string message, string category) { }

    public static void WriteLine(string format, params object[] args) { }

    public static void Write(string message) { }

    public static void WriteLine(string message) { }

    public static void WriteLine(object value) { }
}

public static class Debugger
{
    public static bool IsAttached => false;

    public static void Break() { }
}
