using static Allocations;

/// <summary>The six families whose allocations are not shown as estimates.</summary>
static class ExactAllocations
{
    static object o;
    static int n = 1234567;
    static string s = "Hello, big World",
        t = "ab";
    static readonly string[] Words = ["one", "two", "three"];
    static readonly int[] Numbers = [100, 2000, 30000, 4, 5];
    static readonly List<int> List = [.. Numbers];
    static readonly List<string> WordList = [.. Words];
    static readonly HashSet<int> Set = [.. Numbers];
    static readonly Dictionary<string, int> Map = new() { ["a"] = 1, ["b"] = 2 };
    static readonly CompositeFormat Parsed = CompositeFormat.Parse("{0} and {1}");
    static readonly DateTime Moment = new(2024, 2, 29);

    static IEnumerable<int> Count(int count)
    {
        for (int i = 0; i < count; i++)
            yield return i;
    }

    static void Nothing() { }

    /// <summary>Unoptimised .NET boxes a value for some overloads of each handler.</summary>
    static void Holes<T>(T value)
    {
        var (builder, buffer) = (new StringBuilder(1000), new char[1000]);
        Measure(() => o = $"{value}|{value, 9}");
        Measure(() => o = $"{value:G}|{value, -9:G}");
        Measure(() => builder.Clear().Append($"{value}"));
        Measure(() => builder.Clear().Append($"{value, 9}"));
        Measure(() => builder.Clear().Append($"{value:G}|{value, -9}"));
        Measure(() => buffer.AsSpan().TryWrite($"{value}|{value, 9:G}", out _));
    }

    static void Walk(IEnumerable items)
    {
        foreach (object item in items) { }
    }

    static void Walk<T>(IEnumerable<T> items)
    {
        foreach (T item in items) { }
    }

    static T Grown<T>(T items, int count, Action<T, int> add)
    {
        for (int i = 0; i < count; i++)
            add(items, i);
        return items;
    }

    public static void Run()
    {
        Holes(1);
        Holes(1L);
        Holes((byte)1);
        Holes('c');
        Holes(true);
        Holes(1.5f);
        Holes(1.5);
        Holes(1.5m);
        Holes(Moment);
        Holes(DayOfWeek.Monday);
        Holes((int?)1);
        Strings();
        Builders();
        Lists();
        Dictionaries();
        Sets();
        Delegates();
    }

