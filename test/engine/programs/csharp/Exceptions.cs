using System.Runtime.ExceptionServices;

static class Exceptions
{
    class Refusal(int code, Exception inner = null) : Exception($"refused {code}", inner)
    {
        public int Code => code;
    }

    class Resource(string name) : IDisposable
    {
        public void Dispose() => Say("dispose", name);
    }

    static bool Note(string what, bool result)
    {
        Say(what);
        return result;
    }

    static void Fail(int code)
    {
        try
        {
            throw new Refusal(code);
        }
        finally
        {
            Say("finally", code);
        }
    }

    static void Wrap<T>(T value, ref int[] rest)
    {
        try
        {
            Fail(9);
        }
        catch (Refusal e)
        {
            throw new Refusal(10, e);
        }
    }

    static int Leave()
    {
        for (int i = 0; ; i++)
            try
            {
                try
                {
                    if (i == 0)
                        continue;
                    return i;
                }
                finally
                {
                    Say("inner", i);
                }
            }
            finally
            {
                Say("outer", i);
            }
    }

    public static void Run()
    {
        try
        {
            try
            {
                Fail(1);
            }
            catch (Refusal e) when (Note("first filter", e.Code == 2))
            {
                Say("wrong");
            }
        }
        catch (Exception) when (Note("second filter", true))
        {
            Say("caught");
        }
        try
        {
            Fail(2);
        }
        catch when (((string)null).Length > 0)
        {
            Say("wrong");
        }
        catch (Refusal e)
        {
            Say(e.Code);
        }
        try
        {
            try
            {
                Fail(3);
            }
            finally
            {
                Fail(4);
            }
        }
        catch (Refusal e)
        {
            Say(e.Code);
        }
        try
        {
            using var a = new Resource("a");
            using var b = new Resource("b");
            try
            {
                Fail(5);
            }
            catch
            {
                throw;
            }
        }
        catch (Refusal e)
        {
            Say(e.Code);
        }
        Say(Leave());
        int[] none = null;
        try
        {
            Wrap("x", ref none);
        }
        catch (Exception e)
        {
            Say(e, e.GetBaseException().Message);
        }
        try
        {
            try
            {
                Fail(6);
            }
            catch (Exception e)
            {
                ExceptionDispatchInfo.Capture(e).Throw();
            }
        }
        catch (Refusal e)
        {
            e.Data["k"] = 1;
            Say(e.Code, e.Data["k"], e.Data.Count);
        }
        int zero = 0,
            least = int.MinValue;
        Show(() => 1 / zero);
        Show(() => least / (zero - 1));
        Show(() => checked(least - 1));
        Show(() => none.Length);
        Show(() => (new int[1])[1]);
        Show(() => new int[zero - 1]);
        Show(() => checked((byte)(double)least));
        Show(() => throw null);
        foreach (
            Exception e in (Exception[])
                [
                    new(),
                    new ArgumentException("m", "p"),
                    new ArgumentNullException("p"),
                    new ArgumentOutOfRangeException("p", 3, "m"),
                    new ObjectDisposedException("o"),
                    new NotImplementedException(),
                    new KeyNotFoundException(),
                    new ApplicationException(""),
                    new System.IO.IOException("a", new FormatException()),
                    new AggregateException(new Refusal(1), new AggregateException(new TimeoutException())),
                    new OperationCanceledException(),
                ]
        )
            Say(e, e.HResult, e.StackTrace);
        Try(() => ArgumentNullException.ThrowIfNull(none));
        Try(() => ArgumentOutOfRangeException.ThrowIfNegative(least));
        Try(() => ArgumentOutOfRangeException.ThrowIfGreaterThan(2.5, 1));
        Try(() => ArgumentException.ThrowIfNullOrWhiteSpace(" "));
        Try(() => ObjectDisposedException.ThrowIf(true, "s"));
    }
}

static class Unhandled
{
    public static void Run()
    {
        try
        {
            throw new InvalidOperationException("lost");
        }
        catch (FormatException)
        {
            Say("wrong");
        }
    }
}

static class Exiting
{
    public static void Run()
    {
        try
        {
            Say("leaving");
            Environment.Exit(3);
        }
        finally
        {
            Say("wrong");
        }
    }
}

static class Echo
{
    public static void Run()
    {
        Say((char)Console.Read(), Console.In.Peek());
        while (Console.ReadLine() is { } line)
            Console.WriteLine("{0,3}|{1}", line.Length, line);
        Console.Error.WriteLine("aside");
        Console.Write(1.5m);
        Console.Write('c');
        Console.Write(true);
        Console.WriteLine(ulong.MaxValue);
        Show(() => Console.ReadKey());
        Environment.ExitCode = 7;
    }
}
