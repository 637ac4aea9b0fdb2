// Validation in which one input in fifty throws, through finally blocks and a filter.
using System;

sealed class InvalidReading : Exception
{
    public InvalidReading(int value) : base("bad reading") => Value = value;
    public int Value { get; }
}

sealed class Scope : IDisposable
{
    public static int Closed;
    public void Dispose() => Closed++;
}

static class Program
{
    const int Rounds = 626;

    static int Check(int value, int depth)
    {
        using var scope = new Scope();
        if (depth > 0) return Check(value, depth - 1) + 1;
        if (value % 100 == 0) throw new InvalidReading(value);
        if (value % 100 == 1) throw new ArgumentException("odd reading");
        return value & 15;
    }

    static void Main()
    {
        long total = 0;
        for (int i = 0; i < Rounds * 10000; i++)
        {
            try { total += Check(i, i % 3); }
            catch (InvalidReading error) when (error.Value >= 0) { total += error.Value & 255; }
            catch (ArgumentException error) { total += error.Message.Length; }
        }
        Console.WriteLine(total + " " + Scope.Closed);
    }
}