    static void Strings()
    {
        Measure(() => o = s + 'c');
        Measure(() => o = s + t + n + t);
        Measure(() => string.Concat(s, n));
        Measure(() => string.Concat(n, s, n, s));
        Measure(() => string.Concat(Words));
        Measure(() => string.Concat("", s, "", "", ""));
        Measure(() => string.Concat(WordList));
        Measure(() => string.Concat(Numbers));
        Measure(() => string.Concat(t.AsEnumerable()));
        Measure(() => string.Concat(s.AsSpan(1), t));
        Measure(() => string.Join(", ", Words));
        Measure(() => string.Join(", ", WordList));
        Measure(() => string.Join(", ", Numbers));
        Measure(() => string.Join(", ", List));
        Measure(() => string.Join(", ", new[] { n, n }));
        Measure(() => string.Concat(new[] { n, n }));
        Measure(() => string.Join(", ", new[] { 1.5, n }));
        Measure(() => string.Join(", ", t.AsEnumerable()));
        Measure(() => string.Join(',', Count(400)));
        Measure(() => string.Join(",", n, s, 1.5));
        Measure(() => string.Join(",", Map));
        Measure(() => string.Join(",", Map.Keys));
        Measure(() => string.Join("", t.AsEnumerable()));
        Measure(() => string.Format("{0,9:N1}{1}{2}{3}", 1.5, t, n, true));
        Measure(() => string.Format("{0}", s));
        Measure(() => string.Format("{0:yyyy-MM-dd}", Moment));
        Measure(() => string.Format(null, Parsed, n, s));
        Measure(() => o = $"{n, 12:X}{1.5}{'c'}{DayOfWeek.Monday}");
        Measure(() => o = $"{Moment} {Moment.TimeOfDay} {Guid.Empty}");
        Measure(() => o = $"{(int?)n}");
        Measure(() => o = $"{s, 400}");
        Measure(() => s.Split(' '));
        Measure(() => s.Split('x'));
        Measure(() => s.Split(' ', ','));
        Measure(() => s.Split([' ', ','], StringSplitOptions.RemoveEmptyEntries));
        Measure(() => s.Split(", ", StringSplitOptions.TrimEntries));
        Measure(() => s.Split(Words, StringSplitOptions.None));
        Measure(() => s.Split(' ', 2));
        Measure(() => s.Split('l', 3, StringSplitOptions.RemoveEmptyEntries));
        Measure(() => "".Split(',', StringSplitOptions.RemoveEmptyEntries));
        Measure(() => s.Replace('l', 'L'));
        Measure(() => s.Replace("x", "y"));
        Measure(() => s.Replace("big", "big"));
        Measure(() => s.Replace("BIG", "", StringComparison.OrdinalIgnoreCase));
        Measure(() => s.ReplaceLineEndings());
        Measure(() => s.Insert(1, t).Remove(2, 3).Remove(4));
        Measure(() => s.Substring(3, 1));
        Measure(() => o = s[..]);
        Measure(() => s.Trim().TrimEnd('d').TrimStart('H', 'e'));
        Measure(() => s.PadRight(3).PadRight(30, '.'));
        Measure(() => s.ToUpperInvariant().ToUpper().ToLowerInvariant());
        Measure(() => "é".ToUpper());
        Measure(() => "É".ToUpper());
        Measure(() => s.Normalize());
        Measure(() => new string('x', 1000));
        Measure(() => new string(s.ToCharArray(1, 3)));
        Measure(() => string.Create(5, 0, static (span, _) => span.Fill('x')));
        Measure(() => s.AsSpan(2, 5).ToString());
        Measure(() => s.AsMemory().ToString());
        Measure(() => Walk<char>(s));
        Measure(() => Walk<char>(""));
        Measure(() =>
            Each(
                s.IndexOf("big"),
                s.StartsWith(t),
                s.CompareTo(t),
                s.GetHashCode(),
                s.Equals(t, StringComparison.OrdinalIgnoreCase)
            )
        );
        Measure(() =>
            Each(
                299.ToString(),
                300.ToString(),
                (-1).ToString(),
                7L.ToString(),
                ((byte)7).ToString(),
                7u.ToString(),
                7.ToString("D"),
                true.ToString()
            )
        );
        Measure(() => Each(1.5m.ToString(), 1f.ToString("F3"), char.ConvertFromUtf32(0x1F600)));
    }

