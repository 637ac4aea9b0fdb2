using System.Diagnostics;
using System.Reflection;
using System.Runtime.InteropServices;

/// <summary>The console, tracing, unmanaged memory, and readers and writers of a program's own.</summary>
static class Surroundings
{
    record struct Header(int Size, short Kind, short Flags);

    class Settings
    {
        public volatile int Flag;
        public int Limit { get; init; }
    }

    class Blocks(string text) : TextReader
    {
        int _at;

        public override int Read(char[] buffer, int index, int count)
        {
            count = Math.Min(Math.Min(count, 2), text.Length - _at);
            text.CopyTo(_at, buffer, index, count);
            _at += count;
            return count;
        }
    }

    class Lines : StringWriter
    {
        public string Ending => new(CoreNewLine);
    }

    static int Sum(int a, long b)
    {
        long total = a;
        for (int i = 0; i < 2; i++)
            total += b;
        return (int)total;
    }

    static object Did(Action act) => After("done", _ => act());

    static string PastAnAbsentType()
    {
        try
        {
            throw new PathTooLongException();
        }
        catch (ReflectionTypeLoadException)
        {
            return "wrong";
        }
        catch (Exception e) when (e is not ThreadAbortException)
        {
            return $"{e.Message} {e.HResult}";
        }
    }

    public static void Run()
    {
        Show(PastAnAbsentType);
        Show(() => Console.KeyAvailable);
        Show(() => Did(() => Console.SetCursorPosition(-1, 0)));
        Show(() => Did(() => Console.WindowWidth = 3));
        Show(() =>
            new ConsoleKeyInfo('a', ConsoleKey.A, true, false, true) is var key
                ? Each(key.Key, key.KeyChar, key.Modifiers)
                : null
        );
        Show(() => Environment.GetCommandLineArgs()[1..]);
        Show(() => After(new StringWriter(), text =>
            {
                Trace.Listeners.Add(new TextWriterTraceListener(text));
                Trace.Indent();
                Trace.WriteLine("message", "category");
                Trace.Listeners.Clear();
            }));

        nint memory = Marshal.AllocHGlobal(Marshal.SizeOf(typeof(Header)));
        Marshal.StructureToPtr(new Header(1, 2, 3), memory, false);
        Marshal.WriteInt16(memory, 6, 9);
        Show(() =>
            Each(
                Marshal.ReadInt64(memory),
                Marshal.PtrToStructure<Header>(memory),
                Marshal.PtrToStructure(memory, typeof(Header)),
                After(new short[2], parts => Marshal.Copy(memory + 4, parts, 0, 2))
            )
        );
        Show(() => Marshal.PtrToStringAnsi(Marshal.StringToHGlobalAnsi("né")));

        MethodBody body = typeof(Surroundings)
            .GetMethod("Sum", BindingFlags.NonPublic | BindingFlags.Static)
            .GetMethodBody();
        Show(() =>
            Each(body.GetILAsByteArray(), body.MaxStackSize, body.InitLocals, body.LocalVariables)
        );
        Show(() =>
            Each(
                typeof(IDisposable).GetMethod("Dispose").GetMethodBody(),
                typeof(Action).GetMethod("Invoke").MethodImplementationFlags
            )
        );
        Show(() =>
            Each(
                typeof(Settings).GetField("Flag").GetRequiredCustomModifiers(),
                typeof(Settings)
                    .GetProperty("Limit")
                    .SetMethod.ReturnParameter.GetRequiredCustomModifiers(),
                typeof(Settings).GetField("Flag").GetOptionalCustomModifiers()
            )
        );

        Show(() =>
            Each(
                new Blocks("abcde").ReadToEnd(),
                new Blocks("abcde").Read(new char[4].AsSpan()),
                new Lines().Ending,
                new Lines { NewLine = "|" }.Ending
            )
        );
        Show(() =>
            new StreamReader(
                new MemoryStream([.. Encoding.UTF32.GetPreamble(), .. Encoding.UTF32.GetBytes("é")])
            ).ReadToEnd()
        );
        Show(() => After(new List<int> { 1, 2, 3, 4 }, list => list.AddRange(list.AsReadOnly())));
        Show(() =>
            Each(
                new Stack<char>("abc").Capacity,
                new Queue<int>([1, 2, 3]).Capacity,
                System.Security.SecurityElement.Escape("<a b='&'>")
            )
        );
    }
}
