// The work that is traced: loops over an array, struct operators, small objects and virtual calls, in equal rounds.
using System;

struct Pair
{
    public int X, Y;
    public Pair(int x, int y) { X = x; Y = y; }
    public static Pair operator +(Pair a, Pair b) => new Pair(a.X + b.X, a.Y + b.Y);
}

abstract class Node { public abstract int Sum(); }
class Leaf : Node { public int Value; public override int Sum() => Value; }
class Fork : Node { public Node Left, Right; public override int Sum() => Left.Sum() + Right.Sum(); }

static class Traced
{
    static int CountPrimes(int limit)
    {
        var composite = new bool[limit];
        int count = 0;
        for (int i = 2; i < limit; i++)
        {
            if (composite[i]) continue;
            count++;
            for (int j = 2 * i; j < limit; j += i) composite[j] = true;
        }
        return count;
    }

    static int Walk(int steps)
    {
        var at = new Pair(0, 0);
        for (int i = 0; i < steps; i++) at += new Pair(i & 3, i & 5);
        return at.X ^ at.Y;
    }

    static Node Build(int depth) =>
        depth == 0 ? new Leaf { Value = 3 } : (Node)new Fork { Left = Build(depth - 1), Right = Build(depth - 1) };

    static void Main(string[] args)
    {
        int checksum = 0, rounds = int.Parse(args[0]);
        for (int round = 0; round < rounds; round++) checksum += CountPrimes(1000) + Walk(600) + Build(9).Sum();
        Console.WriteLine(checksum);
    }
}
