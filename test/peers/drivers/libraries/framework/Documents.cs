using System.Buffers;
using System.Net;
using System.Xml.Linq;
using System.Xml.XPath;

static class Documents
{
    public static void Run()
    {
        XDocument shop = XDocument.Parse(
            "<shop xmlns:x='urn:x'><!-- c --><item x:id='1' price='2.50'>Tea &amp; cake</item><item price='4'><![CDATA[<raw>]]></item></shop>"
        );
        shop.Root.Add(new XElement("item", new XAttribute("price", 1.25), new DateTime(2024, 2, 29)));
        Show(() => Each(shop.ToString(), shop.Descendants("item").Sum(item => (decimal)item.Attribute("price"))));
        Show(() => shop.XPathSelectElements("//item[@price > 2]").Select(item => item.Value));
        Show(() => XDocument.Parse("<a><b></a>"));
        var uri = new Uri(new Uri("https://user@example.org:8443/a/b/c?x=1"), "../d e?q=é#top");
        Show(() => Each(uri.AbsoluteUri, uri.Host, uri.Port, uri.Segments, uri.Query, Uri.EscapeDataString("a b&c/é")));
        Show(() =>
            Each(
                WebUtility.HtmlEncode("<a href=\"é\">"),
                WebUtility.UrlEncode("a b&é"),
                WebUtility.UrlDecode("a+b%26%C3%A9")
            )
        );
        var writer = new ArrayBufferWriter<byte>();
        writer.Write("one,two"u8);
        var reader = new SequenceReader<byte>(new ReadOnlySequence<byte>(writer.WrittenMemory));
        reader.TryReadTo(out ReadOnlySpan<byte> first, (byte)',');
        Console.WriteLine($"{Encoding.UTF8.GetString(first)} {reader.Remaining}");
    }
}
