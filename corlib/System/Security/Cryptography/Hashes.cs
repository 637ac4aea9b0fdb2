// expand: Self=MD5 Keyed=HMACMD5 Size=16 KeySize=64
// expand: Self=SHA1 Keyed=HMACSHA1 Size=20 KeySize=64
// expand: Self=SHA256 Keyed=HMACSHA256 Size=32 KeySize=64
// expand: Self=SHA384 Keyed=HMACSHA384 Size=48 KeySize=128
// expand: Self=SHA512 Keyed=HMACSHA512 Size=64 KeySize=128
using System.IO;

namespace System.Security.Cryptography;

public abstract class Self : HashAlgorithm
{
    public const int HashSizeInBytes = Size,
        HashSizeInBits = 8 * Size;

    protected Self() => HashSizeValue = HashSizeInBits;

    public static Self Create() => new Implementation();

    public static byte[] HashData(byte[] source) => Digests.Compute(Size, Digests.Bytes(source));

    public static byte[] HashData(ReadOnlySpan<byte> source) => HashData(source.ToArray());

    public static byte[] HashData(Stream source) => HashData(Digests.Rest(source));

    public static int HashData(ReadOnlySpan<byte> source, Span<byte> destination) =>
        Digests.Give(HashData(source), destination);

    public static bool TryHashData(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        Digests.TryGive(HashData(source), destination, out bytesWritten);

    private sealed class Implementation : Self
    {
        private readonly List<byte> _taken = [];

        public override void Initialize() => _taken.Clear();

        protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
            _taken.AddRange(array.AsSpan(ibStart, cbSize));

        protected override byte[] HashFinal() => HashData(_taken.ToArray());
    }
}

public class Keyed(byte[] key) : HMAC(Size, nameof(Self), key)
{
    public const int HashSizeInBytes = Size,
        HashSizeInBits = 8 * Size;

    public Keyed()
        : this(RandomNumberGenerator.GetBytes(KeySize)) { }

    public static byte[] HashData(byte[] key, byte[] source) =>
        Digests.Authenticate(Size, Digests.Bytes(key), Digests.Bytes(source));

    public static byte[] HashData(ReadOnlySpan<byte> key, ReadOnlySpan<byte> source) =>
        Digests.Authenticate(Size, key, source);

    public static int HashData(ReadOnlySpan<byte> key, ReadOnlySpan<byte> source, Span<byte> destination) =>
        Digests.Give(HashData(key, source), destination);
}
