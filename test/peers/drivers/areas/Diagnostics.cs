using System.CodeDom.Compiler;
using System.Diagnostics;

static class Diagnostics
{
    struct Started
    {
        public int Value = 7;

        public Started() { }
    }

    static T Outer<T>(Func<T> get) => Inner(get, 1);

    static T Inner<T>(Func<T> get, int unused) => get();

    static Exception Caught(Action act)
    {
        try
        {
            act();
            return null;
        }
        catch (Exception e)
        {
            return e;
        }
    }

    static void Fail(string why) => throw new FormatException(why);

    static string Indented(Action<IndentedTextWriter> write, string tab = "  ") =>
        After(new StringWriter(), inner => write(new(inner, tab) { Indent = 1 }))
            .ToString()
            .Replace('\n', '/');

    public static void Run()
    {
        Show(() =>
            Outer(() => new StackTrace())
                .GetFrames()
                .Take(3)
                .Select(frame => frame.GetMethod().Name)
        );
        Show(() => Outer(() => new StackTrace(1)).ToString().Split('\n')[..2]);
        Show(() =>
            Outer(() =>
                Each(
                    new StackFrame(2).GetMethod().Name,
                    new StackFrame().GetFileName(),
                    new StackFrame(true).GetFileLineNumber()
                )
            )
        );
        Show(() =>
            Each(
                new StackFrame(1000).GetMethod(),
                new StackFrame(1000),
                new StackTrace(1000).FrameCount,
                new StackTrace().GetFrame(-1)
            )
        );
        Show(() => new StackTrace(-1));
        Show(() => Outer(() => Environment.StackTrace).Split('\n')[..3]);
        Show(() =>
            new StackTrace(Caught(() => Fail("why"))) is var trace
                ? Each(trace.FrameCount, trace.GetFrame(0).GetMethod(), trace)
                : null
        );
        Show(() =>
            Each(
                new StackTrace(new Exception()).FrameCount,
                new StackTrace(new Exception()),
                new StackTrace(new StackFrame())
            )
        );

        Show(() =>
            Indented(w =>
            {
                w.WriteLine("a");
                w.Indent += 2;
                w.Write(1.5);
                w.Write("b\nc");
                w.WriteLine('d');
                w.WriteLine();
                w.Indent -= 9;
                w.WriteLine("{0}", w.Indent);
            })
        );
        Show(() =>
            Indented(
                w =>
                {
                    w.WriteLineNoTabs("a");
                    w.WriteLine(true);
                    w.WriteLine((object)null);
                    w.WriteLine("ab".AsSpan());
                    w.WriteLineAsync("z").Wait();
                },
                "\t"
            )
        );
        Show(() =>
            Indented(w =>
            {
                w.NewLine = "|";
                w.WriteLine(2m);
                w.WriteLine(['x', 'y']);
                w.Write("");
            })
        );

        Show(() =>
            After(new Started[2, 2], array => array.Initialize())
                .Cast<Started>()
                .Select(each => each.Value)
        );
        Show(() =>
            Each(
                After(new[] { 1, 2 }, array => array.Initialize()),
                After(new string[1], array => array.Initialize())
            )
        );
    }
}
