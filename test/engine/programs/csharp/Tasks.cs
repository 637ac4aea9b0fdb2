using System.Threading;
using System.Threading.Tasks;

static class Tasks
{
    class Resource : IAsyncDisposable
    {
        public async ValueTask DisposeAsync()
        {
            await Task.Yield();
            Say("disposed");
        }
    }

    static async Task<int> After(int milliseconds)
    {
        await Task.Delay(milliseconds);
        Say("after", milliseconds);
        return milliseconds;
    }

    static async Task Fail(string why)
    {
        await Task.Yield();
        throw new InvalidOperationException(why);
    }

    static async ValueTask<int> Quick(int n) => n > 0 ? n : await After(1);

    static async IAsyncEnumerable<int> Ticks([EnumeratorCancellation] CancellationToken token = default)
    {
        try
        {
            for (int i = 0; ; i++)
            {
                await Task.Delay(1, token);
                yield return i;
            }
        }
        finally
        {
            Say("ticks end");
        }
    }

    public static void Run()
    {
        RunAsync().GetAwaiter().GetResult();
        Try(() => Fail("waited").Wait());
        Show(() => Task.FromCanceled<int>(new(true)).Result);
        Say(
            Task.Run(() => 6 * 7).Result,
            Task.FromResult(1).ContinueWith(t => t.Result + 1).Result,
            Task.Delay(5000).Wait(1)
        );
        Task cold = new(() => Say("started"));
        Task<int> counted = new(() => 4);
        Say(cold.Status);
        cold.Start();
        cold.Wait();
        counted.Start();
        Say(counted.Result);
        Try(cold.Start);
        Try(new TaskCompletionSource().Task.Start);
        int sum = 0;
        var thread = new Thread(() => Interlocked.Add(ref sum, 100));
        thread.Start();
        thread.Join();
        Parallel.For(0, 5, i => Interlocked.Add(ref sum, i));
        Thread.Sleep(1);
        Say(sum);
    }

    static async Task RunAsync()
    {
        Say(
            await Task.WhenAll(After(400), After(20)),
            await await Task.WhenAny(new TaskCompletionSource<int>().Task, After(2)),
            await Quick(3),
            await Quick(0).ConfigureAwait(false),
            await Task.Run(async () => await After(3) + 1)
        );
        Task both = Task.WhenAll(
            Task.FromException(new FormatException("a")),
            Task.FromException(new TimeoutException("b"))
        );
        try
        {
            await both;
        }
        catch (Exception e)
        {
            Say(e.Message, both.Status, both.Exception.Message);
        }
        var promise = new TaskCompletionSource<string>();
        async Task Listen() => Say(await promise.Task);
        Task listening = Listen();
        Say(listening.Status);
        promise.SetResult("kept");
        await listening;
        Say(promise.TrySetCanceled());
        Try(() => promise.SetResult(""));
        await using (new Resource())
            await foreach (int tick in Ticks())
                if (tick == 2)
                    break;
        using var source = new CancellationTokenSource();
        source.Token.Register(() => Say("first"));
        source.Token.Register(() => Say("second"));
        try
        {
            await foreach (int tick in Ticks().WithCancellation(source.Token))
                source.Cancel();
        }
        catch (OperationCanceledException e)
        {
            Say(e.GetType().Name, e.Message, e.CancellationToken == source.Token);
        }
        Try(source.Token.ThrowIfCancellationRequested);
        Task slow = Task.Delay(Timeout.Infinite, new CancellationTokenSource(5).Token);
        await Task.WhenAny(slow);
        Say(slow.Status);
        try
        {
            await Task.Delay(9000).WaitAsync(TimeSpan.FromMilliseconds(5));
        }
        catch (TimeoutException e)
        {
            Say(
                e.Message,
                await Task.Factory.StartNew(() => 3).WaitAsync(CancellationToken.None),
                Task.WaitAny(Never(), slow)
            );
        }
        static Task Never() => new TaskCompletionSource().Task;
        var gate = new SemaphoreSlim(1);
        await gate.WaitAsync();
        Task waiting = gate.WaitAsync();
        Say(waiting.IsCompleted);
        gate.Release();
        await waiting;
        Say(gate.CurrentCount);
    }
}
