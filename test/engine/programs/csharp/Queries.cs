static class Queries
{
    record Sale(string Shop, string Item, int Count, decimal Price);

    static IEnumerable<int> Noisy(int count)
    {
        try
        {
            for (int i = 0; i < count; i++)
            {
                Console.Write($"<{i}>");
                yield return i;
            }
        }
        finally
        {
            Console.Write("<end>");
        }
    }

    static int Echo(int value)
    {
        Console.Write($"[{value}]");
        return value;
    }

    public static void Run()
    {
        Sale[] sales =
        [
            new("north", "tea", 3, 1.50m),
            new("south", "jam", 1, 4m),
            new("north", "jam", 2, 3.75m),
            new(null, "tea", 3, 1.25m),
        ];
        Say(Noisy(3).Select(Echo).ElementAt(1), Noisy(3).Where(x => x > 0).Select(Echo).First());
        int[] n = [3, 1, 4, 1, 5, 9, 2, 6],
            none = [];
        Say(
            from s in sales
            group s by s.Shop into g
            let total = g.Sum(x => x.Count * x.Price)
            orderby total descending
            select new
            {
                g.Key,
                total,
                Items = g.Count(),
            }
        );
        Say(
            from a in sales
            join b in sales on a.Shop equals b.Shop
            where a != b
            select a.Item + b.Item,
            from i in n.Take(3)
            join s in sales on i equals s.Count into found
            select found.Count(),
            from i in n[..2]
            from c in "ab"
            select $"{i}{c}"
        );
        Say(
            sales.OrderBy(s => s.Item).ThenByDescending(s => s.Count).Select(s => s.Price),
            sales.OrderByDescending(s => s.Count).Select((s, i) => i + s.Shop),
            sales.MaxBy(s => s.Count).Shop,
            sales.Min(s => s.Shop),
            sales.Average(s => s.Price),
            sales.DistinctBy(s => s.Item).Count(),
            sales.ToLookup(s => s.Item, s => s.Count)["tea"],
            sales.CountBy(s => s.Item),
            sales.Take(2).ToDictionary(s => s.Shop, s => s.Price)
        );
        Say(
            n.Sum(),
            n.Average(),
            n.Min(),
            n.Max(x => -x / 2.0),
            n.Aggregate((a, b) => a * b),
            n.Aggregate("", (a, b) => b + a),
            n.Distinct(),
            n.Order(),
            n.OrderDescending().First(),
            n.Reverse(),
            n.Skip(6),
            n.TakeLast(2),
            n.SkipLast(6),
            n.Take(1..^5),
            n.TakeWhile(x => x < 5),
            n.SkipWhile(x => x < 5),
            n.Chunk(3),
            n.Zip("ab"),
            n.Index().Last(),
            n.ElementAt(^2),
            n.ElementAtOrDefault(9)
        );
        Say(
            n.Union([7, 1]),
            n.Intersect([9, 1]),
            n.Except([1, 2]),
            none.Append(1).Prepend(0).Concat(n[..1]),
            none.DefaultIfEmpty(4),
            none.FirstOrDefault(-1),
            n.LastOrDefault(x => x < 2),
            n.Single(x => x > 8),
            n.All(x => x > 0),
            none.Any(),
            n.SequenceEqual(n.ToList()),
            Enumerable.Range(5, 3),
            Enumerable.Repeat("r", 2),
            Each(1, "s", null, 2).OfType<int>(),
            new int?[] { 1, null }.Sum(),
            new int?[] { null }.Max(),
            new[] { 1, double.NaN }.Max(),
            new[] { 1, double.NaN }.Min(),
            n.ToHashSet().Count
        );
        Say(Noisy(9).Where(x => x % 2 == 1).Select(x => x * x).Take(2));
        Say(Noisy(3).Any(x => x == 1), Noisy(2).Zip(Noisy(3), (a, b) => a + b).ToList(), Noisy(2).Take(0).Count());
        Show(() => none.First());
        Show(() => n.First(x => x > 9));
        Show(() => n.Single());
        Show(() => n.SingleOrDefault(x => x == 1));
        Show(() => none.Max());
        Show(() => none.Average());
        Show(() => new[] { int.MaxValue, 1 }.Sum());
        Show(() => n.ToDictionary(x => x));
        Show(() => Each("s").Cast<int>().ToList());
        Try(() => ((int[])null).Where(x => true));
        Try(() => n.Select((Func<int, int>)null));
        Try(() => Enumerable.Range(0, -1));
        Show(() => n.ElementAt(8));
    }
}
