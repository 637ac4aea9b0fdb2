namespace System.Text;

/// <summary>Decodes bytes that come in pieces, holding back a character that is cut short until its rest comes.</summary>
internal sealed class PieceDecoder(Encoding encoding)
{
    private byte[] _held = [];

    /// <summary>An empty piece is the end.</summary>
    public string Decode(ReadOnlySpan<byte> piece)
    {
        byte[] bytes = [.. _held, .. piece];
        int whole = bytes.Length - (piece.IsEmpty ? 0 : Unfinished(bytes));
        _held = bytes[whole..];
        return encoding.GetString(bytes, 0, whole);
    }

    private int Unfinished(byte[] bytes)
    {
        if (encoding is UnicodeEncoding)
        {
            int odd = bytes.Length % 2,
                high = odd + (encoding.CodePage == Encoding.Unicode.CodePage ? 1 : 2);
            return bytes.Length >= 2 && bytes[^high] is >= 0xD8 and <= 0xDB ? odd + 2 : odd;
        }
        for (int back = 1; encoding is UTF8Encoding && back <= Math.Min(3, bytes.Length); back++)
            if (byte.LeadingZeroCount((byte)~bytes[^back]) is not 1 and var length)
                return length > back ? back : 0;
        return 0;
    }
}
