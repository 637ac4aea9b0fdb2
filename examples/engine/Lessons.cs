using System;
using System.Runtime.InteropServices;

namespace Lessons;

public struct Point
{
    public int X, Y;
}

public class Counter(string name)
{
    public int Count { get; private set; }

    public void Add(int amount) => Count = checked(Count + amount);

    public override string ToString() => $"{name}: {Count}";
}

public static class Program
{
    public static void Main(string[] args)
    {
        Console.WriteLine($"Hello, {(args.Length > 0 ? args[0] : "world")}!");
        var counter = new Counter("sum");
        counter.Add(Boxing(Gcd(12, 18)));
        Console.WriteLine(counter);
    }

    public static int Gcd(int a, int b) => b == 0 ? a : Gcd(b, a % b);

    public static int Boxing(int x)
    {
        var point = new Point { X = x };
        object boxed = point;
        point.X = 0;
        return ((Point)boxed).X;
    }

    public static int Roll() => 1 + rand() % 6;

    [DllImport("libc")]
    static extern int rand();
}
