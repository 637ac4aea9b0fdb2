// Chains of async methods, some of which finish at once and some of which wait for a completion source.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

static class Program
{
    const int Rounds = 113;
    static readonly Queue<TaskCompletionSource<int>> Pending = new();

    static Task<int> Fetch(int key)
    {
        if (key % 4 != 0) return Task.FromResult(key * 3);
        var source = new TaskCompletionSource<int>();
        Pending.Enqueue(source);
        return source.Task;
    }

    static async Task<int> Price(int key) => await Fetch(key) + await Fetch(key + 1);

    static async Task<long> Basket(int first)
    {
        long sum = 0;
        for (int key = first; key < first + 10; key++) sum += await Price(key);
        return sum;
    }

    static void Main()
    {
        long total = 0;
        for (int round = 0; round < Rounds * 10; round++)
        {
            var baskets = new List<Task<long>>();
            for (int i = 0; i < 100; i++) baskets.Add(Basket(i + round));
            while (Pending.Count > 0) Pending.Dequeue().SetResult(round);
            foreach (long sum in Task.WhenAll(baskets).Result) total += sum;
        }
        Console.WriteLine(total);
    }
}
