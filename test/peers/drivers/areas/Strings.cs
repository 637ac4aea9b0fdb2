static class Strings
{
    static StringBuilder Built => new("hello");

    public static void Run()
    {
        Show(() =>
            Each(
                string.Format(null, CompositeFormat.Parse("{0,4}|{1:x}{{"), "a", 255),
                CompositeFormat.Parse("{2}").MinimumArgumentCount,
                Built.AppendFormat(null, CompositeFormat.Parse("{0}"), 1.5)
            )
        );
        Show(() => string.Format(null, CompositeFormat.Parse("{1}"), 1));
        Show(() => CompositeFormat.Parse("{a"));
        Show(() => string.Format("{0:}{0 ,2 :D2}}}", 1));
        Show(() => string.Format("{1}", 1));
        Show(() =>
            Each(
                "a".CompareTo("B"),
                string.Compare("abc", "ABD", true),
                string.Compare("a", "c", StringComparison.InvariantCulture),
                "é".ToUpper(),
                "ß".ToUpper(),
                "İ".ToLower(),
                "I".ToLower()
            )
        );
        Show(() =>
            Each(
                "a,b,,".Split(',', 2),
                " a  b ".Split(),
                "a--b".Split("--"),
                "".Split(',', StringSplitOptions.RemoveEmptyEntries),
                "a, b".Split([',', ' '], StringSplitOptions.TrimEntries)
            )
        );
        Show(() => "abc".Substring(2, 2));
        Show(() => "abc".Substring(-1));
        Show(() => "abc".Remove(4));
        Show(() => "abc".IndexOf('a', 4));
        Show(() => "abc".Replace("", "x"));
        Show(() => "abc".PadLeft(-1));
        Show(() => "abc".Contains(null));
        Show(() => new string('x', -1));
        Show(() =>
            Each(
                string.Join(",", new object[] { null, 1 }),
                string.Concat(1, null, 'c'),
                string.Join('-', 1.5, 2m),
                string.Join("", "abc".Reverse())
            )
        );
        Show(() =>
            Each(
                CultureInfo.InvariantCulture.TextInfo.ToTitleCase("war and PEACE, o'neil's 2nd"),
                "a\r\nb".ReplaceLineEndings("|"),
                char.GetNumericValue("x7", 1)
            )
        );
        Show(() =>
            Each(
                new StringInfo("e\u0301👨‍👩‍👧x").LengthInTextElements,
                StringInfo.ParseCombiningCharacters("e\u0301\r\nx"),
                StringInfo.GetNextTextElement("🇫🇷🇩🇪"),
                new StringInfo("ae\u0301x").SubstringByTextElements(1, 1)
            )
        );
        Show(() => Each("e\u0301".Normalize().Length, "é".IsNormalized(NormalizationForm.FormD)));
        Show(() =>
            Each(
                StringComparer.Create(CultureInfo.InvariantCulture, CompareOptions.IgnoreCase).Equals("a", "A"),
                StringComparer.OrdinalIgnoreCase.Compare("a", "_")
            )
        );
        Show(() =>
            Built
                .Replace("l".AsSpan(), "LL".AsSpan())
                .Insert(0, 1.5)
                .Insert(1, "ab", 2)
                .Remove(2, 1)
                .Append(true)
                .AppendJoin('/', 1, null, "x")
        );
        Show(() => Built[5]);
        Show(() => Built.Insert(6, 'x'));
        Show(() => Built.Remove(3, 3));
        Show(() => Built.ToString(4, 2));
        Show(() => Built.Append("ab", 1, 2));
        Show(() => Built.Replace("", "x"));
        Show(() => new StringBuilder(2, 4).Append("hello"));
        Show(() => After(Built, b => b.Length = 7).Replace('\0', '0'));
        Show(() => After(Built, b => b.Append(b).Append(b, 1, 2).Append($"{b.Length, -3}|")));
        Show(() => After(Built, b =>
            {
                try
                {
                    b.AppendFormat("x{0}y{1}", 1);
                }
                catch (FormatException) { }
            }));
        Show(() =>
            Each(
                Built.Equals(Built),
                Built.Equals("hello"),
                Built.Equals((object)Built),
                Built.Append('x', 20).Capacity
            )
        );
    }
}
