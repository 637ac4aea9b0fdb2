using System.Collections.Concurrent;

/// <summary>Each result is the same in every order that real threads may take.</summary>
static class Threads
{
    [ThreadStatic]
    static int t_number;

    [ThreadStatic]
    static string t_text;

    [ThreadStatic]
    static (long, string) t_pair;

    static volatile bool s_isDone;

    static T OnAnother<T>(Func<T> get)
    {
        T result = default;
        var thread = new Thread(() => result = get());
        thread.Start();
        thread.Join();
        return result;
    }

    static void Together(params Action[] actions)
    {
        Thread[] threads = [.. actions.Select(action => new Thread(() => action()))];
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
    }

    static string Outcome(Action act)
    {
        try
        {
            act();
            return "done";
        }
        catch (Exception e)
        {
            return $"{e.GetType().Name}: {e.Message}";
        }
    }

    /// <summary>Four tasks each read a balance, sleep and write it, inside `guard`.</summary>
    static int Deposits(Action<Action> guard)
    {
        int balance = 0;
        Task.WaitAll(
            Enumerable
                .Range(0, 4)
                .Select(_ =>
                    Task.Run(() =>
                        guard(() =>
                        {
                            int before = balance;
                            Thread.Sleep(5);
                            balance = before + 1;
                        })
                    )
                )
        );
        return balance;
    }

    static Action<Action> Between(Action enter, Action exit) =>
        work =>
        {
            enter();
            work();
            exit();
        };

    public static void Run()
    {
        Show(() =>
            After(Task.Run(() => Thread.Sleep(400)), task => Console.WriteLine(task.Wait(40)))
                .Wait(5000)
        );
        Identities();
        Locks();
        ReadersAndWriters();
        Handovers();
        Partitions();
        new Thread(() =>
        {
            Thread.Sleep(50);
            Console.WriteLine("the program waits for this");
        }).Start();
    }

    static void Identities()
    {
        int main = Environment.CurrentManagedThreadId;
        (t_number, t_text, t_pair) = (1, "main", (2, "main"));
        Show(() =>
            OnAnother(() => Each(t_number++, t_text ??= "other", t_pair, t_pair = (3, "other")))
        );
        Show(() => Each(t_number, t_text, t_pair));
        Show(() =>
            OnAnother(() =>
                Each(
                    Environment.CurrentManagedThreadId == main,
                    Environment.CurrentManagedThreadId == Thread.CurrentThread.ManagedThreadId,
                    Thread.CurrentThread.IsThreadPoolThread
                )
            )
        );
        Show(() =>
            Task.Run(() =>
                Each(
                    Thread.CurrentThread.ManagedThreadId == main,
                    Thread.CurrentThread.IsThreadPoolThread,
                    Thread.CurrentThread.IsBackground,
                    t_text
                )
            ).Result
        );
        Show(() => Outcome(new Thread(() => { }).Join));
        Show(() =>
            OnAnother(() =>
                Outcome(() =>
                {
                    Thread.CurrentThread.Interrupt();
                    Thread.Sleep(Timeout.Infinite);
                })
            )
        );
    }

    static void Locks()
    {
        var (gate, modern, mutex, semaphore, shared) = (
            new object(),
            new Lock(),
            new Mutex(),
            new SemaphoreSlim(1),
            new ReaderWriterLockSlim()
        );
        Show(() =>
            Deposits(work =>
            {
                lock (gate)
                    work();
            })
        );
        Show(() => Deposits(Between(modern.Enter, modern.Exit)));
        Show(() => Deposits(Between(() => mutex.WaitOne(), mutex.ReleaseMutex)));
        Show(() => Deposits(Between(semaphore.Wait, () => semaphore.Release())));
        Show(() => Deposits(Between(shared.EnterWriteLock, shared.ExitWriteLock)));
        lock (gate)
            Show(() =>
                OnAnother(() =>
                    Each(
                        Monitor.IsEntered(gate),
                        Monitor.TryEnter(gate),
                        Monitor.TryEnter(gate, 5),
                        Outcome(() => Monitor.Exit(gate)),
                        Outcome(() => Monitor.Pulse(gate))
                    )
                )
            );
        lock (modern)
            Show(() =>
                OnAnother(() =>
                    Each(modern.IsHeldByCurrentThread, modern.TryEnter(), Outcome(modern.Exit))
                )
            );
        mutex.WaitOne();
        Show(() => OnAnother(() => Each(mutex.WaitOne(5), Outcome(mutex.ReleaseMutex))));
        mutex.ReleaseMutex();
        Show(() =>
            Outcome(() =>
            {
                lock ((object)null) { }
            })
        );
        Show(() => Outcome(() => Monitor.Exit(null)));
    }

