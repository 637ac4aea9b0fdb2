namespace System.Diagnostics;

/// <summary>No debugger is ever attached, so what is written for one goes nowhere.</summary>
public static class Debug
{
    public static void Assert(bool condition) => Assert(condition, null);

    public static void Assert(bool condition, string message)
    {
        if (!condition)
            Fail(message);
    }

    public static void Fail(string message) => Environment.FailFast($"Assertion failed.\n{message}");

    public static void Write(string message) { }

    public static void WriteLine(string message) { }

    public static void WriteLine(object value) { }
}

public static class Debugger
{
    public static bool IsAttached => false;

    public static void Break() { }
}
