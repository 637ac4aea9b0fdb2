using System.Text.RegularExpressions;

static partial class Regexes
{
    const string Log =
        "2024-03-09 ERROR disk full (sda1); 2024-03-10 warn Ünïcode ñ 42.5%, mail bob@example.org, abab 11:30";

    static readonly string[] Patterns =
    [
        @"(?<y>\d{4})-(?<m>\d\d)-(?<d>\d\d)",
        @"\b\w+@\w+\.(?:org|com)\b",
        @"(?i)error|WARN",
        @"\p{Lu}\p{Ll}+",
        @"[^\s\d]+?l",
        @"(\w\w)\1",
        @"(?<=\()\w+(?=\))",
        @"(?>a|ab)+",
        @"^\d+|\d+$",
        @"[a-z-[aeiou]]{2,}",
        @"(?i)üNÏ",
        @"(?:(\d)+[.:])+",
        @"disk|mail|full|warn",
        @"\P{IsBasicLatin}",
        @"(?<open>\()[^()]*(?<-open>\))(?(open)(?!))",
    ];

    [GeneratedRegex(@"(?<user>[a-z.]+)@(?<host>\w+(\.\w+)+)", RegexOptions.IgnoreCase)]
    private static partial Regex Mail();

    [GeneratedRegex(@"[+-]?\d+(?:[.,]\d+)?%|\bdisk\b|[ñÜ]", RegexOptions.None, 5000)]
    private static partial Regex Mixed { get; }

    static string Spell(Match match) =>
        string.Join(
            ',',
            match.Groups.Values.Select(group => $"{group.Name}@{group.Index}={string.Join('/', group.Captures)}")
        );

    public static void Run()
    {
        RegexOptions[] modes =
        [
            RegexOptions.None,
            RegexOptions.Compiled,
            RegexOptions.NonBacktracking,
            RegexOptions.RightToLeft,
            RegexOptions.ECMAScript,
            RegexOptions.IgnoreCase | RegexOptions.CultureInvariant | RegexOptions.ExplicitCapture,
        ];
        foreach (RegexOptions mode in modes)
        foreach (string pattern in Patterns)
            Show(() => new Regex(pattern, mode).Matches(Log).Select(Spell));
        Show(() => Each(Mail().Matches(Log).Select(Spell), Mixed.Matches(Log).Select(Spell), Mixed.Count(Log)));
        Show(() => Regex.Replace(Log, Patterns[0], "${d}/${m}/$1 $$ $`"));
        Show(() => Regex.Replace(Log, @"\d+", match => (int.Parse(match.Value) * 2).ToString()));
        Show(() => Regex.Split(Log, @"\s*([;,])\s*"));
        Show(() =>
            Each(
                Regex.Escape("a.b*c\n[x]"),
                Regex.Unescape(@"\u0041\t\."),
                Regex.IsMatch("abc", "^ a b c $", RegexOptions.IgnorePatternWhitespace)
            )
        );
        Show(() => new Regex(Patterns[0]).GetGroupNames());
        Show(() =>
        {
            int total = 0;
            foreach (ValueMatch match in Regex.EnumerateMatches(Log, @"\w+"))
                total += match.Length;
            return total;
        });
        foreach (string bad in new[] { "(a", "a**", @"\q", "[z-a]", @"\p{Nope}" })
            Show(() => new Regex(bad));
        Show(() =>
            new Regex("(a+)+$", RegexOptions.None, TimeSpan.FromMilliseconds(20)).IsMatch(new string('a', 60) + "b")
        );
    }
}
