using System.IO;

static class Streams
{
    public static void Run()
    {
        var memory = new MemoryStream();
        memory.Write([1, 2, 3]);
        memory.Seek(2, SeekOrigin.End);
        memory.WriteByte(9);
        memory.Position = 1;
        Say(memory.ReadByte(), memory.Length, memory.Capacity, memory.ToArray());
        Try(() => new MemoryStream(new byte[1]).Write([1, 2]));
        Try(() => new MemoryStream([], false).WriteByte(1));
        Show(() => memory.Seek(-9, SeekOrigin.Current));
        foreach (
            Encoding encoding in (Encoding[])
                [new UTF8Encoding(), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode]
        )
        {
            string text = "x" + string.Concat(Enumerable.Repeat("😀é\n", 1500));
            memory.SetLength(0);
            using (var writer = new StreamWriter(memory, encoding, leaveOpen: true))
                writer.Write(text);
            memory.Position = 0;
            Say(memory.Length, memory.ToArray()[..4], new StreamReader(memory).ReadToEnd() == text);
        }
        memory.SetLength(0);
        var binary = new BinaryWriter(memory);
        binary.Write(-2);
        binary.Write("é");
        binary.Write(1.5);
        binary.Write7BitEncodedInt(-300);
        memory.Position = 0;
        var back = new BinaryReader(memory);
        Say(
            memory.ToArray(),
            back.ReadUInt32(),
            back.ReadString(),
            back.ReadDouble(),
            back.Read7BitEncodedInt(),
            back.ReadBytes(2)
        );
        Show(() => back.ReadInt16());
        memory.Dispose();
        Show(() => memory.Length);
        using var input = new StreamReader(Console.OpenStandardInput());
        var output = new StreamWriter(Console.OpenStandardOutput());
        while (!input.EndOfStream)
            output.WriteLine($"«{input.ReadLine()}»");
        Say("before the flush");
        output.Flush();
        output.Write("never flushed");
    }
}
