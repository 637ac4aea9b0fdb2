namespace System.Threading;

/// <summary>The host's clock, plus the time that the program has slept: waiting takes no real time.</summary>
internal static class Clock
{
    private static double s_slept;

    /// <summary>Since 1970.</summary>
    public static double Milliseconds => Engine.Now() + s_slept;

    public static void Skip(double milliseconds) => s_slept += milliseconds;
}