    static void Builders()
    {
        Measure(() => new StringBuilder(100));
        Measure(() => new StringBuilder(s + s).ToString(1, 4));
        Measure(() => Grown(new StringBuilder(), 20000, (b, i) => b.Append('x')));
        Measure(() =>
            Grown(new StringBuilder(), 500, (b, i) =>
                b.Append(i * 1.5).Append(true).Append(2.5m).AppendLine()
            )
        );
        Measure(() => Grown(new StringBuilder(), 300, (b, i) => b.AppendLine(s).Length--));
        Measure(() =>
            Grown(new StringBuilder(), 100, (b, i) => b.Append($"{i * 1000, 6}|{s, -20}|{i:X4}"))
        );
        Measure(() =>
            Grown(new StringBuilder(), 100, (b, i) =>
                b.AppendFormat("item {0,6}: {1} {2:F2}", i * 999, s, 1.5)
            )
        );
        Measure(() =>
            Grown(new StringBuilder(), 100, (b, i) => b.AppendFormat(null, Parsed, i * 999, s))
        );
        Measure(() =>
            Grown(new StringBuilder(), 30, (b, i) =>
                b.AppendJoin(", ", Words).AppendJoin(',', Numbers)
            )
        );
        Measure(() => Grown(new StringBuilder(), 100, (b, i) => b.Insert(0, 'x')));
        Measure(() => Grown(new StringBuilder(), 100, (b, i) => b.Insert(0, i * 1000)));
        Measure(() =>
            Grown(new StringBuilder(), 100, (b, i) => b.Append(t).Insert(b.Length / 2, t))
        );
        Measure(() => Grown(new StringBuilder(), 50, (b, i) => b.Append(s).Remove(0, 5)));
        Measure(() => Grown(new StringBuilder(), 50, (b, i) => b.Clear().Append('x', i * 7)));
        Measure(() => Grown(new StringBuilder(), 50, (b, i) => b.Append(s).Append(s).Length /= 2));
        Measure(() =>
            Grown(new StringBuilder(), 50, (b, i) => b.Append(s).Remove(b.Length - 3, 3))
        );
        Measure(() =>
            Grown(new StringBuilder(), 50, (b, i) => b.Append(s))
                .Replace("big", "enormous")
                .Append(s)
        );
        Measure(() =>
            Grown(new StringBuilder(), 50, (b, i) => b.Append(s))
                .Replace("big", "")
                .Replace('l', 'L')
                .Append(s)
        );
        Measure(() => Grown(new StringBuilder(t), 8, (b, i) => b.Append(b)));
        Measure(() =>
            Grown(new StringBuilder(), 9, (b, i) => b.Append(new StringBuilder(s).Append(s)))
        );
        Measure(() => new StringBuilder(s).Insert(2, t, 30).EnsureCapacity(500));
        Measure(() => new StringBuilder(s).Append((object)n).Append(Moment).Capacity = 90);
    }

    static void Lists()
    {
        Measure(() => Grown(new List<byte>(), 5000, (l, i) => l.Add(1)));
        Measure(() => Grown(new List<string>(3), 100, (l, i) => l.Insert(0, s)));
        Measure(() => Grown(new List<int>(), 20, (l, i) => l.AddRange(Numbers)));
        Measure(() => Grown(new List<int>(), 20, (l, i) => l.InsertRange(0, Count(3))));
        Measure(() => Grown(new List<int>(), 20, (l, i) => l.AddRange(1, 2, 3)).TrimExcess());
        Measure(() => new List<int>(Count(40)).EnsureCapacity(65));
        Measure(() => new List<string>(Map.Keys).Capacity = 9);
        Measure(() => o = (List<int>)[.. Numbers, .. List, .. Count(3)]);
        Measure(() =>
            Each(
                List.GetRange(1, 2),
                List[1..],
                List.ToArray(),
                List.AsReadOnly(),
                new List<int>().ToArray()
            )
        );
        Measure(() => Each(List.FindAll(x => x > 0), List.ConvertAll(x => 1L)));
        Measure(() =>
        {
            List.Sort((a, b) => b - a);
            List.Reverse();
            List.RemoveAll(x => x < 0);
            List.ForEach(_ => { });
        });
        Measure(() => List.Sort(Comparer<int>.Create((a, b) => a - b)));
        Measure(() =>
        {
            WordList.Sort();
            WordList.BinarySearch(s);
            WordList.Contains(s);
        });
        Measure(() => WordList.Sort(StringComparer.Ordinal));
        Measure(() => new List<DayOfWeek> { DayOfWeek.Monday, 0 }.Sort());
        Measure(() => Walk<int>(List));
        Measure(() => Walk((IEnumerable)List));
        Measure(() => Walk<string>(WordList));
    }

