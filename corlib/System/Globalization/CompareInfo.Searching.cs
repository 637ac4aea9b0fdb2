// expand: Find=IndexOf Value=string
// expand: Find=IndexOf Value=char
// expand: Find=LastIndexOf Value=string
// expand: Find=LastIndexOf Value=char
namespace System.Globalization;

public sealed partial class CompareInfo
{
    public int Find(string source, Value value) => Find(source, value, CompareOptions.None);

    public int Find(string source, Value value, CompareOptions options) => source.Find(TextOf(value), Of(options));

    public int Find(string source, Value value, int startIndex) => Find(source, value, startIndex, CompareOptions.None);

    public int Find(string source, Value value, int startIndex, CompareOptions options) =>
        source.Find(TextOf(value), startIndex, Of(options));

    public int Find(string source, Value value, int startIndex, int count) =>
        Find(source, value, startIndex, count, CompareOptions.None);

    public int Find(string source, Value value, int startIndex, int count, CompareOptions options) =>
        source.Find(TextOf(value), startIndex, count, Of(options));
}
