// Iterators, closures, events and recursion.
using System;
using System.Collections.Generic;

sealed class Counter
{
    public event Action<int> Ticked;
    public void Tick(int value) => Ticked?.Invoke(value);
}

static class Program
{
    const int Rounds = 108;

    static IEnumerable<int> Naturals(int count)
    {
        for (int i = 0; i < count; i++) yield return i;
    }

    static IEnumerable<TResult> Map<T, TResult>(IEnumerable<T> items, Func<T, TResult> map)
    {
        foreach (T item in items) yield return map(item);
    }

    static Func<int, int> Compose(Func<int, int> f, Func<int, int> g) => x => g(f(x));

    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);

    static int Queens(int size)
    {
        var columns = new int[size];
        int found = 0;
        Place(0);
        return found;

        void Place(int row)
        {
            if (row == size) { found++; return; }
            for (int column = 0; column < size; column++)
            {
                int other = 0;
                while (other < row && columns[other] != column && Math.Abs(columns[other] - column) != row - other) other++;
                columns[row] = column;
                if (other == row) Place(row + 1);
            }
        }
    }

    static void Main()
    {
        long total = 0;
        var counter = new Counter();
        counter.Ticked += value => total += value;
        counter.Ticked += value => total ^= 1;
        for (int round = 0; round < Rounds; round++)
        {
            foreach (int i in Map(Map(Naturals(30000), i => i + round), i => i % 1000))
                counter.Tick(Compose(x => x + i, x => x * 3)(round));
            total += Fibonacci(24) + Queens(8);
        }
        Console.WriteLine(total);
    }
}
