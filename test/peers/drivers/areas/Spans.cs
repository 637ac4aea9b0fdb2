using System.Buffers;
using System.Runtime.InteropServices;

static class Spans
{
    static List<string> Pieces(string text, MemoryExtensions.SpanSplitEnumerator<char> ranges)
    {
        List<string> pieces = [];
        foreach (Range range in ranges)
            pieces.Add(text[range]);
        return pieces;
    }

    static object Into(int room, string text, Func<string, Range[], int> split)
    {
        var ranges = new Range[room];
        return ranges.Take(split(text, ranges)).Select(range => text[range]);
    }

    public static void Run()
    {
        foreach (int room in new[] { 2, 9, 30 })
            Show(() =>
                new byte[room] is var bytes
                && System.Text.Unicode.Utf8.TryWrite(bytes, $"é{1.5, 6:F2}{"ü"u8}", out int count)
                    ? bytes[..count]
                    : null
            );
        foreach (string text in new[] { "", "QQ==", "QR==", "Q Q\n==", "QQ=", "QUJD", "é" })
            Show(() => Each(System.Buffers.Text.Base64.IsValid(text, out int length), length));
        const string Text = " a, b;;c ,";
        Show(() =>
            Each(
                Pieces(Text, Text.AsSpan().Split(',')),
                Pieces(Text, Text.AsSpan().Split(";;")),
                Pieces("", "".AsSpan().Split(','))
            )
        );
        Show(() =>
            Each(
                Pieces(Text, Text.AsSpan().SplitAny(',', ';')),
                Pieces(Text, Text.AsSpan().SplitAny()),
                Pieces(Text, Text.AsSpan().SplitAny(SearchValues.Create("ab")))
            )
        );
        foreach (int room in new[] { 0, 1, 2, 9 })
        foreach (StringSplitOptions options in new[] { 0, 1, 3 })
            Show(() =>
                Each(
                    Into(room, Text, (t, r) => t.AsSpan().Split(r, ',', options)),
                    Into(room, Text, (t, r) => t.AsSpan().SplitAny(r, ",;", options)),
                    Into(room, Text, (t, r) => t.AsSpan().SplitAny(r, [";;", " "], options))
                )
            );
        Show(() => After(new List<string>(), l =>
            {
                foreach (var line in "a\r\nb\n\nc\u2028\r".AsSpan().EnumerateLines())
                    l.Add(line.ToString());
            }));
        Show(() => After(new List<int>(), l =>
            {
                foreach (Rune rune in "a😀\ud800".AsSpan().EnumerateRunes())
                    l.Add(rune.Value);
            }));
        Show(() =>
            After(new char[9], b =>
                    b[8] = b.AsSpan().TryWrite($"{1.5, 5:F2}|{DayOfWeek.Monday:D}", out int n) ? (char)('0' + n) : '!'
                )
                .Where(c => c > 0)
        );
        Show(() =>
            Each(
                new char[2]
                    .AsSpan()
                    .TryWrite($"a{123}", out int n),
                n
            )
        );
        Show(() =>
            Each(
                "aaaa".AsSpan().Count("aa"),
                "banana".AsSpan().CountAny('a', 'b'),
                "abc".AsSpan().CommonPrefixLength("abd"),
                "abc".AsSpan().IndexOfAnyExcept('a')
            )
        );
        Show(() => After("a-b_c".ToCharArray(), c => c.AsSpan().ReplaceAny(SearchValues.Create("-_"), '.')));
        Show(() =>
            Each(
                new[] { 0, 1, 2, 1, 0 }.AsSpan().Trim([0, 1]).ToArray(),
                " a ".ToCharArray().AsMemory().Trim(),
                "abcd".AsMemory(1..^1),
                new[] { 1, 2 }.AsMemory(^1).ToArray()
            )
        );
        Show(() =>
            Each(
                new ArraySegment<int>([1, 2, 3], 1, 2).AsSpan(1).ToArray(),
                new ArraySegment<int>([1, 2, 3], 1, 2).AsMemory().ToArray()
            )
        );
        Show(() =>
            Each(
                new[] { DayOfWeek.Monday }.Contains(DayOfWeek.Monday),
                new[] { DayOfWeek.Monday }.AsSpan().StartsWith([DayOfWeek.Monday]),
                new[] { "a", "B" }.AsSpan().LastIndexOf("b", StringComparer.OrdinalIgnoreCase),
                new object[] { 1, 1 }.Count(1)
            )
        );
        Show(() => After(new[] { 1, 2, 3, 4 }, a => a.AsSpan(0, 3).CopyTo(a.AsSpan(1))));
        Show(() =>
            new int[2]
                .AsSpan(1, 2)
                .Length
        );
        Show(() => "ab".AsSpan(3).Length);
        Show(() =>
            new int[2]
                .AsMemory()
                .Slice(1, 2)
        );
        Show(() => new Span<object>(new string[1]).Length);
        Show(() => After(new int[1], a => new int[2]
                    .AsSpan()
                    .CopyTo(a)));
        Show(() =>
            Each(
                MemoryMarshal.Cast<int, short>(new[] { 0x10002 }.AsSpan()).ToArray(),
                new int[2]
                    .AsSpan()
                    .ToString(),
                new int[2].AsMemory()
            )
        );
        Show(() =>
            After(new ArrayBufferWriter<byte>(), w =>
            {
                Encoding.UTF8.GetBytes("hé", w);
                w.Write<byte>([1]);
            })
                .WrittenSpan.ToArray()
        );
        Show(() => new ReadOnlySequence<byte>([1, 2, 3]).Slice(1).ToArray());
        Show(() =>
        {
            using var owner = MemoryPool<byte>.Shared.Rent(20);
            return owner.Memory.Length;
        });
        Show(() =>
            Each(ArrayPool<int>.Create().Rent(17).Length, After(new int[0], a => ArrayPool<int>.Shared.Return(a)))
        );
    }
}
