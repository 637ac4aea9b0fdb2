using System.Collections.Concurrent;
using System.Threading.Channels;
using System.Threading.Tasks.Dataflow;

static class Concurrents
{
    public static void Run()
    {
        var counts = new ConcurrentDictionary<string, int>();
        Parallel.ForEach(Encoding.ASCII.GetString(Sample(2000)).Split(' '), word =>
            counts.AddOrUpdate(word, 1, (_, n) => n + 1)
        );
        Show(() =>
            Each(
                counts.Count,
                counts["fox"],
                counts.TryRemove("dogs", out int dogs),
                dogs,
                counts.GetOrAdd("new", key => key.Length)
            )
        );
        Show(() => counts.OrderBy(pair => pair.Key, StringComparer.Ordinal).TakeLast(4));
        Show(() => counts["none"]);
        var queue = new ConcurrentQueue<int>(Enumerable.Range(0, 100));
        queue.Enqueue(-1);
        Show(() =>
            Each(
                queue.TryDequeue(out int first),
                first,
                queue.Count,
                queue.TryPeek(out int next),
                next,
                queue.ToArray()[^2..]
            )
        );
        var stack = new ConcurrentStack<char>("abc");
        stack.PushRange(['x', 'y']);
        var bag = new ConcurrentBag<int> { 1, 2, 3 };
        Show(() => Each(stack.TryPop(out char top), top, stack, bag.TryTake(out int taken), taken, bag));
        Show(() => Partitioner.Create(0, 10, 4).GetDynamicPartitions());
        using var blocking = new BlockingCollection<int>();
        Task producer = Task.Run(() =>
        {
            for (int i = 0; i < 5; i++)
                blocking.Add(i * i);
            blocking.CompleteAdding();
        });
        Show(() => blocking.GetConsumingEnumerable().ToArray());
        Show(() => Each(blocking.TryTake(out _, 10), blocking.Take()));
        var squares = new TransformBlock<int, int>(n => n * n);
        squares.Post(3);
        squares.Post(4);
        Show(() =>
            Each(
                squares.Receive(),
                squares.ReceiveAsync().Result,
                Enumerable.Range(0, 50).AsParallel().AsOrdered().Where(n => n % 9 == 0)
            )
        );
        Show(() => Pipe(Channel.CreateBounded<int>(2)).Result);
        Show(() => Pipe(Channel.CreateUnbounded<int>()).Result);
        Show(() => Pipe(Channel.CreateUnbounded<int>(new() { SingleReader = true })).Result);
    }

    static async Task<List<object>> Pipe(Channel<int> channel)
    {
        Task writing = Task.Run(async () =>
        {
            for (int i = 0; i < 7; i++)
                await channel.Writer.WriteAsync(i);
            channel.Writer.Complete();
        });
        List<object> read = [];
        await foreach (int item in channel.Reader.ReadAllAsync())
            read.Add(item);
        await Task.WhenAll(writing, channel.Reader.Completion);
        try
        {
            await channel.Writer.WriteAsync(9);
        }
        catch (ChannelClosedException closed)
        {
            read.Add(closed.Message);
        }
        return read;
    }
}
