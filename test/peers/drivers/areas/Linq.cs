static class Linq
{
    static readonly int[] Numbers = [5, 3, 1, 4, 2];
    static readonly string[] Words = ["pear", "fig", "Plum", "kiwi", "date", "Fig"];

    static IEnumerable<int> Lazily()
    {
        foreach (int number in Numbers)
            yield return number;
    }

    /// <summary>The items that a selector was called for, which shows what .NET skips.</summary>
    static void Calls(IEnumerable<int> source, Func<IEnumerable<int>, object> use, [CallerLineNumber] int line = 0)
    {
        var seen = new List<int>();
        Show(
            () =>
                Each(
                    use(
                        source.Select(x =>
                        {
                            seen.Add(x);
                            return x;
                        })
                    ),
                    seen
                ),
            line
        );
    }

    public static void Run()
    {
        Operators();
        Failures();
        Laziness();
        Kinds();
    }

    static void Operators()
    {
        Show(() => Words.CountBy(w => w.Length));
        Show(() => Words.AggregateBy(w => w.Length, n => $"{n}:", (all, w) => all + w));
        Show(() => Words.Index().Take(^2..));
        Show(() => Numbers.LeftJoin(Words, n => n, w => w.Length, (n, w) => $"{n}{w}"));
        Show(() => Words.RightJoin(Numbers, w => w.Length, n => n, (w, n) => $"{n}{w}"));
        Show(() => Numbers.Shuffle().Order());
        Show(() =>
            Each(
                Enumerable.Sequence(1, 10, 3),
                Enumerable.Sequence(1.0, 0, -.25),
                Enumerable.Sequence<byte>(250, 255, 4),
                Enumerable.Sequence(2, 2, 0),
                Enumerable.InfiniteSequence(1L, 2).Take(3)
            )
        );
        Show(() => Enumerable.Sequence(1, 0, 1));
        Show(() => Enumerable.Sequence(1, 2, 0));
        Show(() => Words.Select(w => (w, w.Length)).ToDictionary(StringComparer.OrdinalIgnoreCase));
        Show(() => Words.OrderBy(w => w.Length).ThenByDescending(w => w));
        Show(() => Words.GroupBy(w => w[..1], StringComparer.OrdinalIgnoreCase).Select(g => Each(g.Key, g)));
        Show(() =>
            from w in Words
            let n = w.Length
            where n > 3
            orderby w descending
            group w by n into g
            select new { g.Key, All = g.Count() }
        );
        Show(() =>
            Each(
                Numbers.Chunk(2),
                Lazily().SkipLast(2),
                Lazily().TakeLast(9),
                Lazily().Take(1..^1),
                Lazily().ElementAt(^2)
            )
        );
        Show(() =>
            Each(
                new[] { 1, double.NaN }.Min(),
                new[] { double.NaN, 1 }.Max(),
                new int?[] { null }.Sum(),
                new int?[] { null }.Max(),
                new[] { .1f, .2f }.Average(),
                new[] { 1m, 2.50m }.Average()
            )
        );
        Show(() =>
            Each(
                Words.MaxBy(w => w.Length),
                Words.Min(),
                new string[0].Max(),
                Words.Max(StringComparer.OrdinalIgnoreCase)
            )
        );
        Show(() =>
            Lazily().ToAsyncEnumerable().Where(x => x > 1).Select(x => x * 2).OrderBy(x => x).ToListAsync().Result
        );
        Show(() => Numbers.AsQueryable().Where(x => x > 2).OrderBy(x => x).Sum());
    }

    static void Failures()
    {
        Show(() => Numbers.Single());
        Show(() => Numbers.First(x => x > 9));
        Show(() => new int[0].Average());
        Show(() => new[] { int.MaxValue, 1 }.Sum());
        Show(() => Numbers.ElementAt(5));
        Show(() => Lazily().ElementAt(5));
        Show(() => Numbers.Chunk(0));
        Show(() => Enumerable.Repeat(1, -1));
        Show(() => Words.Cast<int>());
        Show(() => Words.ToDictionary(w => w.Length));
        Show(() => new[] { new object(), new object() }.Order());
        Show(() => new[] { new object(), new object() }.Order().First());
        Show(() => ((int[])null).Max());
        Show(() => Numbers.Join<int, int, int, int>(Numbers, x => x, x => x, null));
        Show(() => After(Numbers.ToList(), l =>
            {
                foreach (int x in l.Where(x => x > 1))
                    l.Remove(x);
            }));
    }

    static void Laziness()
    {
        Calls(Numbers, q => q.Count());
        Calls(Numbers, q => q.Last());
        Calls(Numbers, q => q.ElementAt(2));
        Calls(Numbers, q => q.Any());
        Calls(Numbers, q => q.Skip(3).First());
        Calls(Numbers, q => q.Skip(1).Take(2).ToList());
        Calls(Numbers, q => q.TakeLast(2).ToList());
        Calls(Numbers, q => q.Select(x => -x).Last());
        Calls(Numbers, q => q.Reverse().First());
        Calls(Numbers.ToList(), q => q.Skip(2).ToArray());
        Calls(Enumerable.Range(1, 5), q => q.Last());
        Calls(Enumerable.Range(1, 5), q => q.Skip(3).Sum());
        Calls(Lazily(), q => q.Last());
        Calls(Lazily(), q => q.Skip(3).First());
        Calls(Lazily(), q => q.Take(2).Count());
        Calls(Lazily(), q => q.ElementAt(2));
        Calls(Lazily(), q => q.ElementAt(^2));
        Calls(Lazily(), q => q.Contains(1));
        Calls(Lazily(), q => q.Zip(Words.Take(2)).Count());
        Calls(Numbers.Where(x => x > 1), q => q.First());
    }

    static void Kinds()
    {
        static int Known<T>(IEnumerable<T> items) => items.TryGetNonEnumeratedCount(out int count) ? count : -1;
        Show(() =>
            Each(
                Known(Numbers.Select(x => x)),
                Known(Numbers.Where(x => true)),
                Known(Enumerable.Range(0, 3)),
                Known(Enumerable.Repeat(0, 3)),
                Known(Numbers.Skip(1).Take(2)),
                Known(Lazily().Take(2))
            )
        );
        Show(() =>
            Each(
                Known(Numbers.Concat(Numbers)),
                Known(Numbers.Append(1)),
                Known(Numbers.Order()),
                Known(Numbers.Reverse()),
                Known(Numbers.Distinct())
            )
        );
        Show(() =>
            Each(
                Numbers.Select(x => x).ToList().Capacity,
                Lazily().ToList().Capacity,
                Numbers.Where(x => x > 0).ToList().Capacity,
                Enumerable.Range(0, 9).ToList().Capacity
            )
        );
        Show(() =>
            Each(
                Enumerable.Range(0, int.MaxValue).Count(),
                Enumerable.Range(0, int.MaxValue).Last(),
                Enumerable.Range(0, int.MaxValue).Skip(2_000_000_000).First()
            )
        );
        Show(() => Each(Numbers.GroupBy(x => 0).First() is IList<int>, Enumerable.Range(0, 2) is IList<int>));
        var odd = (IList<int>)Numbers.GroupBy(x => x % 2).First();
        Show(() => Each(odd is List<int>, odd.IsReadOnly, odd.Count, odd[2], odd.IndexOf(3), odd.ToArray()));
        Show(() => odd[3]);
        Show(() => odd.Remove(5));
    }
}