    static void Dictionaries()
    {
        Measure(() => Grown(new Dictionary<long, long>(), 5000, (d, i) => d.Add(i, i)));
        Measure(() =>
            Grown(new Dictionary<(int, int), byte>(20), 100, (d, i) => d.TryAdd((i, i), 1))
        );
        Measure(() =>
            Grown(new Dictionary<char, decimal>(), 100, (d, i) =>
                {
                    d[(char)i] = 1;
                    d.Remove((char)(i / 2));
                })
                .TrimExcess()
        );
        Measure(() =>
            Grown(new Dictionary<string, object>(StringComparer.OrdinalIgnoreCase), 3, (d, i) =>
                    d[Words[i]] = s
                )
                .EnsureCapacity(50)
        );
        Measure(() => o = new Dictionary<string, int>(Map).Values);
        Measure(() => new Dictionary<string, int>([new("a", 1)]));
        Measure(() => new Dictionary<string, int>(new List<KeyValuePair<string, int>>(Map)));
        Measure(() => new Dictionary<int, int>(0).TrimExcess());
        Measure(() => new Dictionary<DateTime, Guid> { [Moment] = default }.ContainsValue(default));
        Measure(() =>
            new Dictionary<KeyValuePair<int, int>, int> { [default] = 1 }.ContainsKey(default)
        );
        Measure(() => Map.GetValueOrDefault(s));
        Measure(() => Map.GetAlternateLookup<ReadOnlySpan<char>>().ContainsKey("a"));
        Measure(() => Walk<KeyValuePair<string, int>>(Map));
        Measure(() => Walk<string>(Map.Keys));
        Measure(() => Walk<int>(Map.Values));
        Measure(() => Walk((IEnumerable)Map));
        Measure(() => Walk((IEnumerable)new Dictionary<int, int>()));
        Measure(() => ((IDictionary)Map).GetEnumerator());
        Measure(() => Map.AsReadOnly());
    }

    static void Sets()
    {
        Measure(() => Grown(new HashSet<long>(), 5000, (h, i) => h.Add(i)));
        Measure(() => Grown(new HashSet<string>(10), 3, (h, i) => h.Add(Words[i])).TrimExcess());
        Measure(() => new HashSet<int>(Numbers));
        Measure(() => new HashSet<int>(new int[50]));
        Measure(() => new HashSet<int>(Count(40)));
        Measure(() => new HashSet<char>(s));
        Measure(() => new HashSet<int>(Set).UnionWith(Set));
        Measure(() => new HashSet<int>(Set).IntersectWith(List));
        Measure(() => new HashSet<int>(Set).IntersectWith(Set));
        Measure(() => new HashSet<int>(Count(5000)).IntersectWith(List));
        Measure(() => new HashSet<int>(Set).ExceptWith(Numbers));
        Measure(() => new HashSet<int>(Set).SymmetricExceptWith(List));
        Measure(() => new HashSet<int>(Count(3000)).SymmetricExceptWith(List));
        Measure(() => new HashSet<int>(Set).SymmetricExceptWith(Set));
        Measure(() => new HashSet<int>().SymmetricExceptWith(Set));
        foreach (
            var (a, b) in new (HashSet<int>, IEnumerable<int>)[]
            {
                (Set, Set),
                (Set, List),
                (Set, new HashSet<int>(Set)),
                (Set, new HashSet<int> { 4 }),
                ([], List),
                (Set, new int[0]),
            }
        )
        {
            Measure(() => a.SetEquals(b));
            Measure(() => a.IsSubsetOf(b));
            Measure(() => a.IsProperSubsetOf(b));
            Measure(() => a.IsSupersetOf(b));
            Measure(() => a.IsProperSupersetOf(b));
            Measure(() => a.Overlaps(b));
        }
        Measure(() => Set.RemoveWhere(x => x < 0));
        Measure(() => Walk((IEnumerable)Set));
    }

    static void Delegates()
    {
        Action one = Nothing,
            other = () => { },
            three = one + other + one;
        Measure(() => o = new Func<string>(s.Trim));
        Measure(() => o = new Func<string>(n.ToString));
        Measure(() => o = new Action(one));
        Measure(() => o = one + other);
        Measure(() => o = three + three);
        Measure(() => o = one + three);
        Measure(() => o = three - one);
        Measure(() => o = three - (other + one));
        Measure(() =>
        {
            Action all = null;
            for (int i = 0; i < 40; i++)
                all += one;
            for (int i = 0; i < 40; i++)
                all -= one;
        });
        Measure(() => Delegate.Combine(one, other, one));
        Measure(() => Each(one.GetInvocationList(), three.GetInvocationList(), three.Clone()));
        Measure(() =>
        {
            three();
            three.Equals(one);
            three.GetHashCode();
        });
    }
}
