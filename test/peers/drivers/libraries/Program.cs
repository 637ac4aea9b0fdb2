global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Globalization;
global using System.IO;
global using System.Linq;
global using System.Runtime.CompilerServices;
global using System.Text;
global using System.Threading;
global using System.Threading.Tasks;
global using static Program;

/// <summary>Calls `Run` of each class that is named.</summary>
static class Program
{
    static void Main(string[] args)
    {
        foreach (string name in args)
            Type.GetType(name, throwOnError: true).GetMethod("Run").Invoke(null, null);
    }

    /// <summary>Prints an expression's value, or what it throws.</summary>
    public static void Show(Func<object> get, [CallerLineNumber] int line = 0)
    {
        string text;
        try
        {
            text = Text(get());
        }
        catch (Exception e)
        {
            text = $"{e.GetType().FullName}: {e.Message}";
        }
        Console.WriteLine($"{line}: {text}");
    }

    public static object[] Each(params object[] values) => values;

    public static T After<T>(T value, Action<T> change)
    {
        change(value);
        return value;
    }

    /// <summary>Words that repeat, so that they compress.</summary>
    public static byte[] Sample(int length)
    {
        var random = new Random(length);
        string[] words = "the quick brown fox jumps over lazy dogs and cats\n".Split(' ');
        var text = new StringBuilder();
        while (text.Length < length)
            text.Append(words[random.Next(words.Length)]).Append(random.Next(8) == 0 ? random.Next() : " ");
        return Encoding.ASCII.GetBytes(text.ToString(0, length));
    }

    static string Text(object value) =>
        value switch
        {
            byte[] bytes => Convert.ToHexString(bytes),
            IEnumerable items and not string => $"[{string.Join('|', items.Cast<object>().Select(Text))}]",
            _ => value?.ToString() ?? "null",
        };
}
