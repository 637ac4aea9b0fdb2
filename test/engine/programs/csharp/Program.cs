global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Globalization;
global using System.Linq;
global using System.Numerics;
global using System.Runtime.CompilerServices;
global using System.Runtime.InteropServices;
global using System.Text;
global using static Program;

/// <summary>Runs the program that is named, or lists them all.</summary>
static class Program
{
    static readonly (string Name, Action Run)[] All =
    [
        (nameof(Values), Values.Run),
        (nameof(Dispatch), Dispatch.Run),
        (nameof(Exceptions), Exceptions.Run),
        (nameof(Unhandled), Unhandled.Run),
        (nameof(Exiting), Exiting.Run),
        (nameof(LastWords), LastWords.Run),
        (nameof(Farewell), Farewell.Run),
        (nameof(Echo), Echo.Run),
        (nameof(Pointers), Pointers.Run),
        (nameof(Strings), Strings.Run),
        (nameof(Numbers), Numbers.Run),
        (nameof(Enums), Enums.Run),
        (nameof(Arrays), Arrays.Run),
        (nameof(Collections), Collections.Run),
        (nameof(Allocations), Allocations.Run),
        (nameof(ExactAllocations), ExactAllocations.Run),
        (nameof(Queries), Queries.Run),
        (nameof(Times), Times.Run),
        (nameof(Tasks), Tasks.Run),
        (nameof(Streams), Streams.Run),
        (nameof(Reflection), Reflection.Run),
    ];

    static void Main(string[] args)
    {
        foreach (var (name, run) in All)
            if (args.Length == 0)
                Console.WriteLine(name);
            else if (name == args[0])
                run();
    }

    /// <summary>Prints an expression with its value, or with what it throws.</summary>
    public static void Show(Func<object> get, [CallerLineNumber] int line = 0)
    {
        string text;
        try
        {
            text = Text(get());
        }
        catch (Exception e)
        {
            text = $"{e.GetType().Name} {e.HResult:X} {e.Message.ReplaceLineEndings(" / ")}";
        }
        Console.WriteLine($"{line}: {text}");
    }

    public static void Try(Action run, [CallerLineNumber] int line = 0) =>
        Show(
            () =>
            {
                run();
                return "done";
            },
            line
        );

    public static void Say(params object[] values) =>
        Console.WriteLine(string.Join(" ", Array.ConvertAll(values, Text)));

    public static object[] Each(params object[] values) => values;

    static string Text(object value)
    {
        if (value is string or not IEnumerable)
            return value?.ToString() ?? "null";
        var items = new List<string>();
        foreach (object item in (IEnumerable)value)
            items.Add(Text(item));
        return "[" + string.Join("|", items) + "]";
    }
}
