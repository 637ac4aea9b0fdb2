using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// Nothing that the guest can reach is slow, so each of these does its work at once.

public abstract partial class Stream
{
    public Task FlushAsync() => FlushAsync(default);

    public virtual Task FlushAsync(CancellationToken cancellationToken) => AtOnce.Do(Flush, cancellationToken);

    public Task<int> ReadAsync(byte[] buffer, int offset, int count) => ReadAsync(buffer, offset, count, default);

    public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        AtOnce.Get(() => Read(buffer, offset, count), cancellationToken);

    public Task WriteAsync(byte[] buffer, int offset, int count) => WriteAsync(buffer, offset, count, default);

    public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        AtOnce.Do(() => Write(buffer, offset, count), cancellationToken);

    public virtual ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(WriteAsync(buffer.ToArray(), 0, buffer.Length, cancellationToken));

    public virtual async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        byte[] bytes = Scratch.Array<byte>(buffer.Length);
        int count = await ReadAsync(bytes, 0, bytes.Length, cancellationToken);
        bytes.AsMemory(0, count).CopyTo(buffer);
        return count;
    }

    public async ValueTask<int> ReadAtLeastAsync(
        Memory<byte> buffer,
        int minimumBytes,
        bool throwOnEndOfStream = true,
        CancellationToken cancellationToken = default
    )
    {
        int total = 0;
        while (total < minimumBytes && await ReadAsync(buffer[total..], cancellationToken) is > 0 and var count)
            total += count;
        return total < minimumBytes && throwOnEndOfStream ? throw BeyondTheEnd() : total;
    }

    public async ValueTask ReadExactlyAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        await ReadAtLeastAsync(buffer, buffer.Length, true, cancellationToken);

    public ValueTask ReadExactlyAsync(
        byte[] buffer,
        int offset,
        int count,
        CancellationToken cancellationToken = default
    ) => ReadExactlyAsync(buffer.AsMemory(offset, count), cancellationToken);

    public Task CopyToAsync(Stream destination) => CopyToAsync(destination, CopySize, default);

    public Task CopyToAsync(Stream destination, int bufferSize) => CopyToAsync(destination, bufferSize, default);

    public Task CopyToAsync(Stream destination, CancellationToken cancellationToken) =>
        CopyToAsync(destination, CopySize, cancellationToken);

    public virtual async Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken)
    {
        ValidateCopyToArguments(destination, bufferSize);
        Memory<byte> buffer = Scratch.Array<byte>(bufferSize);
        while (await ReadAsync(buffer, cancellationToken) is > 0 and var count)
            await destination.WriteAsync(buffer[..count], cancellationToken);
    }
}

public abstract partial class TextReader
{
    public virtual Task<int> ReadAsync(char[] buffer, int index, int count) =>
        AtOnce.Get(() => Read(buffer, index, count));

    public virtual ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(AtOnce.Get(() => Read(buffer.Span), cancellationToken));

    public virtual Task<int> ReadBlockAsync(char[] buffer, int index, int count) =>
        AtOnce.Get(() => ReadBlock(buffer, index, count));

    public virtual ValueTask<int> ReadBlockAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(AtOnce.Get(() => ReadBlock(buffer.Span), cancellationToken));

    public virtual Task<string> ReadLineAsync() => AtOnce.Get(ReadLine);

    public virtual ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) =>
        new(AtOnce.Get(ReadLine, cancellationToken));

    public virtual Task<string> ReadToEndAsync() => AtOnce.Get(ReadToEnd);

    public virtual Task<string> ReadToEndAsync(CancellationToken cancellationToken) =>
        AtOnce.Get(ReadToEnd, cancellationToken);
}

public abstract partial class TextWriter
{
    public virtual Task FlushAsync() => AtOnce.Do(Flush);

    public virtual Task FlushAsync(CancellationToken cancellationToken) => AtOnce.Do(Flush, cancellationToken);

    public virtual Task WriteLineAsync() => AtOnce.Do(WriteLine);
}

internal static class AtOnce
{
    public static Task Do(Action work, CancellationToken token = default) => Get(Task.Returning(work), token);

    public static Task<T> Get<T>(Func<T> work, CancellationToken token = default) =>
        new Task<T>().Schedule(work, token, isInline: true);
}
