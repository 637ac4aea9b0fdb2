using System.Collections.Concurrent;
using System.Diagnostics;
using System.Reflection;
using System.Threading.Channels;

/// <summary>Small whole programs, which mix the areas as people do.</summary>
static class Everyday
{
    record Order(int Id, string Customer, decimal Total, DateOnly Day, State State);

    enum State : byte
    {
        New,
        Paid,
        Shipped = 5,
    }

    const string Csv = """
        1, Ann ,"1,019.99",2024-01-31,paid
        2,bob,5,2024-02-29,NEW
        3,Ann,0.105,2024-02-01,5
        """;

    static IEnumerable<Order> Orders() =>
        from line in Csv.Split('\n')
        let cells = line.Replace("\"1,", "1").Replace("\"", null).Split(',', StringSplitOptions.TrimEntries)
        select new Order(
            int.Parse(cells[0]),
            cells[1],
            decimal.Parse(cells[2], CultureInfo.InvariantCulture),
            DateOnly.Parse(cells[3]),
            Enum.Parse<State>(cells[4], true)
        );

    readonly record struct Celsius(double Degrees) : ISpanFormattable, IComparable<Celsius>
    {
        public int CompareTo(Celsius other) => Degrees.CompareTo(other.Degrees);

        public string ToString(string format, IFormatProvider provider) => Degrees.ToString(format, provider) + "°";

        public bool TryFormat(Span<char> room, out int length, ReadOnlySpan<char> format, IFormatProvider provider) =>
            room.TryWrite(provider, $"{Degrees:F1}C", out length);
    }

    class Refused(string message, Exception inner) : InvalidOperationException(message, inner);

    class Account : IAsyncDisposable
    {
        public readonly List<string> Log = [];
        public event EventHandler<decimal> Changed;
        public required string Owner { get; init; }
        public decimal Balance
        {
            get;
            set
            {
                ArgumentOutOfRangeException.ThrowIfNegative(value);
                Changed?.Invoke(this, field = value);
            }
        }

        public async ValueTask DisposeAsync()
        {
            await Task.Delay(1).ConfigureAwait(false);
            Log.Add("closed");
        }
    }

    static object Make(Type type) =>
        type.GetConstructors().MaxBy(c => c.GetParameters().Length) is { } best
            ? best.Invoke([
                .. best.GetParameters().Select(p => p.ParameterType == typeof(string) ? p.Name : Make(p.ParameterType)),
            ])
            : Activator.CreateInstance(type);

    record Engine(string Kind);

    record Car(Engine Engine, int Doors, State State);

    public static void Run()
    {
        Reports();

        Modelling();
        Concurrency();
        Surroundings();
    }

