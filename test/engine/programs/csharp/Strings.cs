using static System.StringSplitOptions;

static class Strings
{
    class Shouter : IFormatProvider, ICustomFormatter
    {
        public object GetFormat(Type type) => type == typeof(ICustomFormatter) ? this : null;

        public string Format(string format, object arg, IFormatProvider _) =>
            arg is string s ? s.ToUpper() + format : null;
    }

    struct Money : IFormattable
    {
        public string ToString(string format, IFormatProvider _) => format ?? "plain";
    }

    public static void Run()
    {
        string s = "Hello, wörld",
            none = null;
        const StringComparison Any = StringComparison.OrdinalIgnoreCase;
        Say(
            s.Length,
            s[8],
            s.Substring(7),
            s.IndexOf('l'),
            s.IndexOf("l", 4),
            s.LastIndexOf('l'),
            s.LastIndexOf("l", 5),
            s.IndexOf("WÖ", Any),
            s.IndexOf(""),
            s.LastIndexOf(""),
            s.IndexOfAny([',', ' ']),
            s.LastIndexOfAny(['e', 'H']),
            s.Contains("lo,"),
            s.StartsWith("hello", Any),
            s.EndsWith("ld")
        );
        Say(
            s.ToUpper(),
            "ßıſİǅΣᾀµÿ𐐨".ToUpperInvariant(),
            "İΣ ΑΣ ǅK".ToLower(),
            s.Replace("l", "$&"),
            s.Replace('o', '0'),
            s.Replace("L", null, Any),
            s.Insert(5, "!"),
            s.Remove(5),
            s.Remove(1, 3),
            s.PadLeft(14, '.'),
            s.PadRight(13) + "|",
            " \t x\u00a0".Trim(),
            "xxaxx".TrimStart('x'),
            "abcba".Trim('a', 'b'),
            "a\r\nb\r".ReplaceLineEndings("/")
        );
        foreach (
            var (a, b) in ((string, string)[])
                [
                    ("a", "b"),
                    ("a", "B"),
                    ("abc", "a"),
                    ("", "x"),
                    ("x", ""),
                    (null, ""),
                    ("a", "d"),
                    ("é", "É"),
                    ("_", "a"),
                ]
        )
            Say(
                string.Compare(a, b),
                string.CompareOrdinal(a, b),
                string.Compare(a, b, true),
                string.Compare(a, b, Any),
                a?.CompareTo(b),
                Comparer<string>.Default.Compare(a, b),
                StringComparer.Ordinal.Compare(a, b),
                string.Equals(a, b, Any)
            );
        foreach (
            StringSplitOptions options in (StringSplitOptions[])
                [None, RemoveEmptyEntries, TrimEntries, RemoveEmptyEntries | TrimEntries]
        )
            Say(
                ",a, ,,b ,c,".Split(',', options),
                ",a, ,,b ,c,".Split(',', 2, options),
                " a ".Split(',', 1, options),
                "".Split(',', options),
                "a--b-".Split(["--", "-"], options),
                "a b".Split("", options)
            );
        Say(
            "a b\tc".Split(),
            "a;b,c".Split(';', ','),
            "a,b".Split(',', 0),
            string.Join("-", 1, null, 2.5),
            string.Join(',', new List<int> { 1, 2 }),
            string.Concat(new[] { "a", null, "b" }),
            none + none == "",
            s + 1 + 'c' + 2.5 + none,
            new string('z', 3),
            new string(['a', 'b', 'c'], 1, 2),
            s.ToCharArray(1, 2),
            string.Create(2, 'q', (span, c) => span.Fill(c))
        );
        string built = new("lit".AsSpan());
        Say(
            built == "lit",
            (object)built == "lit",
            (object)string.Intern(built) == "lit",
            (object)s.Substring(0) == s,
            (object)s.Trim() == s,
            (object)(s + "") == s,
            (object)s[..0] == string.Empty,
            string.IsNullOrWhiteSpace("\n")
        );
        Show(() => s[12]);
        Show(() => s.Substring(13));
        Show(() => s.Substring(-1));
        Show(() => s.Substring(3, 10));
        Show(() => s.Substring(3, -1));
        Show(() => s.IndexOf('a', 13));
        Show(() => s.IndexOf("a", 1, 13));
        Show(() => s.IndexOf(none));
        Show(() => s.Insert(13, ""));
        Show(() => s.Remove(13));
        Show(() => s.Remove(3, 13));
        Show(() => s.Replace("", "x"));
        Show(() => s.PadLeft(-1));
        Show(() => new string('a', -1));
        Show(() => char.Parse("ab"));
        Say(
            $"{1, 4}|{"a", -3}|{255:X4}|{1.5, 8:F2}|{{}}|{none}|{new Money()}|{new Money():cents}|{DayOfWeek.Friday, 8}|{(int?)4:D2}|{s.AsSpan(1, 2)}|{true}",
            string.Format("{1}{0,3:x}{{{0}}}{1 , -2 }|", 10, 'c'),
            string.Format(new Shouter(), "{0:!} {1:D2}", "a", 1),
            FormattableString.Invariant($"{1.5:F2}")
        );
        foreach (
            string bad in (string[])["{", "}", "a}b", "{1}", "{a}", "{0", "{0,}", "{0:{}}", "{ 0}", "{0x}", "{0:Q}"]
        )
            Show(() => string.Format(bad, 1));
        foreach (char c in "aZ5 _+\n٣é€中\ud800")
            Say(
                (int)c,
                char.GetUnicodeCategory(c),
                char.IsLetter(c),
                char.IsDigit(c),
                char.IsUpper(c),
                char.IsWhiteSpace(c),
                char.IsPunctuation(c),
                char.IsSymbol(c),
                char.IsControl(c),
                (int)char.ToUpper(c),
                char.GetNumericValue(c),
                c.CompareTo('a'),
                c.GetHashCode()
            );
        Say(
            char.ConvertToUtf32(char.ConvertFromUtf32(0x1F600), 0),
            CultureInfo.InvariantCulture.TextInfo.ToTitleCase("the NASA o'neil wAy, x2y"),
            Encoding.UTF8.GetBytes("é😀\ud800"),
            Encoding.UTF8.GetString([0xEF, 0xBB, 0xBF, 0x41, 0xFF]).Length,
            Encoding.ASCII.GetBytes("aé😀"),
            Encoding.Unicode.GetBytes("a€"),
            Convert.ToBase64String([1, 2, 3, 4]),
            Convert.FromBase64String("AQID BA=="),
            Convert.ToHexString([171, 1]),
            Convert.FromHexString("aB01")
        );
        var sb = new StringBuilder();
        sb.Append("ab")
            .Append(1)
            .Append(2.5f)
            .Append('c', 3)
            .Append(true)
            .AppendLine()
            .AppendFormat("{0:D3}", 7)
            .AppendJoin(", ", 1, 2)
            .Append($"<{s, 13}>");
        Say(sb, sb.Length, sb.Capacity);
        sb.Insert(2, "++").Replace("c", "CC").Replace('l', 'L').Remove(0, 1);
        sb[0] = '#';
        sb.Length -= 2;
        Say(
            sb,
            sb.ToString(1, 3),
            sb.Clear().Append(sb).Length,
            new StringBuilder("abc", 2).Capacity,
            new StringBuilder("x") { Length = 3 }
                .ToString()
                .Length
        );
        Show(() => sb[0]);
        Show(() => sb.Remove(0, 1));
        Show(() => sb.Insert(1, "x"));
        Show(() => new StringBuilder(2, 3).Append("abcd"));
        var writer = new System.IO.StringWriter();
        writer.WriteLine("{0}!", 1);
        writer.Write(2.5);
        var reader = new System.IO.StringReader(writer + "\r\n\rend");
        Say(reader.ReadLine(), reader.ReadLine(), reader.ReadLine(), reader.ReadToEnd(), reader.ReadLine());
    }
}
