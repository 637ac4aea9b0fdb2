using System.IO;

namespace System.Security.Cryptography;

public abstract class HashAlgorithm : IDisposable
{
    protected int HashSizeValue;
    protected internal byte[] HashValue;
    protected int State;
    private bool _isDisposed;

    protected HashAlgorithm() { }

    public virtual int HashSize => HashSizeValue;
    public virtual byte[] Hash => (byte[])HashValue?.Clone();

    public abstract void Initialize();
    protected abstract void HashCore(byte[] array, int ibStart, int cbSize);
    protected abstract byte[] HashFinal();

    protected virtual void HashCore(ReadOnlySpan<byte> source) => HashCore(source.ToArray(), 0, source.Length);

    public byte[] ComputeHash(byte[] buffer) => ComputeHash(buffer, 0, Digests.Bytes(buffer).Length);

    public byte[] ComputeHash(Stream inputStream) => ComputeHash(Digests.Rest(inputStream));

    public byte[] ComputeHash(byte[] buffer, int offset, int count)
    {
        TransformBlock(buffer, offset, count, null, 0);
        HashValue = HashFinal();
        Initialize();
        return Hash;
    }

    public bool TryComputeHash(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        Digests.TryGive(ComputeHash(source.ToArray()), destination, out bytesWritten);

    public int TransformBlock(
        byte[] inputBuffer,
        int inputOffset,
        int inputCount,
        byte[] outputBuffer,
        int outputOffset
    )
    {
        ObjectDisposedException.ThrowIf(_isDisposed, this);
        HashCore(inputBuffer, inputOffset, inputCount);
        if (outputBuffer is not null)
            Array.Copy(inputBuffer, inputOffset, outputBuffer, outputOffset, inputCount);
        return inputCount;
    }

    public byte[] TransformFinalBlock(byte[] inputBuffer, int inputOffset, int inputCount)
    {
        ComputeHash(inputBuffer, inputOffset, inputCount);
        return inputBuffer.AsSpan(inputOffset, inputCount).ToArray();
    }

    public void Clear() => Dispose();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) => _isDisposed = true;
}

public abstract class KeyedHashAlgorithm : HashAlgorithm
{
    protected byte[] KeyValue;

    protected KeyedHashAlgorithm() { }

    public virtual byte[] Key
    {
        get => (byte[])KeyValue.Clone();
        set => KeyValue = (byte[])value.Clone();
    }
}

public abstract class HMAC : KeyedHashAlgorithm
{
    private readonly List<byte> _taken = [];

    private protected HMAC(int size, string name, byte[] key) =>
        (HashSizeValue, HashName, Key) = (8 * size, name, Digests.Bytes(key));

    public string HashName { get; }

    public override void Initialize() => _taken.Clear();

    protected override void HashCore(byte[] rgb, int ib, int cb) => _taken.AddRange(rgb.AsSpan(ib, cb));

    protected override byte[] HashFinal() =>
        Digests.Authenticate(HashSizeValue / 8, KeyValue, CollectionsMarshal.AsSpan(_taken));
}

public sealed class IncrementalHash : IDisposable
{
    private readonly List<byte> _taken = [];
    private readonly byte[] _key;

    private IncrementalHash(HashAlgorithmName name, byte[] key) =>
        (HashLengthInBytes, _key) = (Digests.SizeOf(name), key);

    public int HashLengthInBytes { get; }

    public static IncrementalHash CreateHash(HashAlgorithmName hashAlgorithm) => new(hashAlgorithm, null);

    public static IncrementalHash CreateHMAC(HashAlgorithmName hashAlgorithm, byte[] key) =>
        new(hashAlgorithm, [.. Digests.Bytes(key)]);

    public void AppendData(ReadOnlySpan<byte> data) => _taken.AddRange(data);

    public void AppendData(byte[] data) => AppendData(Digests.Bytes(data).AsSpan());

    public void AppendData(byte[] data, int offset, int count) => AppendData(data.AsSpan(offset, count));

    public byte[] GetCurrentHash() =>
        _key is null
            ? Digests.Compute(HashLengthInBytes, _taken.ToArray())
            : Digests.Authenticate(HashLengthInBytes, _key, CollectionsMarshal.AsSpan(_taken));

    public byte[] GetHashAndReset()
    {
        byte[] hash = GetCurrentHash();
        _taken.Clear();
        return hash;
    }

    public void Dispose() { }
}
