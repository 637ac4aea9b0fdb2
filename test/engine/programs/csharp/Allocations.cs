using System.Threading.Tasks;

static class Allocations
{
    struct Pair
    {
        public double X,
            Y;
    }

    [Flags]
    enum Mode : short
    {
        A = 1,
        B = 2,
    }

    class Mixed
    {
        byte a;
        long b;
        byte c;
        int d;
        short e;
    }

    static object o;
    static Pair pair;
    static Mode mode = Mode.A;
    static double? maybe = 1;
    static long n = 1234567;
    static string s = "abcdefgh";
    static readonly HashSet<long> Set = [1, 2];
    static readonly List<long> Empty = [];

    static bool IsNull<T>(T x) => x == null;

    static int Compare<T>(T x) => x is IComparable<double> c ? c.CompareTo(1) : 0;

    static long Many(params long[] values) => values.Length;

    static long Spanned(params ReadOnlySpan<long> values) => values.Length;

    static IEnumerable<int> Count()
    {
        yield return 1;
    }

    static void Nothing() { }

    static async Task Idle() => await Task.CompletedTask;

    static async Task<long> Million()
    {
        await Task.CompletedTask;
        return 1000000;
    }

    static async ValueTask<long> Cheap()
    {
        await Task.CompletedTask;
        return 1000000;
    }

    public static void Measure(Action run, [CallerArgumentExpression(nameof(run))] string text = null)
    {
        run();
        long before = GC.GetAllocatedBytesForCurrentThread();
        run();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine(
            $"{bytes, 6} {string.Join(' ', text.Split((char[])null, StringSplitOptions.RemoveEmptyEntries)[2..])}"
        );
    }

    public static void Run()
    {
        Measure(() => o = n);
        Measure(() => o = maybe);
        Measure(() => o = pair);
        Measure(() => o = new Mixed());
        Measure(() => o = new byte[9]);
        Measure(() => o = new Pair[3]);
        Measure(() => o = new int[2, 3]);
        Measure(() => IsNull(1.5));
        Measure(() => Compare(1.5));
        Measure(() => pair.GetHashCode());
        Measure(() => mode.GetHashCode());
        Measure(() => mode.ToString());
        Measure(() => mode.HasFlag(Mode.B));
        Measure(() => Many(n, n));
        Measure(() => Spanned(n, n));
        Measure(() => Count().GetEnumerator());
        Measure(() => o = new Action(Set.TrimExcess));
        Measure(() =>
        {
            long u = n;
            o = () => u;
        });
        Measure(() =>
        {
            Action a = Nothing;
            a += Nothing;
            a += Nothing;
            a += Nothing;
            a -= Nothing;
        });
        Measure(() =>
        {
            foreach (long v in Set) { }
        });
        Measure(() =>
        {
            foreach (long v in (IEnumerable<long>)Set) { }
        });
        Measure(() =>
        {
            foreach (long v in (IEnumerable<long>)Empty) { }
        });
        Measure(() => ((IEnumerable<int>)new int[1]).GetEnumerator());
        Measure(() => o = new Exception());
        Measure(() => o = new ArgumentOutOfRangeException(s, s));
        Measure(() => o = new InvalidOperationException());
        Measure(() => o = Tuple.Create(1, s));
        Measure(() => o = s + n);
        Measure(() => o = $"{s}{n}{mode}{1.5:F1}");
        Measure(() => o = s + s + s + s);
        Measure(() => o = s + s + "");
        Measure(() => o = s + s + s + s + s);
        Measure(() => 5.ToString());
        Measure(() => 5000.ToString());
        Measure(() => 1.5.ToString());
        Measure(() => 'c'.ToString());
        Measure(() => string.Format("{0} {1}", n, s));
        Measure(() => s.Substring(2));
        Measure(() => s.ToUpper());
        Measure(() => s.ToLower());
        Measure(() => s.Replace("cd", "x"));
        Measure(() => s.Split('c'));
        Measure(() => s.Split('a', StringSplitOptions.RemoveEmptyEntries));
        Measure(() => s.Trim('a'));
        Measure(() => s.PadLeft(20));
        Measure(() => s.ToCharArray());
        Measure(() => string.Join(",", Set));
        Measure(() => int.Parse("123"));
        Measure(() => s.Contains("DE", StringComparison.OrdinalIgnoreCase));
        Measure(() => new StringBuilder());
        Measure(() => new StringBuilder().Append(n).Append('c').ToString());
        Measure(() =>
        {
            var b = new StringBuilder();
            for (int i = 0; i < 3000; i++)
                b.Append(s).Append(i);
        });
        Measure(() => new StringBuilder().Append('x', 40).Clear().Append(s));
        Measure(() => new StringBuilder(s).Insert(1, s).Insert(0, s).Remove(1, 2));
        Measure(() => new StringBuilder().Append($"{s}{s}{s}"));
        Measure(() => Idle());
        Measure(() => Million());
        Measure(() => Cheap());
        Measure(() => new List<int>());
        Measure(() =>
        {
            var l = new List<long>();
            for (int i = 0; i < 100; i++)
                l.Add(i);
            l.Sort();
            l.Contains(5);
        });
        Measure(() => new List<long>(Set).ToArray());
        Measure(() => o = (List<int>)[1, 2, 3]);
        Measure(() => new Dictionary<int, int>());
        Measure(() =>
        {
            var d = new Dictionary<int, string>();
            for (int i = 0; i < 100; i++)
                d[i] = s;
            o = d.Keys;
        });
        Measure(() => new Dictionary<string, long>(10) { [s] = 1 });
        Measure(() => new Dictionary<Mode, byte> { [mode] = 1 }.ContainsKey(mode));
        Measure(() => ((IEnumerable)new Dictionary<int, int> { [1] = 1 }).GetEnumerator());
        Measure(() => new HashSet<int> { 1, 2, 3, 4 });
        Measure(() => new HashSet<long>(Set));
        Measure(() => new HashSet<(int, int)> { (1, 2) }.Contains((1, 2)));
        Measure(() => new Queue<int>().Enqueue(1));
        Measure(() => new Stack<long>().Push(1));
        Measure(() => System.Threading.Thread.Sleep(1));
    }
}
