namespace System;

public static class Environment
{
    public static string NewLine => "\n";
    public static bool Is64BitProcess => true;
    public static bool Is64BitOperatingSystem => true;
    public static int ProcessorCount => 1;
    public static int CurrentManagedThreadId => 1;
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => (long)Threading.Clock.Milliseconds;

    public static extern int ExitCode
    {
        [MethodImpl(InternalCall)]
        get;
        [MethodImpl(InternalCall)]
        set;
    }

    [MethodImpl(InternalCall)]
    public static extern void Exit(int exitCode);

    public static void FailFast(string message)
    {
        Engine.Write(toError: true, $"Process terminated.\n{message}\n");
        Exit(134);
    }

    /// <summary>The guest's environment is empty.</summary>
    public static string GetEnvironmentVariable(string variable)
    {
        Check.NotNull(variable);
        return null;
    }

    public static Version Version => new(10, 0, 0);
    public static OperatingSystem OSVersion => new();
    public static bool UserInteractive => true;

    public static void FailFast(string message, Exception exception) =>
        FailFast(exception is null ? message : $"{message}\n{exception}");

    public static bool HasShutdownStarted => false;
}
