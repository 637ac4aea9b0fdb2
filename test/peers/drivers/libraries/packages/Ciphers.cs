using System.IO.Hashing;
using Org.BouncyCastle.Crypto;
using Org.BouncyCastle.Crypto.Digests;
using Org.BouncyCastle.Crypto.Engines;
using Org.BouncyCastle.Crypto.Macs;
using Org.BouncyCastle.Crypto.Modes;
using Org.BouncyCastle.Crypto.Parameters;
using Org.BouncyCastle.Crypto.Signers;

static class BouncyCastle
{
    static byte[] Apply(IAeadCipher cipher, bool encrypts, byte[] input)
    {
        cipher.Init(encrypts, new AeadParameters(new KeyParameter(Sample(32)), 128, Sample(12)));
        var output = new byte[cipher.GetOutputSize(input.Length)];
        cipher.DoFinal(output, cipher.ProcessBytes(input, 0, input.Length, output, 0));
        return output;
    }

    public static void Run()
    {
        byte[] data = Sample(3000);
        foreach (
            IDigest digest in new IDigest[]
            {
                new MD5Digest(),
                new Sha256Digest(),
                new Sha512Digest(),
                new Sha3Digest(256),
                new Blake2bDigest(256),
            }
        )
        {
            var hash = new byte[digest.GetDigestSize()];
            digest.BlockUpdate(data);
            digest.DoFinal(hash);
            Show(() => Each(digest.AlgorithmName, hash));
        }
        foreach (
            var make in new Func<IAeadCipher>[]
            {
                () => new GcmBlockCipher(new AesEngine()),
                () => new ChaCha20Poly1305(),
            }
        )
        {
            byte[] sealedBytes = Apply(make(), true, data[..100]);
            Show(() => Each(sealedBytes, Encoding.ASCII.GetString(Apply(make(), false, sealedBytes))));
            sealedBytes[0] ^= 1;
            Show(() => Apply(make(), false, sealedBytes));
        }
        var signer = new Ed25519Signer();
        signer.Init(true, new Ed25519PrivateKeyParameters(Sample(32)));
        signer.BlockUpdate(data);
        Show(signer.GenerateSignature);
    }
}

static class Hashing
{
    public static void Run()
    {
        foreach (byte[] data in new[] { 3, 100, 3000 }.Select(Sample))
            Show(() =>
                Each(
                    Crc32.Hash(data),
                    Crc64.Hash(data),
                    XxHash32.Hash(data),
                    XxHash64.Hash(data),
                    XxHash3.Hash(data),
                    XxHash128.HashToUInt128(data)
                )
            );
    }
}
