/// <summary>What shows of how LINQ is built: the names of its classes, and which operators notice that a list changes.</summary>
static class LinqInsides
{
    static readonly int[] a = [1, 2],
        b = [1];
    static readonly string[] w = ["a"];

    static IEnumerable<int> Lazy()
    {
        yield return 1;
        yield return 2;
    }

    static void Names(Func<IEnumerable<int>, object> apply, [CallerLineNumber] int line = 0)
    {
        IEnumerable<int>[] sources =
        [
            a,
            new int[0],
            a.ToList(),
            Array.AsReadOnly(a),
            a.ToHashSet(),
            Lazy(),
            Enumerable.Range(0, 2),
            Enumerable.Repeat(1, 2),
            a.Where(x => true),
            a.ToList().Where(x => true),
            Lazy().Where(x => true),
            new long[] { 1 }.Select(x => 1),
            new List<long> { 1 }.Select(x => 1),
            Array.AsReadOnly(new long[] { 1 }).Select(x => 1),
            new HashSet<long> { 1 }.Select(x => 1),
            new long[] { 1 }
                .Where(x => true)
                .Select(x => 1),
            a.OrderBy(x => ""),
            a.OrderBy(x => "").Select(x => 1L).Select(x => 1),
            a.OrderBy(x => "").Take(1),
            a.Take(1),
            new long[] { 1 }
                .Take(1)
                .Select(x => 1),
            Lazy().Take(1),
            Enumerable.Range(0, 2).Select(x => 1),
            a.Distinct(),
            a.Concat(a),
            a.Append(1),
            a.Union(a),
            a.Zip(a, (x, y) => x),
        ];
        Show(() => sources.Select(source => apply(source).ToString()), line);
    }

    /// <summary>`use` is given a list, and a function that adds to it when it is first called.</summary>
    static string Changing(Func<List<int>, Func<int, int>, object> use)
    {
        List<int> list = [1, 2, 3, 4];
        int calls = 0;
        try
        {
            object result = use(list, item =>
            {
                if (calls++ == 0)
                    list.Add(5);
                return item;
            });
            return $"{result} after {calls}";
        }
        catch (InvalidOperationException)
        {
            return "refused";
        }
    }

    public static void Run()
    {
        Classes();
        Changes();
        Shortcuts();
    }

    static void Shortcuts()
    {
        Func<IEnumerable<int>, object>[] uses =
        [
            s => s.Concat(s).Count(),
            s => s.Append(7).Last(),
            s => s.Prepend(7).Last(),
            s => s.Concat(b).ElementAt(2),
            s => Lazy().Concat(s).ElementAt(3),
            s => s.OrderBy(x => -x).Contains(1),
            s => s.Reverse().Contains(1),
        ];
        foreach (var use in uses)
        {
            int calls = 0;
            Show(() => Each(use(a.Select(x => x + 0 * calls++)), calls));
        }
        IEnumerable<object>[] counted =
        [
            a.Cast<object>(),
            w.ToList().DefaultIfEmpty(),
            new List<object>().DefaultIfEmpty(),
            w.Shuffle(),
            w.Distinct(),
        ];
        Show(() =>
            counted.Select(query => query.TryGetNonEnumeratedCount(out int count) ? count : -1)
        );
    }

