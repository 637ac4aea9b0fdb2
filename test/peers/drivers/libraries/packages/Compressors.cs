using ICSharpCode.SharpZipLib.BZip2;
using ICSharpCode.SharpZipLib.GZip;
using ICSharpCode.SharpZipLib.Zip;
using K4os.Compression.LZ4;

static class SharpZip
{
    static byte[] Through(byte[] input, Action<Stream, Stream> convert)
    {
        var output = new MemoryStream();
        convert(new MemoryStream(input), output);
        return output.ToArray();
    }

    public static void Run()
    {
        byte[] data = Sample(20_000);
        byte[] gzip = Through(data, (from, to) => GZip.Compress(from, to, false, level: 9));
        byte[] bzip = Through(data, (from, to) => BZip2.Compress(from, to, false, 1));
        // The first bytes of a gzip hold the time.
        Show(() => Each(gzip[10..], Through(gzip, (from, to) => GZip.Decompress(from, to, false)).SequenceEqual(data)));
        Show(() => Each(bzip, Through(bzip, (from, to) => BZip2.Decompress(from, to, false)).SequenceEqual(data)));
        byte[] zip = Through(data[..500], (from, to) =>
        {
            using var archive = new ZipOutputStream(to);
            archive.PutNextEntry(new("notes/é.txt") { DateTime = new(2024, 2, 29, 1, 2, 4) });
            from.CopyTo(archive);
        });
        using var file = new ZipFile(new MemoryStream(zip));
        Show(() =>
            Each(
                zip,
                file[0].Name,
                file[0].DateTime,
                file.TestArchive(true),
                new StreamReader(file.GetInputStream(0)).ReadLine()
            )
        );
        gzip[^6]++;
        Show(() => Through(gzip, (from, to) => GZip.Decompress(from, to, false)));
    }
}

static class Lz4
{
    public static void Run()
    {
        byte[] data = Sample(8000);
        foreach (LZ4Level level in new[] { LZ4Level.L00_FAST, LZ4Level.L09_HC })
        {
            byte[] packed = LZ4Pickler.Pickle(data, level);
            Show(() => Each(packed, LZ4Pickler.Unpickle(packed).SequenceEqual(data)));
        }
    }
}
