using System.Numerics;
using System.Reflection;

/// <summary>The slips that programs make and then report, with .NET's exception and message for each.</summary>
static class Mistakes
{
    enum Colour
    {
        Red,
        Green,
    }

    class Fussy
    {
        public Fussy() => throw new TimeoutException();
    }

    class Wild : IComparer<int>
    {
        public int Compare(int x, int y) => -1;
    }

    static IEnumerable<int> Two()
    {
        yield return 1;
        yield return 2;
    }

    public static void Run()
    {
        WithArrays();
        WithCollections();
        WithText();
        WithNumbers();
        WithTimes();
        WithTasks();
        WithTypes();
    }

    static void WithArrays()
    {
        Show(() => After(new int[2], a => Array.Copy(a, new int[1], 2)));
        Show(() => After(new int[2], a => Array.Copy(a, 1, new int[4], 0, 2)));
        Show(() => After(new int[2], a => Array.Copy(a, new string[2], 2)));
        Show(() => After(new int[2], a => Array.Fill(a, 1, 1, 2)));
        Show(() => After(new int[2], a => Array.Reverse(a, 1, 2)));
        Show(() => After(new int[2], a => Array.Clear(a, 1, 2)));
        Show(() => After(new int[2], a => Array.Resize(ref a, -1)));
        Show(() => new int[2].GetLength(1));
        Show(() => After<object[]>(new string[1], a => a[0] = 1));
        Show(() => After<IList<int>>(new int[2], a => a.Add(1)));
        Show(() => ((IList<int>)new int[2])[2]);
        Show(() => After(new int[40], a => Array.Sort(a, new Wild())));
        Show(() => new ArraySegment<int>(new int[2], 1, 2));
        Show(() => new ArraySegment<int>(new int[2])[2]);
    }

    static void WithCollections()
    {
        Show(() => new List<int>(-1));
        Show(() => After(new List<int>(), l => l.RemoveAt(0)));
        Show(() => After(new List<int>(), l => l.Insert(1, 0)));
        Show(() => After(new List<int> { 1 }, l => l.RemoveRange(-1, 1)));
        Show(() => new List<int> { 1 }[^2..]);
        Show(() => new Dictionary<(int, string), int>()[(1, "a")]);
        Show(() => new Dictionary<Colour, int> { { 0, 1 }, { 0, 2 } });
        Show(() => new Dictionary<int?, int> { [null] = 1 });
        Show(() => After(new Dictionary<int, int> { [1] = 1 }, d =>
            {
                foreach (int k in d.Keys)
                    d[k + 1] = 0;
            }));
        Show(() => new Queue<int>(-1));
        Show(() => new Queue<int>(null));
        Show(() => new PriorityQueue<int, int>().Dequeue());
        Show(() => After(new PriorityQueue<int, object>(), q =>
            {
                q.Enqueue(1, new());
                q.Enqueue(2, new());
            }).Count);
        Show(() => After(new LinkedList<int>(), l => l.RemoveLast()));
        Show(() => new SortedDictionary<string, int> { [null] = 1 });
        Show(() => new SortedList<int, int>().Values[0]);
        Show(() => new SortedList<object, int> { [new()] = 1, [new()] = 2 });
        Show(() => After(Two().GetEnumerator(), e => e.Reset()));
        Show(() => Two().SingleOrDefault(x => x > 0));
        Show(() => Two().Where(x => x > 2).MaxBy(x => x));
        Show(() => Two().Where(x => x > 2).Aggregate((a, b) => a));
        Show(() => Two().Select(x => (string)null).ToDictionary(s => s));
        Show(() => Two().Select(x => (object)new Wild()).Max());
        Show(() => Two().Cast<long>());
        Show(() => Two().Select(x => long.MaxValue).Average());
        Show(() => Enumerable.Range(0, 2).ElementAt(2));
        Show(() => Two().ToList().Skip(1).ElementAt(2));
    }

    static void WithText()
    {
        Show(() => "ab"[2]);
        Show(() => "ab".Insert(3, "x"));
        Show(() => "ab".Remove(1, 2));
        Show(() => "ab".LastIndexOf('a', 2));
        Show(() => "ab".ToCharArray(1, 2));
        Show(() => "ab".Split(',', -1));
        Show(() => "ab".StartsWith(null));
        Show(() => string.Join(",", (string[])null));
        Show(() => string.Format("{0", 1));
        Show(() => string.Format("}", 1));
        Show(() => $"{1:Q}");
        Show(() => $"{1.5:D}");
        Show(() => $"{Colour.Red:Q}");
        Show(() => char.Parse("ab"));
        Show(() => bool.Parse("yes"));
        Show(() => Enum.Parse<Colour>(""));
        Show(() => Enum.Parse<Colour>("99999999999"));
        Show(() => new StringBuilder().Append('x', -1));
        Show(() => new StringBuilder { Length = -1 });
        Show(() => After(new StringBuilder("a"), b => b[1] = 'x'));
        Show(() => new Rune(0xD800));
        Show(() => Encoding.GetEncoding("nope"));
        Show(() => Encoding.UTF8.GetBytes((string)null));
        Show(() => Version.Parse("1"));
        Show(() => After("", s => ArgumentException.ThrowIfNullOrWhiteSpace(s)));
    }