    static void Classes()
    {
        Names(s => s);
        Names(s => s.Where(x => true));
        Names(s => s.Where((x, i) => true));
        Names(s => s.Select(x => ""));
        Names(s => s.Select((x, i) => ""));
        Names(s => s.SelectMany(x => w));
        Names(s => s.SelectMany((x, i) => w));
        Names(s => s.SelectMany(x => w, (x, y) => 1.0));
        Names(s => s.SelectMany((x, i) => w, (x, y) => 1.0));
        Names(s => s.Take(1));
        Names(s => s.Take(0));
        Names(s => s.Skip(1));
        Names(s => s.Skip(0));
        Names(s => s.Skip(9));
        Names(s => s.Take(1..2));
        Names(s => s.Take(^1..));
        Names(s => s.TakeLast(1));
        Names(s => s.SkipLast(1));
        Names(s => s.SkipLast(0));
        Names(s => s.TakeWhile(x => true));
        Names(s => s.TakeWhile((x, i) => true));
        Names(s => s.SkipWhile(x => true));
        Names(s => s.SkipWhile((x, i) => true));
        Names(s => s.Order());
        Names(s => s.OrderDescending());
        Names(s => s.OrderBy(x => ""));
        Names(s => s.OrderBy(x => "").ThenBy(x => 1.0));
        Names(s => s.Reverse());
        Names(s => s.Shuffle());
        Names(s => s.Distinct());
        Names(s => s.DistinctBy(x => ""));
        Names(s => s.Union(b));
        Names(s => s.UnionBy(b, x => ""));
        Names(s => s.Except(b));
        Names(s => s.ExceptBy(w, x => ""));
        Names(s => s.Intersect(b));
        Names(s => s.IntersectBy(w, x => ""));
        Names(s => s.Concat(b));
        Names(s => s.Append(1));
        Names(s => s.Prepend(1));
        Names(s => s.DefaultIfEmpty());
        Names(s => s.Chunk(2));
        Names(s => s.Index());
        Names(s => s.Zip(w));
        Names(s => s.Zip(w, w));
        Names(s => s.Zip(w, (x, y) => 1.0));
        Names(s => s.OfType<string>());
        Names(s => s.OfType<int>());
        Names(s => s.Cast<object>());
        Names(s => s.GroupBy(x => ""));
        Names(s => s.GroupBy(x => "", x => 1.0));
        Names(s => s.GroupBy(x => "", (k, g) => 1f));
        Names(s => s.GroupBy(x => "", x => 1.0, (k, g) => 1f));
        Names(s => s.GroupBy(x => "").FirstOrDefault() ?? (object)"");
        Names(s => s.ToLookup(x => ""));
        Names(s => s.ToLookup(x => "")["q"]);
        Names(s => s.Join(w, x => 'c', x => 'c', (x, y) => 1.0));
        Names(s => s.LeftJoin(w, x => 'c', x => 'c', (x, y) => 1.0));
        Names(s => s.RightJoin(w, x => 'c', x => 'c', (x, y) => 1.0));
        Names(s => s.GroupJoin(w, x => 'c', x => 'c', (x, y) => 1.0));
        Names(s => s.CountBy(x => ""));
        Names(s => s.AggregateBy(x => "", 1.0, (p, q) => p));
        Names(s => s.AggregateBy(x => "", k => 1.0, (p, q) => p));
        Show(() => w.Order().ToString());
        Show(() => new[] { 1.0 }.Order().ToString());
        Show(() => Enumerable.Sequence(1, 5, 2).ToString());
        Show(() => Enumerable.Sequence(1, 5, 1).ToString());
        Show(() => Enumerable.Sequence(5, 1, -2).ToString());
        Show(() => Enumerable.Sequence(5, 5, 1).ToString());
        Show(() => Enumerable.InfiniteSequence(1, 5).ToString());
        Show(() => Enumerable.Range(0, 0).ToString());
        Show(() => Enumerable.Repeat(0, 0).ToString());
        Names(s => b.Concat(s));
        Show(() => a.Shuffle().Take(1).ToString());
        Show(() =>
            Each(
                a.Except(b).GetType().Name,
                a.Except(b).GetType().FullName,
                a.Where(x => true).GetType().Name
            )
        );
    }

    static void Changes()
    {
        Func<List<int>, Func<int, int>, IEnumerable<int>>[] queries =
        [
            (l, f) => l.Where(x => f(x) > 1),
            (l, f) => l.Select(f),
            (l, f) => l.Where(x => x > 0).Select(f),
            (l, f) => l.Select(f).Where(x => x > 1),
            (l, f) => l.Select(f).Select(x => x),
            (l, f) => l.Where(x => f(x) > 1).Where(x => true),
            (l, f) => l.SelectMany(x => new[] { f(x) }),
            (l, f) => l.Take(9).Select(f),
            (l, f) => l.Select((x, i) => f(x)),
        ];
        Func<IEnumerable<int>, object>[] ends =
        [
            s => s.ToArray().Length,
            s => s.ToList().Count,
            s => s.Count(),
            s => s.Last(),
            s => s.First(),
            s => s.ElementAt(2),
            s => s.Any(),
            s => s.Sum(),
            s => s.Contains(9),
            s => s.ToHashSet().Count,
            s => s.Order().ToArray().Length,
            s => s.Reverse().First(),
            s => s.Distinct().Count(),
            s => s.Concat([1]).ToArray().Length,
            s => s.Append(1).ToList().Count,
            s => s.Take(9).ToArray().Length,
            s => new List<int>(s).Count,
            s => ((int[])[.. s]).Length,
            s => s.SingleOrDefault(x => x == 2),
        ];
        Func<List<int>, Func<int, int>, object>[] direct =
        [
            (l, f) => l.Any(x => f(x) > 9),
            (l, f) => l.All(x => f(x) < 9),
            (l, f) => l.Count(x => f(x) < 9),
            (l, f) => l.LongCount(x => f(x) < 9),
            (l, f) => l.First(x => f(x) > 3),
            (l, f) => l.Last(x => f(x) < 2),
            (l, f) => l.Single(x => f(x) == 2),
            (l, f) => l.Sum(f),
            (l, f) => l.Average(f),
            (l, f) => l.Max(f),
            (l, f) => l.Max(x => "" + f(x)),
            (l, f) => l.MaxBy(f),
            (l, f) => l.Aggregate((a, x) => f(x)),
            (l, f) => l.Aggregate(0, (a, x) => f(x)),
            (l, f) => l.ToDictionary(f).Count,
            (l, f) => l.ToDictionary(f, x => x).Count,
            (l, f) => l.ToLookup(f).Count,
            (l, f) => l.GroupBy(f).Count(),
            (l, f) => l.OrderBy(f).ToList().Count,
            (l, f) => l.OrderBy(f).First(),
            (l, f) => l.CountBy(f).Count(),
            (l, f) => l.Contains(9, EqualityComparer<int>.Create((a, b) => f(a) == b)),
        ];
        foreach (var query in queries)
            Show(() => ends.Select(end => Changing((list, touch) => end(query(list, touch)))));
        Show(() => direct.Select(Changing));
    }
}
