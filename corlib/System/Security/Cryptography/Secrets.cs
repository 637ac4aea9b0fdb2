namespace System.Security.Cryptography;

public abstract class RandomNumberGenerator : IDisposable
{
    protected RandomNumberGenerator() { }

    public static RandomNumberGenerator Create() => new FromHost();

    public abstract void GetBytes(byte[] data);

    public virtual void GetBytes(Span<byte> data)
    {
        var bytes = new byte[data.Length];
        GetBytes(bytes);
        bytes.CopyTo(data);
    }

    public virtual void GetBytes(byte[] data, int offset, int count) => GetBytes(data.AsSpan(offset, count));

    public static void Fill(Span<byte> data)
    {
        for (int i = 0, word = 0; i < data.Length; i++, word >>= 8)
            data[i] = (byte)(i % 4 == 0 ? word = Engine.RandomWord(isSecret: true) : word);
    }

    public static byte[] GetBytes(int count)
    {
        Check.NotBelowZero(count);
        var bytes = new byte[count];
        Fill(bytes);
        return bytes;
    }

    public static int GetInt32(int toExclusive)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(toExclusive);
        return GetInt32(0, toExclusive);
    }

    public static int GetInt32(int fromInclusive, int toExclusive)
    {
        if (fromInclusive >= toExclusive)
            throw new ArgumentException("Range of random number does not contain at least one possibility.");
        uint most = (uint)(toExclusive - fromInclusive - 1),
            mask = uint.MaxValue >> BitOperations.LeadingZeroCount(most | 1),
            drawn;
        do drawn = (uint)Engine.RandomWord(isSecret: true) & mask;
        while (drawn > most);
        return fromInclusive + (int)drawn;
    }

    public static T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
    {
        var items = new T[length];
        foreach (ref T item in items.AsSpan())
            item = choices[GetInt32(choices.Length)];
        return items;
    }

    public static string GetString(ReadOnlySpan<char> choices, int length) => new(GetItems(choices, length));

    public static string GetHexString(int stringLength, bool lowercase = false) =>
        GetString(lowercase ? "0123456789abcdef" : "0123456789ABCDEF", stringLength);

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) { }

    private sealed class FromHost : RandomNumberGenerator
    {
        public override void GetBytes(byte[] data) => Fill(Digests.Bytes(data));
    }
}

public static class CryptographicOperations
{
    public static bool FixedTimeEquals(ReadOnlySpan<byte> left, ReadOnlySpan<byte> right)
    {
        int difference = left.Length ^ right.Length;
        for (int i = 0; i < left.Length && left.Length == right.Length; i++)
            difference |= left[i] ^ right[i];
        return difference == 0;
    }

    public static void ZeroMemory(Span<byte> buffer) => buffer.Clear();
}

public abstract class DeriveBytes : IDisposable
{
    private protected DeriveBytes() { }

    public void Dispose() { }
}

/// <summary>PBKDF2, RFC 8018.</summary>
public class Rfc2898DeriveBytes : DeriveBytes
{
    private Rfc2898DeriveBytes() { }

    public static byte[] Pbkdf2(
        string password,
        byte[] salt,
        int iterations,
        HashAlgorithmName hashAlgorithm,
        int outputLength
    ) => Pbkdf2(Encoding.UTF8.GetBytes(password), salt, iterations, hashAlgorithm, outputLength);

    public static byte[] Pbkdf2(
        byte[] password,
        byte[] salt,
        int iterations,
        HashAlgorithmName hashAlgorithm,
        int outputLength
    ) => Pbkdf2(Digests.Bytes(password).AsSpan(), Digests.Bytes(salt), iterations, hashAlgorithm, outputLength);

    public static byte[] Pbkdf2(
        ReadOnlySpan<byte> password,
        ReadOnlySpan<byte> salt,
        int iterations,
        HashAlgorithmName hashAlgorithm,
        int outputLength
    )
    {
        Check.NotBelowZero(outputLength);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(iterations);
        var key = new byte[outputLength];
        int size = Digests.SizeOf(hashAlgorithm);
        for (int at = 0; at < key.Length; at += size)
        {
            byte[] link =
            [
                .. salt,
                .. BitConverter.GetBytes(Buffers.Binary.BinaryPrimitives.ReverseEndianness(at / size + 1)),
            ];
            for (int round = 0; round < iterations; round++)
            {
                link = Digests.Authenticate(size, password, link);
                for (int i = 0; i < size && at + i < key.Length; i++)
                    key[at + i] ^= link[i];
            }
        }
        return key;
    }
}
