/// <summary>`Lazy`, locks, tasks, async streams and cancellation. Nothing printed depends on how threads interleave.</summary>
static class Tasks
{
    static readonly CancellationToken Cancelled = new(true);

    static void Await<T>(Func<Task<T>> start, [CallerLineNumber] int line = 0) =>
        Show(() => start().GetAwaiter().GetResult(), line);

    static async Task<int> Later(int delay)
    {
        await Task.Delay(delay);
        return delay;
    }

    static async Task Fail(string message)
    {
        await Task.Yield();
        throw new FormatException(message);
    }

    static async IAsyncEnumerable<int> Count(
        List<object> log,
        [EnumeratorCancellation] CancellationToken token = default
    )
    {
        try
        {
            for (int i = 0; i < 4; i++)
            {
                await Task.Delay(1, token);
                yield return i;
            }
        }
        finally
        {
            await Task.Yield();
            log.Add("closed");
        }
    }

    public static void Run()
    {
        Locks();
        Combining();
        Cancelling();
        Loops();
    }

    static void Locks()
    {
        Show(() =>
        {
            int runs = 0;
            var lazy = new Lazy<int>(() => throw new FormatException($"{++runs}"));
            try
            {
                _ = lazy.Value;
            }
            catch { }
            return lazy.Value;
        });
        Show(() => Each(new Lazy<List<int>>(LazyThreadSafetyMode.None).Value, new Lazy<int>(() => 1)));
        Show(() =>
        {
            var gate = new Lock();
            lock (gate)
                return Each(gate.TryEnter(5), gate.TryEnter(TimeSpan.Zero), gate.IsHeldByCurrentThread);
        });
        Show(() => After(new object(), Monitor.Exit));
        Show(() =>
        {
            long n = 6;
            return Each(
                Interlocked.CompareExchange(ref n, 1, 5),
                Interlocked.Or(ref n, 1),
                Interlocked.Add(ref n, long.MaxValue)
            );
        });
        Show(() => new SemaphoreSlim(1, 1).Release());
        Show(() => new SemaphoreSlim(2, 1));
        Show(() => After(new SemaphoreSlim(1), s => s.Dispose()).Wait(0));
        Show(() => After(new CountdownEvent(2), c =>
            {
                Task.Run(() => c.Signal());
                Task.Run(() => c.Signal());
                c.Wait();
            }).IsSet);
        Show(() => After(new Mutex(), m =>
            {
                m.WaitOne();
                m.ReleaseMutex();
                m.ReleaseMutex();
            }));
        Show(() => new Semaphore(1, 2) is var s ? Each(s.WaitOne(0), s.WaitOne(0), s.Release(2)) : null);
        Show(() => After(new Thread(() => { }) { Priority = ThreadPriority.Lowest }, t =>
            {
                t.Start();
                t.Join(TimeSpan.FromSeconds(9));
            }).ThreadState);
        Show(() => After(new Thread(() => { }), t =>
            {
                t.Start();
                t.Start();
            }));
    }

