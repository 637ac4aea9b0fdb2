using System.Collections.Concurrent;
using System.Runtime.InteropServices;

static class Waiting
{
    static readonly AsyncLocal<string> Ambient = new();

    class Pump : SynchronizationContext
    {
        public readonly BlockingCollection<Action> Posted = [];

        public override void Post(SendOrPostCallback callback, object state) => Posted.Add(() => callback(state));
    }

    static async Task<string> Nested()
    {
        string before = Ambient.Value;
        Ambient.Value = "inner";
        await Task.Delay(1);
        return $"{before} {Ambient.Value} {await Task.Run(() => Ambient.Value)}";
    }

    static async Task<string> ComesBack()
    {
        await Task.Delay(20);
        string first = $"{SynchronizationContext.Current}";
        await Task.Delay(20).ConfigureAwait(false);
        return $"{first}, then {SynchronizationContext.Current is null}";
    }

    public static void Run()
    {
        Ambient.Value = "outer";
        Show(() => Each(Nested().Result, Ambient.Value));
        var pump = new Pump();
        SynchronizationContext.SetSynchronizationContext(pump);
        Task<string> pumped = ComesBack();
        pump.Posted.Take()();
        SynchronizationContext.SetSynchronizationContext(null);
        Show(() => Each(pumped.Result, pump.Posted.Count));

        Task<int> polled = Task.Run(Nested).ContinueWith(done => done.Result.Length);
        while (!polled.IsCompleted) { }
        using var limit = new CancellationTokenSource(10);
        while (!limit.IsCancellationRequested) { }
        Show(() => polled.Result);

        Task failed = Task.FromException(new FormatException("bad"));
        Task skipped = failed.ContinueWith(_ => { }, TaskContinuationOptions.OnlyOnRanToCompletion);
        Show(() =>
            Each(
                failed
                    .ContinueWith(
                        (done, state) => $"{state} {done.Exception.InnerException.Message}",
                        7,
                        TaskContinuationOptions.OnlyOnFaulted
                    )
                    .Result,
                skipped.ContinueWith(done => done.Status).Result
            )
        );
        Show(() => Task.Factory.StartNew(() => Task.FromResult(3)).Unwrap().Result);

        using AutoResetEvent turn = new(false),
            other = new(false);
        ThreadPool.QueueUserWorkItem(_ => other.Set());
        Show(() =>
            Each(
                WaitHandle.WaitAny([turn, other]),
                other.WaitOne(5),
                new SemaphoreSlim(0).WaitAsync(5).Result,
                new ManualResetEventSlim().Wait(5)
            )
        );
        Show(() => new ManualResetEventSlim().Wait(-1, limit.Token));
        using var countdown = new CountdownEvent(3);
        using (new Timer(_ => _ = countdown.IsSet || countdown.Signal(), null, 1, 30))
            countdown.Wait();
        object gate = new();
        lock (gate)
        {
            Task.Run(() =>
            {
                lock (gate)
                    Monitor.Pulse(gate);
            });
            Show(() => Each(Monitor.Wait(gate), Monitor.Wait(gate, 5), Monitor.IsEntered(gate)));
        }

        long total = 0;
        var serial = new ParallelOptions { MaxDegreeOfParallelism = 1 };
        Parallel.For(0, 100, () => 0L, (i, _, sum) => sum + i, sum => Interlocked.Add(ref total, sum));
        Parallel
            .ForEachAsync([1, 2, 3], new ParallelOptions { MaxDegreeOfParallelism = 2 }, async (n, token) =>
            {
                await Task.Delay(1, token);
                Interlocked.Add(ref total, n);
            })
            .Wait();
        Show(() => Each(total, Parallel.For(5, 9, serial, (_, loop) => loop.Break()).LowestBreakIteration));
        Show(() => Parallel.ForEach("ab", serial, _ => throw new FormatException("inside")));

        int[] pinned = [1, 2, 3];
        GCHandle handle = GCHandle.Alloc(pinned, GCHandleType.Pinned);
        Marshal.WriteInt32(handle.AddrOfPinnedObject(), 4, 9);
        Show(() => GCHandle.FromIntPtr(GCHandle.ToIntPtr(handle)).Target);
        handle.Free();
        Show(() => handle.Target);
        var copy = new MemoryStream();
        new MemoryStream(Sample(40)).CopyToAsync(copy).Wait();
        copy.Position = 0;
        Show(() => new StreamReader(copy).ReadToEndAsync().Result);
    }
}
