using System.Buffers;
using System.Buffers.Text;
using System.Net;
using System.Text.Unicode;

static class Transcoding
{
    public static void Run()
    {
        const string Text = "aé€😀\ud800z";
        byte[] damaged = [0x41, 0xC3, 0xA9, 0xE2, 0x82, 0x41, 0xF0, 0x9F, 0x98, 0x80, 0xED, 0xA0, 0x80, 0xF0, 0x9F];
        foreach (string name in new[] { "utf-8", "utf-16", "utf-16BE", "utf-32", "ascii", "latin1", "klingon" })
        {
            Show(() =>
                Encoding.GetEncoding(name) is var plain
                    ? Each(
                        plain.EncodingName,
                        plain.GetPreamble(),
                        plain.GetBytes(Text),
                        plain.GetMaxCharCount(5),
                        plain.GetMaxByteCount(5)
                    )
                    : null
            );
            Show(() =>
                Encoding
                    .GetEncoding(name, new EncoderReplacementFallback("<>"), DecoderFallback.ExceptionFallback)
                    .GetBytes(Text)
            );
            Show(() =>
                Encoding
                    .GetEncoding(name, EncoderFallback.ExceptionFallback, DecoderFallback.ExceptionFallback)
                    .GetBytes(Text)
            );
            Show(() =>
            {
                Decoder decoder = Encoding.GetEncoding(name).GetDecoder();
                var chars = new char[4];
                return Encoding
                    .GetEncoding(name)
                    .GetBytes("é€😀")
                    .Select(each => decoder.GetChars([each], chars, false));
            });
        }
        Show(() => new UTF8Encoding(false, true).GetString(damaged));
        Show(() =>
            Text.EnumerateRunes()
                .Select(rune =>
                    Each(
                        rune.Value,
                        Rune.GetUnicodeCategory(rune),
                        Rune.ToUpperInvariant(rune),
                        rune.Utf8SequenceLength
                    )
                )
        );
        for (int at = 0; at <= damaged.Length; at++)
            Show(() =>
                Each(
                    Rune.DecodeFromUtf8(damaged.AsSpan(at), out Rune rune, out int length),
                    rune.Value,
                    length,
                    Utf8.ToUtf16(
                        damaged.AsSpan(at),
                        new char[5],
                        out int read,
                        out int written,
                        at % 2 == 0,
                        at % 3 == 0
                    ),
                    read,
                    written
                )
            );
        foreach (string text in new[] { "12x", "-7", "+", "1e3x", "2.50e", "99999999999", "true!", "Infinity", ".5" })
        {
            byte[] bytes = Encoding.ASCII.GetBytes(text);
            Show(() =>
                Each(
                    Utf8Parser.TryParse(bytes, out int whole, out int a),
                    whole,
                    a,
                    Utf8Parser.TryParse(bytes, out double real, out int b),
                    real,
                    b,
                    Utf8Parser.TryParse(bytes, out bool truth, out int c),
                    truth,
                    c
                )
            );
        }
        foreach (string text in new[] { "QUJD", "QQ==", "QUJDRA", "QU*D", "QUJD QUI=", "QUJDQUJDQUJD" })
            Show(() =>
                Each(
                    Base64.DecodeFromUtf8(
                        Encoding.ASCII.GetBytes(text),
                        new byte[6],
                        out int consumed,
                        out int written
                    ),
                    consumed,
                    written
                )
            );
        SearchValues<char> vowels = SearchValues.Create("aeé");
        Show(() =>
            Each(
                Text.AsSpan().IndexOfAnyExcept(vowels),
                Text.AsSpan().LastIndexOfAny(vowels),
                Text.AsSpan().IndexOfAnyExceptInRange('a', 'z'),
                "xxAB".AsSpan().IndexOfAny(SearchValues.Create(["ab", "q"], StringComparison.OrdinalIgnoreCase))
            )
        );
        Show(() =>
            Each(
                new IdnMapping().GetAscii("Bücher.例え.org"),
                new IdnMapping().GetUnicode("xn--bcher-kva.xn--r8jz45g.org"),
                WebUtility.HtmlDecode("&lt;&euro;&#x41;&#128512;&nope; &")
            )
        );
        foreach (string path in new[] { "/a/b.c.d", "a//b/", "/", ".x", "a.", "" })
            Show(() =>
                Each(
                    Path.GetDirectoryName(path),
                    Path.GetFileName(path),
                    Path.GetExtension(path),
                    Path.GetFileNameWithoutExtension(path),
                    Path.ChangeExtension(path, "e"),
                    Path.Combine("r", path)
                )
            );
        var marked = new StringInfo("e\u0301👩‍👩‍👧🇩🇪\r\nx");
        Show(() =>
            Each(
                StringInfo.ParseCombiningCharacters(marked.String),
                marked.SubstringByTextElements(1, 2),
                StringInfo.GetNextTextElement(marked.String, 2)
            )
        );
        foreach (var (room, options) in new[] { (9, 0), (2, 0), (9, 3), (2, 1), (2, 3) })
            Show(() =>
                new Range[room] is var ranges
                    ? ranges[..", a,, ,b ,c ".AsSpan().Split(ranges, ',', (StringSplitOptions)options)]
                    : null
            );
        var words = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["One"] = 1 }.GetAlternateLookup<
            ReadOnlySpan<char>
        >();
        Show(() =>
            Each(words["xONE".AsSpan(1)], words.TryAdd("two", 2), words.Remove("one"), words.Dictionary.AsReadOnly())
        );
    }
}
