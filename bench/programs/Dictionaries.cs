// Hash tables keyed by strings, longs and structs, a sorted dictionary and a cache that drops its oldest entry.
using System;
using System.Collections.Generic;

readonly record struct Cell(int X, int Y);

static class Program
{
    const int Rounds = 73;

    static void Main()
    {
        var random = new Random(4);
        var words = new string[20000];
        for (int i = 0; i < words.Length; i++) words[i] = "word" + random.Next(random.Next(1, 5000));
        long total = 0;
        for (int round = 0; round < Rounds; round++)
        {
            var counts = new Dictionary<string, int>();
            foreach (string word in words) counts[word] = counts.TryGetValue(word, out int count) ? count + 1 : 1;
            var byCount = new SortedDictionary<int, List<string>>();
            foreach (var pair in counts)
            {
                if (!byCount.TryGetValue(pair.Value, out var list)) byCount[pair.Value] = list = new List<string>();
                list.Add(pair.Key);
            }
            var heat = new Dictionary<Cell, double>();
            var cache = new Dictionary<long, LinkedListNode<long>>();
            var order = new LinkedList<long>();
            for (int i = 0; i < 20000; i++)
            {
                var cell = new Cell(i * 7 % 61, i * 13 % 59);
                heat[cell] = heat.ContainsKey(cell) ? heat[cell] + 0.5 : 1;
                long key = random.Next(1500) * 1000003L * 1000003;
                if (cache.TryGetValue(key, out var node)) order.Remove(node);
                cache[key] = order.AddFirst(key);
                if (cache.Count <= 1000) continue;
                cache.Remove(order.Last.Value);
                order.RemoveLast();
                total++;
            }
            total += counts.Count + byCount.Count + heat.Count;
        }
        Console.WriteLine(total);
    }
}
