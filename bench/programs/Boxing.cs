// Boxes, type tests and casts, as in a dynamically typed interpreter.
using System;

interface IWeighted { int Weight { get; } }
struct Pair : IWeighted { public int First, Second; public int Weight => First + Second; }
class Symbol : IWeighted { public int Weight => 3; }

static class Boxing
{
    const int Rounds = 26;

    static object Add(object a, object b)
    {
        if (a is int && b is int) return ((int)a + (int)b) & 0xffff;
        if (a is double) return (double)a * 0.5 + Weigh(b);
        if (a is long) return (long)a + Weigh(b);
        return a is Pair ? new Pair { First = ((Pair)a).Second, Second = Weigh(b) & 255 } : a;
    }

    static int Weigh(object value)
    {
        var weighted = value as IWeighted;
        if (weighted != null) return weighted.Weight;
        return value as int? ?? (value is string ? ((string)value).Length : 1);
    }

    static void Main()
    {
        object[] kinds = { 1, 2.5, 3, 4L, new Pair(), 5, "text", new Symbol(), 6 };
        var values = new object[1000];
        for (int i = 0; i < values.Length; i++) values[i] = kinds[i % kinds.Length];
        int checksum = 0;
        for (int round = 0; round < Rounds * 500; round++)
            for (int i = 0; i < values.Length; i++)
            {
                values[i] = Add(values[i], values[(i + round) % values.Length]);
                checksum += Weigh(values[i]);
            }
        Console.WriteLine(checksum);
    }
}
