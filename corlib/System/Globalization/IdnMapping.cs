using System.Linq;

namespace System.Globalization;

/// <summary>Punycode, RFC 3492, for each label of a host name.</summary>
public sealed class IdnMapping
{
    private const string Prefix = "xn--",
        Digits = "abcdefghijklmnopqrstuvwxyz0123456789";
    private const int Base = 36,
        FirstBias = 72,
        FirstCode = 0x80;

    public bool AllowUnassigned { get; set; }
    public bool UseStd3AsciiRules { get; set; }

    public string GetAscii(string unicode) =>
        UseStd3AsciiRules ? throw Engine.Lacks("the STD3 rules for host names")
        : Ascii.IsValid(unicode) ? unicode
        : Map(unicode.ToLowerInvariant(), label => Ascii.IsValid(label) ? label : Encode(label));

    public string GetAscii(string unicode, int index, int count) => GetAscii(unicode.Substring(index, count));

    public string GetUnicode(string ascii) =>
        Map(ascii, label =>
            label.StartsWith(Prefix, StringComparison.OrdinalIgnoreCase)
                ? Decode(label[Prefix.Length..].ToLowerInvariant())
                : label
        );

    public string GetUnicode(string ascii, int index, int count) => GetUnicode(ascii.Substring(index, count));

    private static string Map(string name, Func<string, string> change) =>
        string.Join('.', name.Split('.', '\u3002', '\uFF0E', '\uFF61').Select(change));

    private static int Threshold(int place, int bias) => Math.Clamp(Base * place - bias, 1, 26);

    private static int Adapt(int delta, int count, bool isFirst)
    {
        delta /= isFirst ? 700 : 2;
        int bias = 0;
        for (delta += delta / count; delta > 455; delta /= Base - 1)
            bias += Base;
        return bias + Base * delta / (delta + 38);
    }

    private static string Encode(string label)
    {
        int[] codes = [.. label.EnumerateRunes().Select(rune => rune.Value)];
        var text = new StringBuilder(string.Concat(label.Where(char.IsAscii)));
        int plain = text.Length,
            done = plain,
            bias = FirstBias,
            delta = 0,
            code = FirstCode;
        text.Append(plain > 0 ? "-" : "");
        foreach (int next in codes.Where(each => each >= FirstCode).Distinct().Order())
        {
            delta += (next - code) * (done + 1);
            foreach (int each in codes)
            {
                delta += each < next ? 1 : 0;
                if (each != next)
                    continue;
                int rest = delta;
                for (
                    int place = 1;
                    Threshold(place, bias) is var least && rest >= least;
                    place++, rest = (rest - least) / (Base - least)
                )
                    text.Append(Digits[least + (rest - least) % (Base - least)]);
                text.Append(Digits[rest]);
                (bias, delta) = (Adapt(delta, done + 1, done++ == plain), 0);
            }
            (delta, code) = (delta + 1, next + 1);
        }
        return Prefix + text;
    }

    private static string Decode(string label)
    {
        int at = label.LastIndexOf('-') + 1,
            bias = FirstBias,
            code = FirstCode;
        List<string> characters = [.. label[..Math.Max(at - 1, 0)].Select(char.ToString)];
        for (int position = 0; at < label.Length; position++)
        {
            int start = position;
            for (int place = 1, weight = 1; ; weight *= Base - Threshold(place++, bias))
            {
                int digit = at < label.Length ? Digits.IndexOf(label[at++]) : -1;
                position +=
                    digit >= 0 ? digit * weight : throw new ArgumentException("Invalid IDN encoded string.", "ascii");
                if (digit < Threshold(place, bias))
                    break;
            }
            bias = Adapt(position - start, characters.Count + 1, start == 0);
            code += Math.DivRem(position, characters.Count + 1, out position);
            characters.Insert(position, char.ConvertFromUtf32(code));
        }
        return string.Concat(characters);
    }
}