    static void ReadersAndWriters()
    {
        Func<ReaderWriterLockSlim, bool>[] modes =
        [
            l => l.TryEnterReadLock(0),
            l => l.TryEnterWriteLock(0),
            l => l.TryEnterUpgradeableReadLock(0),
        ];
        foreach (LockRecursionPolicy policy in Enum.GetValues<LockRecursionPolicy>())
        foreach (var first in modes)
        foreach (var second in modes)
        {
            ReaderWriterLockSlim Held() => After(new ReaderWriterLockSlim(policy), l => first(l));
            Show(() => Held() is var l && OnAnother(() => second(l)));
            foreach (var third in modes)
                Show(() =>
                    Held() is var l && second(l)
                        ? Each(
                            l.RecursiveReadCount,
                            l.RecursiveWriteCount,
                            l.RecursiveUpgradeCount,
                            l.CurrentReadCount,
                            l.IsReadLockHeld,
                            third(l)
                        )
                        : null
                );
        }
        var idle = new ReaderWriterLockSlim();
        Show(() =>
            Each(
                Outcome(idle.ExitReadLock),
                Outcome(idle.ExitWriteLock),
                Outcome(idle.ExitUpgradeableReadLock)
            )
        );
        Show(() =>
            Each(
                Outcome(idle.EnterReadLock),
                Outcome(idle.Dispose),
                Outcome(idle.ExitReadLock),
                Outcome(idle.Dispose),
                Outcome(idle.EnterReadLock)
            )
        );
    }

    static void Handovers()
    {
        foreach (bool consumerFirst in new[] { true, false })
        {
            var (queue, taken) = (new Queue<int>(), new List<int>());
            void Produce()
            {
                for (int i = 0; i < 4; i++)
                {
                    Thread.Sleep(2);
                    lock (queue)
                    {
                        queue.Enqueue(i);
                        Monitor.Pulse(queue);
                    }
                }
            }
            void Consume()
            {
                lock (queue)
                    while (taken.Count < 4)
                        if (queue.TryDequeue(out int item))
                            taken.Add(item);
                        else
                            Monitor.Wait(queue);
            }
            Together(consumerFirst ? [Consume, Produce] : [Produce, Consume]);
            Show(() => taken);
        }
        var go = new ManualResetEventSlim();
        var waiter = new Thread(() => go.Wait());
        waiter.Start();
        go.Set();
        while (waiter.IsAlive) { }
        Show(() => waiter.ThreadState);

        new Thread(() => s_isDone = true).Start();
        while (!s_isDone) { }
        var mail = new ConcurrentQueue<int>();
        Task.Run(() => mail.Enqueue(7));
        int letter;
        while (!mail.TryDequeue(out letter)) { }
        Show(() => letter);

        var line = new BlockingCollection<int>();
        Task producer = Task.Run(() =>
        {
            for (int i = 0; i < 4; i++)
            {
                Thread.Sleep(2);
                line.Add(i);
            }
            line.CompleteAdding();
        });
        Task<int> consumer = Task.Run(() => line.GetConsumingEnumerable().Sum());
        Task.WaitAll(producer, consumer);
        Show(() => consumer.Result);

        int made = 0;
        var lazy = new Lazy<int>(() =>
        {
            Thread.Sleep(5);
            return ++made;
        });
        Show(() => Task.WhenAll(Task.Run(() => lazy.Value), Task.Run(() => lazy.Value)).Result);
    }

    static void Partitions()
    {
        var seen = new ConcurrentQueue<object>();
        object Seen(ParallelLoopResult result) =>
            Each(
                result.IsCompleted,
                After(seen.Select(item => $"{item}").Order().ToArray(), _ => seen.Clear())
            );
        string[] letters = ["a", "b", "c", "d", "e"];
        Show(() =>
            Seen(Parallel.ForEach(Partitioner.Create(0, 10, 4), range => seen.Enqueue(range)))
        );
        Show(() =>
            Seen(
                Parallel.ForEach(
                    Partitioner.Create(long.MaxValue - 5, long.MaxValue, 4),
                    (range, _, index) => seen.Enqueue((range, index))
                )
            )
        );
        Show(() =>
            Seen(
                Parallel.ForEach(
                    Partitioner.Create(letters, true),
                    new ParallelOptions(),
                    (letter, _, index) => seen.Enqueue(letter + index)
                )
            )
        );
        Show(() => Seen(Parallel.ForEach(Partitioner.Create(letters, false), letter => { })));
        Show(() =>
            After(new int[1], sum =>
                Parallel.ForEach(
                    Partitioner.Create(1, 101),
                    () => 0,
                    (range, _, local) =>
                        local + Enumerable.Range(range.Item1, range.Item2 - range.Item1).Sum(),
                    local => Interlocked.Add(ref sum[0], local)
                )
            )
        );
        Show(() =>
            Partitioner
                .Create(letters, false)
                .GetPartitions(3)
                .Select(part =>
                {
                    string text = "";
                    while (part.MoveNext())
                        text += part.Current;
                    return text;
                })
        );
        Show(() =>
            Partitioner
                .Create(letters.Skip(1))
                .AsParallel()
                .AsOrdered()
                .Select(letter => letter + "!")
                .ToList()
        );
        Show(() => Partitioner.Create(3, 3));
        Show(() => Partitioner.Create(0, 3, 0));
    }
}
