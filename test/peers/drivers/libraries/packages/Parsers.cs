using HtmlAgilityPack;
using Markdig;
using Sprache;
using YamlDotNet.Serialization;
using YamlDotNet.Serialization.NamingConventions;

static class MarkdownText
{
    const string Page = """
        # Tea & *cake* {#top}

        1. **Bold**, `code`, ~~gone~~ and [a link](https://example.org/é "title")
        2. Second[^note] <b>raw</b> &copy; www.example.org
           - [x] nested

        > quoted
        > ```cs
        > var x = 1 < 2;
        > ```

        | a | b |
        |:--|--:|
        | 1 | 2 |

        [^note]: A footnote.
        """;

    public static void Run()
    {
        Show(() => Markdown.ToHtml(Page));
        Show(() => Markdown.ToHtml(Page, new MarkdownPipelineBuilder().UseAdvancedExtensions().Build()));
        Show(() => Markdown.ToPlainText(Page));
    }
}

static class Yaml
{
    public class Service
    {
        public string ImageName { get; set; }
        public List<int> Ports { get; set; }
        public Dictionary<string, double> Limits { get; set; }
        public DayOfWeek? Rest { get; set; }
    }

    public static void Run()
    {
        const string text =
            "web: &base\n  image_name: >\n    two\n    lines\n  ports: [80, 0x1bb]\n  limits: {cpu: 1.5e0}\n  rest: Sunday\ncopy: *base\n";
        IDeserializer reader = new DeserializerBuilder()
            .WithNamingConvention(UnderscoredNamingConvention.Instance)
            .Build();
        Show(() => new SerializerBuilder().Build().Serialize(reader.Deserialize<Dictionary<string, Service>>(text)));
        Show(() => reader.Deserialize<Service>("colour: red"));
        Show(() => reader.Deserialize<object>("a: [1, 2"));
    }
}

static class Html
{
    public static void Run()
    {
        var page = new HtmlDocument();
        page.LoadHtml("<ul class=menu><li><a href='/a'>One &amp; two<li><a href=/b>Three</a></ul><p>Open<br>text");
        Show(() =>
            page
                .DocumentNode.SelectNodes("//ul[@class='menu']//a")
                .Select(link => $"{link.GetAttributeValue("href", "")} {HtmlEntity.DeEntitize(link.InnerText)}")
        );
        Show(() => Each(page.DocumentNode.OuterHtml, page.ParseErrors.Select(error => error.Reason)));
    }
}

static class Combinators
{
    static readonly Parser<double> Atom = Parse
        .DecimalInvariant.Select(double.Parse)
        .XOr(Parse.Ref(() => Sum).Contained(Parse.Char('('), Parse.Char(')')))
        .Token();
    static readonly Parser<double> Product = Parse.XChainOperator(Parse.Chars("*/"), Atom, (op, a, b) =>
        op == '*' ? a * b : a / b
    );
    static readonly Parser<double> Sum = Parse.XChainOperator(Parse.Chars("+-"), Product, (op, a, b) =>
        op == '+' ? a + b : a - b
    );

    public static void Run()
    {
        foreach (string text in new[] { "1 + 2 * (3.5 - 1) / 4", "2 * (3 +", "7 7" })
            Show(() => Sum.End().Parse(text));
    }
}
