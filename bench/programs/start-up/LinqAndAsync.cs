// Start-up: a small program with LINQ and async.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

static class Program
{
    static async Task<int> Score(string word)
    {
        await Task.Yield();
        return word.Length;
    }

    static async Task Main()
    {
        var words = new List<string> { "apple", "avocado", "banana", "blueberry", "cherry" };
        int[] scores = await Task.WhenAll(words.Select(Score));
        foreach (var group in words.Where(word => word.Length > 5).GroupBy(word => word[0]).OrderBy(group => group.Key))
            Console.WriteLine($"{group.Key}: {string.Join(", ", group)}");
        Console.WriteLine($"total {scores.Sum()}");
    }
}