    static void WithNumbers()
    {
        Show(() => int.Parse("1.5"));
        Show(() => uint.Parse("-1"));
        Show(() => decimal.Parse("1e5"));
        Show(() => double.Parse(""));
        Show(() => int.Parse("1", (NumberStyles)513 | NumberStyles.AllowLeadingSign));
        Show(() => Math.Abs(int.Parse("-2147483648")));
        Show(() => Math.Clamp(1, 2, 0));
        Show(() => Math.Round(1.5, 16));
        Show(() => Math.Round(1.5m, 29));
        Show(() => Math.Sign(double.NaN));
        Show(() => int.CreateChecked(1e10));
        Show(() => 1.CompareTo((object)1L));
        Show(() => Convert.ToInt32(1e10));
        Show(() => Convert.ToInt32(new object()));
        Show(() => Convert.ToString(1, 3));
        Show(() => Convert.ToInt32("", 16));
        Show(() => Convert.ToUInt64(-1m));
        Show(() => Convert.FromHexString("0g"));
        Show(() => new decimal(1, 0, 0, false, 29));
        Show(() => (long)BigInteger.Pow(2, 64));
    }

    static void WithTimes()
    {
        Show(() => new DateTime(2023, 2, 29));
        Show(() => new DateOnly(2023, 13, 1));
        Show(() => new TimeOnly(24, 0));
        Show(() => DateTime.DaysInMonth(0, 1));
        Show(() => DateTime.Parse("soon"));
        Show(() => DateOnly.Parse("2024-02-30"));
        Show(() => DateOnly.Parse("2024-02-03 10:00"));
        Show(() => TimeOnly.Parse("25:00"));
        Show(() => DateTime.MinValue.ToString("Q"));
        Show(() => DateTime.MinValue.AddDays(double.NaN));
        Show(() => TimeSpan.FromDays(1e20));
        Show(() => TimeSpan.FromSeconds(double.NaN));
        Show(() => TimeSpan.FromSeconds(long.MaxValue));
    }

    static void WithTasks()
    {
        Show(() => After(Task.CompletedTask, t => t.Start()));
        Show(() => After(Task.Run(() => 1), t => t.Wait(-2)));
        Show(() => Task.WhenAll((Task)null, null));
        Show(() => Task.WhenAny(new List<Task>()));
        Show(() => Task.Run((Action)null));
        Show(() => Task.Run(() => (Task<int>)null).Result);
        Show(() => ValueTask.FromException<int>(new TimeoutException()).Result);
        Show(() => After(new TaskCompletionSource<int>(), s => s.SetException([])));
        Show(() => After(new CancellationTokenSource(), s =>
            {
                s.Token.Register(() => throw new TimeoutException());
                s.Cancel();
            }));
        Show(() => new SemaphoreSlim(0).Release(0));
        Show(() => new Lazy<Fussy>().Value);
        Show(() => new Lazy<string>().Value);
    }

    static void WithTypes()
    {
        Show(() => Activator.CreateInstance<Fussy>());
        Show(() => Activator.CreateInstance(typeof(List<>)));
        Show(() => Activator.CreateInstance(typeof(IDisposable)));
        Show(() => typeof(int).MakeGenericType(typeof(int)));
        Show(() => typeof(Dictionary<,>).MakeGenericType(typeof(int)));
        Show(() => typeof(int).GetGenericTypeDefinition());
        Show(() => Enum.GetNames(typeof(int)));
        Show(() => Colour.Red.HasFlag(DayOfWeek.Monday));
        Show(() => Enum.IsDefined(typeof(Colour), 1L));
        Show(() => After(typeof(Colour).GetField("Red"), f => f.SetValue(null, Colour.Green)));
        Show(() => typeof(Mistakes).GetMethod("Run").CreateDelegate<Func<int>>());
        Show(() => new MemoryStream().Read(new byte[1], 0, 2));
        Show(() => After(new StreamWriter(new MemoryStream()), w =>
            {
                w.Dispose();
                w.Write('a');
            }));
        Show(() => After(new MemoryStream([1]), s => s.ReadExactly(new byte[2])));
    }
}
