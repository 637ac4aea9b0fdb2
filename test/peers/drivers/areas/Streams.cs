/// <summary>Encodings, memory streams, readers and writers.</summary>
static class Streams
{
    static MemoryStream Written(Action<BinaryWriter> write, Encoding encoding = null)
    {
        var stream = new MemoryStream();
        using (var writer = new BinaryWriter(stream, encoding ?? Encoding.UTF8, true))
            write(writer);
        stream.Position = 0;
        return stream;
    }

    class Shouting : TextWriter
    {
        public readonly StringBuilder Heard = new();
        public override Encoding Encoding => Encoding.UTF8;

        public override void Write(char value) => Heard.Append(char.ToUpper(value));
    }

    public static void Run()
    {
        Show(() =>
            Each(
                Encoding.UTF8.GetBytes("é😀\ud800"),
                Encoding.ASCII.GetString([65, 200]),
                Encoding.Unicode.GetString([65, 0, 66]),
                Encoding.UTF8.GetString([0xE2, 0x82, 65]),
                Encoding.BigEndianUnicode.GetBytes("é"),
                Encoding.UTF8.GetMaxByteCount(3),
                Encoding.UTF8
            )
        );
        Show(() => new UTF8Encoding(false, true).GetString([0xFF]));
        Show(() => Encoding.UTF8.GetBytes("abc", new byte[2]));
        Show(() => Encoding.UTF8.GetString([1], 1, 1));
        Show(() =>
            Each(Ascii.IsValid("é"), Ascii.Trim(" a "u8), After("aB"u8.ToArray(), b => Ascii.ToUpperInPlace(b, out _)))
        );
        static void Sample(BinaryWriter w)
        {
            w.Write('é');
            w.Write(-1.50m);
            w.Write("ab😀".ToCharArray());
            w.Write7BitEncodedInt64(-1);
            w.Write((Half)2);
            w.Write("s");
        }
        Show(() => Written(Sample).ToArray());
        foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode })
            Show(() =>
                new BinaryReader(Written(Sample, encoding), encoding) is var r
                    ? Each(
                        r.PeekChar(),
                        r.ReadChar(),
                        r.ReadDecimal(),
                        new string(r.ReadChars(4)),
                        r.Read7BitEncodedInt64(),
                        r.ReadHalf(),
                        r.ReadString(),
                        r.Read(),
                        r.PeekChar()
                    )
                    : null
            );
        Show(() =>
            Written(w =>
                {
                    w.Write(1);
                    w.Seek(1, SeekOrigin.Begin);
                    w.Write(true);
                })
                .ToArray()
        );
        Show(() => new BinaryReader(new MemoryStream([1])).ReadInt32());
        Show(() => new BinaryReader(new MemoryStream()).ReadChar());
        Show(() => After(new BinaryReader(new MemoryStream([1])), r => r.Dispose()).ReadByte());
        Show(() =>
            After(new MemoryStream(), s =>
                {
                    s.Position = 3;
                    s.WriteByte(1);
                    s.Capacity = 5;
                })
                .GetBuffer()
        );
        Show(() =>
            Each(
                new MemoryStream([1, 2, 3], 1, 2, true, true).TryGetBuffer(out var part),
                part,
                new MemoryStream([1]).TryGetBuffer(out _)
            )
        );
        Show(() => After(new MemoryStream([1]), s => s.Write([1, 2])));
        Show(() => After(new MemoryStream([1], false), s => s.WriteByte(1)));
        Show(() => new MemoryStream().Seek(-1, SeekOrigin.End));
        Show(() => After(new MemoryStream(), s => s.Dispose()).Length);
        Show(() =>
            After(new MemoryStream(), s =>
                {
                    using var buffered = new BufferedStream(s);
                    buffered.Write([1, 2]);
                    buffered.WriteByte((byte)s.Length);
                })
                .ToArray()
        );
        Show(() =>
            After(new MemoryStream(), s =>
                {
                    using var w = new StreamWriter(s, Encoding.UTF8);
                    w.WriteLine("{0:x}", 255);
                    w.WriteLineAsync('c').Wait();
                    w.Write(1.5);
                })
                .ToArray()
        );
        Show(() =>
            new StreamReader(new MemoryStream([0xFF, 0xFE, 65, 0, 13, 0, 66, 0]), true) is var r
                ? Each(r.ReadLine(), r.CurrentEncoding.WebName, r.ReadToEnd(), r.ReadLine(), r.EndOfStream)
                : null
        );
        Show(() =>
            After(new StreamReader(new MemoryStream("a\nb"u8.ToArray())), r =>
                {
                    r.ReadLine();
                    r.BaseStream.Position = 0;
                    r.DiscardBufferedData();
                })
                .ReadToEnd()
        );
        Show(() =>
            Each(After(new char[3], c => new StringReader("abcd").ReadBlock(c.AsSpan())), TextReader.Null.ReadLine())
        );
        Show(() => After(new StringWriter { NewLine = "|" }, w =>
            {
                w.WriteLine(1m);
                w.WriteLine((object)null);
                w.WriteAsync(new StringBuilder("b")).Wait();
                TextWriter.Synchronized(w).Write('c');
            }));
        Show(() => After(new Shouting(), w => w.Write("a{0}", true)).Heard);
    }
}
