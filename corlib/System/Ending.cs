namespace System;

/// <summary>What happens when a program ends. The engine is told of it only once there is something to do.</summary>
internal static class Ending
{
    private const int Aborted = 134;

    public static UnhandledExceptionEventHandler Unhandled;
    public static EventHandler Exiting;

    /// <summary>Waits for the foreground threads.</summary>
    public static Action Joining;

    public static void Watch<T>(ref T handlers, T handler)
        where T : Delegate
    {
        handlers = (T)Delegate.Combine(handlers, handler);
        Engine.AtEnd(AfterMain);
    }

    private static void AfterMain(Exception failure)
    {
        if (failure is not null)
            Report(failure);
        else
        {
            Threading.Interlocked.Exchange(ref Joining, null)?.Invoke();
            Announce();
        }
        // The host may run the entry point again.
        (Unhandled, Exiting) = (null, null);
    }

    /// <summary>Only once, since a handler may exit in its turn.</summary>
    private static void Announce() =>
        Threading.Interlocked.Exchange(ref Exiting, null)?.Invoke(AppDomain.CurrentDomain, EventArgs.Empty);

    /// <summary>True, so that it can be a filter: it comes before `finally` blocks run.</summary>
    public static bool Report(Exception failure)
    {
        try
        {
            Unhandled?.Invoke(AppDomain.CurrentDomain, ArgumentsOf(failure));
        }
        catch (Exception)
        {
            // The first exception is the one that ends the program.
        }
        return true;
    }

    /// <summary>The runtime's doing, which no instruction of the program should be charged for.</summary>
    [Uncounted, MethodImpl(NoInlining)]
    private static UnhandledExceptionEventArgs ArgumentsOf(Exception failure) => new(failure, isTerminating: true);

    public static void Exit(int status)
    {
        Environment.ExitCode = status;
        if (Exiting is not null)
            Announce();
        Engine.Exit(Environment.ExitCode);
    }

    public static void Abort(string message)
    {
        Engine.Write(toError: true, message + "\n");
        Engine.Exit(Aborted);
    }
}
