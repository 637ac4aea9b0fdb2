// Dictionaries, lists, sets and string building.
using System;
using System.Collections.Generic;
using System.Text;

static class Collections
{
    const int Rounds = 47;

    static void Main()
    {
        int checksum = 0;
        for (int round = 0; round < Rounds; round++)
        {
            var counts = new Dictionary<int, int>();
            var seen = new HashSet<long>();
            var order = new List<int>();
            for (int i = 0; i < 200000; i++)
            {
                int key = i * 7919 % 50021, count;
                counts[key] = counts.TryGetValue(key, out count) ? count + 1 : 1;
                if (seen.Add((long)key << round)) order.Add(key);
            }
            foreach (var pair in counts) checksum += pair.Key * pair.Value;

            var words = new Dictionary<string, int>();
            var text = new StringBuilder();
            foreach (int key in order)
            {
                text.Clear().Append("word").Append(key % 5000).Append('.');
                words[text.ToString()] = key;
            }
            checksum += words.Count + words["word17."];
        }
        Console.WriteLine(checksum);
    }
}