    static void Reports()
    {
        Show(() =>
            Orders()
                .GroupBy(o => (o.Day.Year, o.Day.Month))
                .Select(g =>
                    $"{g.Key, -12}{g.Sum(o => o.Total), 10:N2}{g.Average(o => o.Total), 12:C}{g.Max(o => o.Day):MMM d}"
                )
        );
        Show(() =>
            Orders()
                .ToLookup(o => o.Customer, StringComparer.InvariantCultureIgnoreCase)["ANN"]
                .OrderByDescending(o => o.State)
        );
        Show(() => Orders().Zip(Orders().Skip(1), (a, b) => b.Day.DayNumber - a.Day.DayNumber));
        Show(() =>
            Enumerable
                .Range(1, 3)
                .Select(n =>
                    Math.Round(1000m * (decimal)Math.Pow(1.05, n) / 7, 4, MidpointRounding.ToZero)
                        .ToString("0,0.00##;(0);-")
                )
        );
        Show(() =>
            "the cat and The hat; the end."
                .ToLowerInvariant()
                .Split(" ;.".ToCharArray(), StringSplitOptions.RemoveEmptyEntries)
                .CountBy(w => w)
                .OrderByDescending(p => p.Value)
                .ThenBy(p => p.Key, StringComparer.Ordinal)
                .Take(3)
        );
        Show(() =>
            Each(
                $"{new Celsius(21.55), 8}",
                string.Format("{0,8:F0}|{0}", new Celsius(1)),
                new Celsius(2) + "",
                string.Join(' ', new[] { new Celsius(3), new Celsius(4) }),
                new StringBuilder().Append(new Celsius(5)).AppendFormat("{0}", new Celsius(6))
            )
        );
        Show(() =>
            Each(
                $"{TimeSpan.FromMinutes(135.5):h\\hmm}",
                $"{123456789L / 1024.0 / 1024:0.## MB}",
                $"{5551234567:(###) ###-####}",
                $"{State.Shipped:D}{State.Paid, 6:G}{State.Paid:X}",
                $"{1e-7f}{float.Epsilon}{(double)1.1f}"
            )
        );
        Show(() =>
            FormattableString.Invariant($"{1.5} {new DateTime(2020, 1, 2):D}") + ((FormattableString)$"{1, 2:x}").Format
        );
        Show(() => After((CultureInfo)CultureInfo.InvariantCulture.Clone(), c =>
            {
                c.NumberFormat.NumberDecimalSeparator = ",";
                c.NumberFormat.NumberGroupSeparator = ".";
            }) is var c ? Each(1234.5.ToString("N1", c), double.Parse("1.234,5", c)) : null);
        Show(() => CultureInfo.InvariantCulture.CompareInfo.IndexOf("Hello", "LL", CompareOptions.IgnoreCase));
    }

    static void Modelling()
    {
        Show(() => Make(typeof(Car)));
        Show(() =>
            typeof(Order)
                .GetProperties()
                .Select(p => $"{p.Name}:{p.PropertyType.Name}={p.GetValue(Orders().First())}:{p.CanWrite}")
        );
        Show(() => After(new Account { Owner = "a" }, a =>
            {
                a.Changed += (sender, now) => a.Log.Add($"{((Account)sender).Owner}{now}");
                a.Balance += 2.50m;
            }).Log);
        Show(() => new Account { Owner = "a", Balance = -1 });
        Show(() =>
        {
            try
            {
                try
                {
                    _ = checked((byte)int.Parse("300"));
                    return null;
                }
                catch (OverflowException e)
                {
                    throw new Refused("no", e) { Data = { ["k"] = 1 } };
                }
            }
            catch (Exception e) when (e.InnerException is ArithmeticException)
            {
                return Each(e.GetBaseException().Message, e.Data["k"], e.ToString().Split('\n')[..2], e.Source is null);
            }
        });
        Show(() =>
            Each(
                new AggregateException(new AggregateException(new TimeoutException()), new KeyNotFoundException())
                    .Flatten()
                    .Message,
                new ObjectDisposedException("x").Message,
                new NotImplementedException().Message,
                new ArgumentException("m", "p").Message
            )
        );
        Show(() => (string)(object)1);
        Show(() => (long)(object)1);
        Show(() =>
        {
            try
            {
                _ = int.Parse("x");
                return null;
            }
            catch (FormatException e)
            {
                return Each(e.TargetSite is not null, e.StackTrace.Contains(nameof(Modelling)));
            }
        });
        Show(() =>
            Each(
                MethodBase.GetCurrentMethod().Name.Contains(nameof(Modelling)),
                MethodBase.GetCurrentMethod().DeclaringType.DeclaringType
            )
        );
        Show(() =>
        {
            dynamic value = 2;
            return value * 3 + "x".Length;
        });
    }

