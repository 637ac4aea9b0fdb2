namespace System.Buffers.Text;

/// <summary>RFC 4648, section 5, with no padding.</summary>
public static class Base64Url
{
    public static string EncodeToString(ReadOnlySpan<byte> source) =>
        Convert.ToBase64String(source).TrimEnd('=').Replace('+', '-').Replace('/', '_');

    public static byte[] DecodeFromChars(ReadOnlySpan<char> source)
    {
        string text = Scratch.Of(source.TrimEnd().TrimEnd('='));
        // The standard alphabet's two digits are turned into ones that neither has.
        text = text.Replace('+', '!').Replace('/', '!').Replace('-', '+').Replace('_', '/');
        return Convert.FromBase64String(text + new string('=', -(text.Length - text.AsSpan().CountAny(" \t\r\n")) & 3));
    }
}