    static void Combining()
    {
        Await(async () =>
        {
            List<int> order = [];
            await foreach (var task in Task.WhenEach(Later(200), Later(1), Later(100)))
                order.Add(await task);
            return order;
        });
        Await(async () =>
        {
            var all = Task.WhenAll(
                Task.FromException(new FormatException("a")),
                Task.FromException(new FormatException("b"))
            );
            try
            {
                await all;
            }
            catch (FormatException) { }
            return all.Exception.Message;
        });
        Show(() => After(Fail("a"), t => t.Wait()));
        Show(() =>
            After(0, _ => Task.WaitAll(Task.FromException(new FormatException("a")), Task.FromCanceled(Cancelled)))
        );
        Show(() =>
            Each(
                Task.WaitAll([Task.Delay(-1)], 1),
                Task.WaitAny([Task.Delay(-1)], TimeSpan.Zero),
                Task.WaitAny([Task.Delay(-1), Later(1)], 9000)
            )
        );
        Await(() => Later(9000).WaitAsync(TimeSpan.FromMilliseconds(1), CancellationToken.None));
        Show(() => Task.WhenAny());
        Show(() =>
            Each(
                Task<int>.Factory.StartNew(() => 3).Result,
                Task.Factory.ContinueWhenAll([Later(1), Later(2)], all => all.Sum(t => t.Result)).Result,
                Task.Factory.ContinueWhenAny([Later(1)], t => t.Result).Result
            )
        );
        Show(() => After(new List<int>(), log => Task.Factory.StartNew(() =>
                    {
                        Task.Factory.StartNew(
                            () =>
                            {
                                Thread.Sleep(5);
                                log.Add(1);
                            },
                            TaskCreationOptions.AttachedToParent
                        );
                    })
                    .Wait()));
        Show(() =>
            Each(
                Task.CurrentId,
                Task.Run(() => Task.CurrentId) is var task && task.Result == task.Id,
                Task.CompletedTask.Status,
                Task.Delay(-1).Status
            )
        );
        Show(() => After(new TaskCompletionSource<int>(), s => s.SetFromTask(Task.FromResult(4))).Task.Result);
        Show(() => After(new TaskCompletionSource(), s =>
            {
                s.SetResult();
                s.SetCanceled();
            }));
        Await(async () =>
        {
            var done = new TaskCompletionSource<int>();
            ((IProgress<int>)new Progress<int>(done.SetResult)).Report(5);
            return await done.Task;
        });
        Await(async () =>
        {
            using var timer = new PeriodicTimer(TimeSpan.FromMilliseconds(2));
            int ticks = 0;
            while (await timer.WaitForNextTickAsync())
                if (++ticks == 3)
                    timer.Dispose();
            return ticks;
        });
        Await(async () =>
        {
            List<object> log = [];
            await foreach (int i in Count(log))
                if (i == 2)
                    break;
                else
                    log.Add(i);
            return log;
        });
        Show(() => Count([]).ToBlockingEnumerable());
    }

    static void Cancelling()
    {
        Await(async () =>
        {
            var source = new CancellationTokenSource();
            await foreach (int i in Count([]).WithCancellation(source.Token))
                source.Cancel();
            return 0;
        });
        Show(() => Each(new Task(() => { }, Cancelled).Status, Task.Delay(5, Cancelled).Status));
        Show(() => Task.Run(() => 1, Cancelled).Result);
        Await(() =>
        {
            var source = new CancellationTokenSource();
            return Task.Run(
                () =>
                {
                    source.Cancel();
                    source.Token.ThrowIfCancellationRequested();
                    return 1;
                },
                source.Token
            );
        });
        Await(async () =>
        {
            var task = Task.Delay(5, Cancelled);
            try
            {
                await task;
                return false;
            }
            catch (TaskCanceledException e)
            {
                return e.Task == task && e.CancellationToken == Cancelled;
            }
        });
        Await(() => Later(9000).WaitAsync(new CancellationTokenSource(1).Token));
        Show(() => Task.FromCanceled(default));
        Show(() => Task.WhenAny(Task.Run(() => throw new OperationCanceledException())).Result.Status);
        Show(() => After(new List<int>(), log =>
            {
                var source = new CancellationTokenSource();
                source.Token.Register(() => log.Add(1));
                source.Token.Register(() => log.Add(2));
                source.Cancel(true);
            }));
        Show(() => new CancellationTokenSource(-2));
        Show(() => Task.Delay(TimeSpan.FromSeconds(-1)));
        Show(() => After(new CancellationTokenSource(), s => s.Dispose()).Token);
    }

    static void Loops()
    {
        var one = new ParallelOptions { MaxDegreeOfParallelism = 1 };
        Show(() =>
        {
            long total = 0;
            Parallel.For(0L, 100, () => 0L, (i, _, sum) => sum + i, sum => Interlocked.Add(ref total, sum));
            return total;
        });
        Show(() => Parallel.For(0, 9, one, (i, loop) =>
            {
                if (i == 4)
                    loop.Break();
            }) is var result ? Each(result.IsCompleted, result.LowestBreakIteration) : null);
        Show(() => After(new long[3], seen => Parallel.ForEach("abc", (c, _, i) => seen[i] = c)));
        Show(() => Parallel.ForEach([1], one, _ => throw new FormatException("a")));
        Show(() => Parallel.For(0, 1, new ParallelOptions { CancellationToken = Cancelled }, _ => { }));
        Await(async () =>
        {
            int total = 0;
            await Parallel.ForEachAsync([1, 2, 3], async (i, token) => Interlocked.Add(ref total, await Later(i)));
            await Parallel.ForAsync(0, 3, one, async (i, _) => total += i);
            return total;
        });
        Show(() => Enumerable.Range(1, 9).AsParallel().AsOrdered().Where(i => i % 2 == 0).Select(i => i * i).ToList());
    }
}
