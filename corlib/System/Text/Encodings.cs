using System.Linq;

namespace System.Text;

public abstract partial class Encoding
{
    // The big-endian form of UTF-16 and UTF-32 has the next number.
    internal const int Utf8Page = 65001,
        Utf16Page = 1200,
        Utf32Page = 12000,
        AsciiPage = 20127,
        Latin1Page = 28591;

    public static Encoding UTF8 => field ??= Engine.Uncounted<UTF8Encoding.UTF8EncodingSealed>();
    public static Encoding Default => field ??= Engine.Uncounted<UTF8Encoding>();
    public static Encoding Unicode => field ??= Engine.Uncounted<UnicodeEncoding>();
    public static Encoding BigEndianUnicode => field ??= Engine.Uncounted<BigEndianEncoding>();
    public static Encoding UTF32 => field ??= Engine.Uncounted<UTF32Encoding>();
    public static Encoding ASCII => field ??= Engine.Uncounted<ASCIIEncoding>();
    public static Encoding Latin1 => field ??= Engine.Uncounted<Latin1Encoding>();

    private (string Web, string Display) Names =>
        CodePage switch
        {
            Utf8Page => ("utf-8", "Unicode (UTF-8)"),
            Utf16Page => ("utf-16", "Unicode"),
            Utf16Page + 1 => ("utf-16BE", "Unicode (Big-Endian)"),
            Utf32Page => ("utf-32", "Unicode (UTF-32)"),
            Utf32Page + 1 => ("utf-32BE", "Unicode (UTF-32 Big-Endian)"),
            AsciiPage => ("us-ascii", "US-ASCII"),
            Latin1Page => ("iso-8859-1", "Western European (ISO)"),
            _ => throw Unknown(CodePage),
        };

    public virtual string WebName => Names.Web;
    public virtual string BodyName => WebName;
    public virtual string HeaderName => WebName;
    public virtual string EncodingName => Names.Display;

    private const string Advice =
        "For information on defining a custom encoding, see the documentation for the Encoding.RegisterProvider method.";

    private static Exception Unknown(int codePage) =>
        new NotSupportedException($"No data is available for encoding {codePage}. {Advice}");

    private static List<EncodingProvider> Providers => field ??= [];

    public static void RegisterProvider(EncodingProvider provider)
    {
        Check.NotNull(provider);
        Providers.Add(provider);
    }

    private static Encoding Provided(Func<EncodingProvider, Encoding> ask) =>
        Providers.Select(ask).FirstOrDefault(found => found is not null);

    public static Encoding GetEncoding(int codepage) =>
        codepage switch
        {
            0 => Default,
            Utf8Page => UTF8,
            Utf16Page => Unicode,
            Utf16Page + 1 => BigEndianUnicode,
            Utf32Page => UTF32,
            Utf32Page + 1 => new UTF32Encoding(true, true),
            AsciiPage => ASCII,
            Latin1Page => Latin1,
            _ => Provided(provider => provider.GetEncoding(codepage)) ?? throw Unknown(codepage),
        };

    public static Encoding GetEncoding(string name)
    {
        Check.NotNull(name);
        return GetEncoding(
            name.ToLowerInvariant() switch
            {
                "utf-8" or "unicode-1-1-utf-8" => Utf8Page,
                "utf-16" or "utf-16le" or "unicode" or "ucs-2" => Utf16Page,
                "utf-16be" or "unicodefffe" => Utf16Page + 1,
                "utf-32" or "utf-32le" => Utf32Page,
                "utf-32be" => Utf32Page + 1,
                "us-ascii" or "ascii" or "us" => AsciiPage,
                "iso-8859-1" or "iso_8859-1" or "iso8859-1" or "latin1" or "l1" => Latin1Page,
                _ => Provided(provider => provider.GetEncoding(name))?.CodePage
                    ?? throw new ArgumentException(
                        $"'{name}' is not a supported encoding name. {Advice}",
                        nameof(name)
                    ),
            }
        );
    }

    public static Encoding GetEncoding(string name, EncoderFallback encoderFallback, DecoderFallback decoderFallback) =>
        GetEncoding(GetEncoding(name).CodePage, encoderFallback, decoderFallback);

    public static Encoding GetEncoding(int codepage, EncoderFallback encoderFallback, DecoderFallback decoderFallback)
    {
        var copy = (Encoding)GetEncoding(codepage).Clone();
        (copy.EncoderFallback, copy.DecoderFallback) = (encoderFallback, decoderFallback);
        return copy;
    }

    private protected byte[] Mark(bool isWanted) => isWanted ? GetBytes("\uFEFF") : [];

    private sealed class BigEndianEncoding() : UnicodeEncoding(true, true);

    private sealed class Latin1Encoding() : Encoding(Latin1Page, false);
}

public class UTF8Encoding(bool encoderShouldEmitUTF8Identifier, bool throwOnInvalidBytes)
    : Encoding(Utf8Page, throwOnInvalidBytes)
{
    public UTF8Encoding()
        : this(false) { }

    internal sealed class UTF8EncodingSealed() : UTF8Encoding(true);

    public UTF8Encoding(bool encoderShouldEmitUTF8Identifier)
        : this(encoderShouldEmitUTF8Identifier, false) { }

    public override byte[] GetPreamble() => Mark(encoderShouldEmitUTF8Identifier);
}

public class UnicodeEncoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidBytes)
    : Encoding(Utf16Page + (bigEndian ? 1 : 0), throwOnInvalidBytes)
{
    public UnicodeEncoding()
        : this(false, true) { }

    public UnicodeEncoding(bool bigEndian, bool byteOrderMark)
        : this(bigEndian, byteOrderMark, false) { }

    public override byte[] GetPreamble() => Mark(byteOrderMark);
}

public sealed class UTF32Encoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidCharacters)
    : Encoding(Utf32Page + (bigEndian ? 1 : 0), throwOnInvalidCharacters)
{
    public UTF32Encoding()
        : this(false, true) { }

    public UTF32Encoding(bool bigEndian, bool byteOrderMark)
        : this(bigEndian, byteOrderMark, false) { }

    public override byte[] GetPreamble() => Mark(byteOrderMark);
}

public class ASCIIEncoding() : Encoding(AsciiPage, false);
