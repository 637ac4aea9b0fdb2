using System.Threading;

static class LastWords
{
    public static void Run()
    {
        AppDomain.CurrentDomain.ProcessExit += (_, _) => Say("not after a crash");
        AppDomain.CurrentDomain.UnhandledException += (_, e) =>
            Say(((Exception)e.ExceptionObject).Message, e.IsTerminating);
        try
        {
            throw new FormatException("nobody catches this");
        }
        finally
        {
            Say("after the handler");
        }
    }
}

static class Farewell
{
    public static void Run()
    {
        AppDomain.CurrentDomain.ProcessExit += (_, _) =>
            Say("exiting with", Environment.ExitCode++);
        new Thread(() =>
        {
            Thread.Sleep(50);
            Say("after Main");
        }).Start();
        Environment.ExitCode = 3;
    }
}
