namespace System;

public static class Environment
{
    private static Dictionary<string, string> s_variables;

    public static string NewLine => "\n";
    public static bool Is64BitProcess => true;
    public static bool Is64BitOperatingSystem => true;
    public static int ProcessId => 1;
    public static int ProcessorCount => 1;
    public static int CurrentManagedThreadId => Threading.Running.Id;
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => (long)Threading.Clock.Milliseconds;

    public static extern int ExitCode
    {
        [MethodImpl(InternalCall)]
        get;
        [MethodImpl(InternalCall)]
        set;
    }

    public static void Exit(int exitCode) => Ending.Exit(exitCode);

    public static void FailFast(string message) => Ending.Abort($"Process terminated.\n{message}");

    public static string StackTrace =>
        "   at System.Environment.get_StackTrace()\n" + new Diagnostics.StackTrace(true).ToString().TrimEnd('\n');

    /// <summary>The guest's environment has only what it has set itself.</summary>
    public static string GetEnvironmentVariable(string variable)
    {
        Check.NotNull(variable);
        return s_variables?.GetValueOrDefault(variable);
    }

    public static void SetEnvironmentVariable(string variable, string value)
    {
        ArgumentException.ThrowIfNullOrEmpty(variable);
        if (value is null)
            s_variables?.Remove(variable);
        else
            (s_variables ??= [])[variable] = value;
    }

    /// <summary>The program's name, and the arguments of its entry point.</summary>
    [MethodImpl(InternalCall)]
    public static extern string[] GetCommandLineArgs();

    public static IDictionary GetEnvironmentVariables() => new Hashtable(s_variables ?? []);

    public static Version Version => new(10, 0, 0);
    public static OperatingSystem OSVersion => new();
    public static bool UserInteractive => true;

    public static void FailFast(string message, Exception exception) =>
        FailFast(exception is null ? message : $"{message}\n{exception}");

    public static bool HasShutdownStarted => false;
}