    static void Concurrency()
    {
        static async Task<object> Pipeline()
        {
            var channel = Channel.CreateBounded<int>(2);
            Task producer = Task.Run(async () =>
            {
                for (int i = 0; i < 5; i++)
                    await channel.Writer.WriteAsync(i);
                channel.Writer.Complete();
            });
            await using var account = new Account { Owner = "a" };
            await foreach (int item in channel.Reader.ReadAllAsync())
                account.Log.Add($"{item}");
            await producer;
            return account.Log;
        }
        Show(() => Pipeline().Result);
        Show(() =>
        {
            var gate = new SemaphoreSlim(2);
            int inside = 0,
                most = 0;
            Task.WhenAll(
                    Enumerable
                        .Range(0, 6)
                        .Select(async _ =>
                        {
                            await gate.WaitAsync();
                            lock (gate)
                                most = Math.Max(most, ++inside);
                            await Task.Delay(30);
                            lock (gate)
                                inside--;
                            gate.Release();
                        })
                )
                .Wait();
            return most;
        });
        Show(() =>
        {
            int total = 0;
            Thread[] workers = [.. Enumerable.Range(1, 3).Select(n => new Thread(() => Interlocked.Add(ref total, n)))];
            Array.ForEach(workers, w => w.Start());
            Array.ForEach(workers, w => w.Join());
            return total;
        });
        Show(() =>
            After(new ConcurrentDictionary<int, int>(), counts =>
                    Parallel.For(0, 99, i => counts.AddOrUpdate(i % 3, 1, (_, n) => n + 1))
                )
                .OrderBy(p => p.Key)
        );
        Show(() =>
        {
            var jobs = new BlockingCollection<int>();
            var sum = Task.Run(() => jobs.GetConsumingEnumerable().Sum());
            jobs.Add(1);
            jobs.Add(2);
            jobs.CompleteAdding();
            return sum.Result;
        });
        Show(() =>
            Task.Run(() => 2)
                .ContinueWith(t => t.Result / (t.Result - 2))
                .ContinueWith(t => t.Exception.InnerException.Message, TaskContinuationOptions.OnlyOnFaulted)
                .Result
        );
        Show(() => Task.FromResult(1).ContinueWith(_ => 0, TaskContinuationOptions.OnlyOnFaulted).Result);
        Show(() =>
            Each(
                Task.FromResult(1),
                new ValueTask<int>(4),
                new ValueTask<string>(Task.FromResult("a")),
                new CancellationToken()
            )
        );
        Show(() =>
        {
            using var outer = new CancellationTokenSource();
            var linked = CancellationTokenSource.CreateLinkedTokenSource(outer.Token);
            linked.CancelAfter(5);
            try
            {
                Task.Delay(-1, linked.Token).Wait();
            }
            catch (AggregateException e)
            {
                e.Handle(inner => inner is OperationCanceledException);
            }
            return Each(outer.IsCancellationRequested, linked.IsCancellationRequested);
        });
        Show(() => After(Stopwatch.StartNew(), _ => Thread.Sleep(20)).ElapsedMilliseconds >= 15);
    }

    static void Surroundings()
    {
        Show(() => After(0, _ =>
            {
                Environment.SetEnvironmentVariable("SOME_SETTING", "1");
                Debug.Assert(true, $"{1}");
            }) + Environment.GetEnvironmentVariable("SOME_SETTING"));
        Show(() =>
            Each(GC.GetTotalMemory(false) > 0, GC.GetGeneration(new object()) >= 0, Environment.ProcessorCount > 0)
        );
        Show(() =>
            Each(
                Path.Combine("a", "b.txt"),
                Path.GetFileNameWithoutExtension("a/b.c.d"),
                Path.ChangeExtension("a.b", "c"),
                Path.Join("a", "b", "c", "d"),
                Path.GetExtension("a.b".AsSpan()).ToString(),
                Path.GetRelativePath("/a/b", "/a/c/d"),
                Path.GetFullPath("../x/./y", "/a/b")
            )
        );
        Show(() => After(0, _ => Console.CancelKeyPress += (_, e) => e.Cancel = true));
        Show(() => new WeakReference<string>("a", false).TryGetTarget(out _));
    }
}
