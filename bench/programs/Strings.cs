// Writes lines of comma-separated text, then splits, trims, parses, searches and edits them.
using System;
using System.Text;

static class Program
{
    const int Rounds = 404;
    static readonly string[] Names = { "alpha", "Bravo", "charlie", "Delta", "echo", "Foxtrot", "golf" };

    static string Reverse(string text)
    {
        char[] chars = text.ToCharArray();
        Array.Reverse(chars);
        return new string(chars);
    }

    static void Main()
    {
        long total = 0;
        for (int round = 0; round < Rounds; round++)
        {
            var builder = new StringBuilder();
            for (int i = 0; i < 2000; i++)
                builder.Append(i * 37 + round).Append(", ").Append(Names[i % Names.Length]).Append(',').Append($"item-{i}:{i % 13}").Append('\n');
            foreach (string line in builder.ToString().Split('\n'))
            {
                if (string.IsNullOrEmpty(line)) continue;
                string[] cells = line.Split(',');
                string name = cells[1].Trim().ToUpperInvariant();
                total += int.Parse(cells[0]) + int.Parse(cells[2].Substring(cells[2].IndexOf(':') + 1));
                if (name.StartsWith("D", StringComparison.Ordinal) || line.Contains("77")) total += Reverse(name)[0];
                total += string.Join("|", cells).Replace("item", "it").Length + (name + "/" + cells[0]).PadLeft(16).Length;
                foreach (char c in line)
                    if (char.IsDigit(c)) total++;
            }
        }
        Console.WriteLine(total);
    }
}
