using System.IO;

namespace System.Security.Cryptography;

/// <summary>Each hash function is known by the bytes of its result.</summary>
internal static class Digests
{
    private const int LargestWithShortBlocks = 32;

    [MethodImpl(InternalCall)]
    public static extern byte[] Compute(int size, byte[] source);

    public static byte[] Bytes(byte[] bytes, [CallerArgumentExpression(nameof(bytes))] string name = null) =>
        bytes ?? throw new ArgumentNullException(name);

    public static byte[] Rest(Stream source)
    {
        Check.NotNull(source);
        var all = new MemoryStream();
        source.CopyTo(all);
        return all.ToArray();
    }

    public static int SizeOf(HashAlgorithmName hashAlgorithm) =>
        hashAlgorithm.Name switch
        {
            "MD5" => 16,
            "SHA1" => 20,
            "SHA256" => 32,
            "SHA384" => 48,
            "SHA512" => 64,
            _ => throw Engine.Lacks($"the hash algorithm '{hashAlgorithm}'"),
        };

    /// <summary>RFC 2104</summary>
    public static byte[] Authenticate(int size, ReadOnlySpan<byte> key, ReadOnlySpan<byte> source)
    {
        var block = new byte[size <= LargestWithShortBlocks ? 64 : 128];
        (key.Length > block.Length ? Compute(size, key.ToArray()) : key).CopyTo(block);
        byte[] Padded(int pad) => Array.ConvertAll(block, each => (byte)(each ^ pad));
        return Compute(size, [.. Padded(0x5c), .. Compute(size, [.. Padded(0x36), .. source])]);
    }

    public static bool TryGive(byte[] hash, Span<byte> destination, out int bytesWritten) =>
        (bytesWritten = hash.AsSpan().TryCopyTo(destination) ? hash.Length : 0) > 0;

    public static int Give(byte[] hash, Span<byte> destination) =>
        TryGive(hash, destination, out int count)
            ? count
            : throw new ArgumentException("Destination is too short.", nameof(destination));
}

public readonly struct HashAlgorithmName(string name) : IEquatable<HashAlgorithmName>
{
    public static HashAlgorithmName MD5 => new("MD5");
    public static HashAlgorithmName SHA1 => new("SHA1");
    public static HashAlgorithmName SHA256 => new("SHA256");
    public static HashAlgorithmName SHA384 => new("SHA384");
    public static HashAlgorithmName SHA512 => new("SHA512");
    public string Name => name;

    public bool Equals(HashAlgorithmName other) => Name == other.Name;

    public override bool Equals(object obj) => obj is HashAlgorithmName other && Equals(other);

    public override int GetHashCode() => Name?.GetHashCode() ?? 0;

    public override string ToString() => Name ?? "";

    public static bool operator ==(HashAlgorithmName left, HashAlgorithmName right) => left.Equals(right);

    public static bool operator !=(HashAlgorithmName left, HashAlgorithmName right) => !left.Equals(right);
}
