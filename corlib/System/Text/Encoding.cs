namespace System.Text;

/// <summary>Every overload comes down to `Encode` or `Decode`, which a subclass of the program's serves with its own.</summary>
public abstract partial class Encoding : ICloneable
{
    private readonly int _codePage;
    private EncoderFallback _encoderFallback;
    private DecoderFallback _decoderFallback;

    protected Encoding() { }

    protected Encoding(int codePage) => _codePage = codePage;

    private protected Encoding(int codePage, bool throws)
        : this(codePage)
    {
        IsBuiltIn = true;
        if (throws)
            (_encoderFallback, _decoderFallback) = (
                EncoderFallback.ExceptionFallback,
                DecoderFallback.ExceptionFallback
            );
    }

    private bool IsBuiltIn { get; }
    private bool IsUnicode => CodePage is not (AsciiPage or Latin1Page);
    private int UnitSize =>
        CodePage is Utf16Page or Utf16Page + 1 ? 2
        : CodePage is Utf32Page or Utf32Page + 1 ? 4
        : 1;
    public virtual int CodePage => _codePage;
    public virtual bool IsSingleByte => !IsUnicode;
    public virtual ReadOnlySpan<byte> Preamble => GetPreamble();

    public EncoderFallback EncoderFallback
    {
        get => _encoderFallback ?? new EncoderReplacementFallback(IsUnicode ? "\uFFFD" : "?");
        set => _encoderFallback = value;
    }

    public DecoderFallback DecoderFallback
    {
        get => _decoderFallback ?? new DecoderReplacementFallback(IsUnicode ? "\uFFFD" : "?");
        set => _decoderFallback = value;
    }

    public virtual byte[] GetPreamble() => [];

    public virtual Decoder GetDecoder() => new PieceDecoder(this);

    public virtual Encoder GetEncoder() => new PieceEncoder(this);

    public override bool Equals(object value) =>
        value is Encoding other
        && CodePage == other.CodePage
        && GetPreamble().Length == other.GetPreamble().Length
        && EncoderFallback.Substitute == other.EncoderFallback.Substitute
        && DecoderFallback.Substitute == other.DecoderFallback.Substitute;

    public override int GetHashCode() => CodePage;

    public virtual object Clone() => MemberwiseClone();

    // Both give scratch values, with the usual replacement for whatever cannot be converted.
    [MethodImpl(InternalCall)]
    internal static extern byte[] Encode(int codePage, string text);

    [MethodImpl(InternalCall)]
    internal static extern string Decode(int codePage, ReadOnlySpan<byte> bytes);

    internal byte[] Encode(ReadOnlySpan<char> chars) => Encode(Scratch.Of(chars));

    private byte[] Encode(string text)
    {
        if (IsBuiltIn)
            return Encode(CodePage, _encoderFallback is null ? text : WithSubstitutes(text));
        char[] chars = text.ToCharArray();
        byte[] bytes = Scratch.Array<byte>(GetByteCount(chars, 0, chars.Length));
        GetBytes(chars, 0, chars.Length, bytes, 0);
        return bytes;
    }

    internal string Decode(ReadOnlySpan<byte> bytes)
    {
        if (IsBuiltIn)
            return _decoderFallback is null ? Decode(CodePage, bytes) : DecodeWithSubstitutes(bytes);
        byte[] copy = bytes.ToArray();
        char[] chars = Scratch.Array<char>(GetCharCount(copy, 0, copy.Length));
        GetChars(copy, 0, copy.Length, chars, 0);
        return Scratch.Of(chars);
    }

    private string WithSubstitutes(string text)
    {
        int limit = CodePage == AsciiPage ? 0x7F
            : CodePage == Latin1Page ? 0xFF
            : int.MaxValue,
            kept = 0;
        string done = "";
        for (int at = 0, length; at < text.Length; at += length)
        {
            if (
                Rune.DecodeFromUtf16(text.AsSpan(at), out Rune rune, out length) == Buffers.OperationStatus.Done
                && rune.Value <= limit
            )
                continue;
            string substitute = _encoderFallback.Substitute
                ?? throw new EncoderFallbackException(
                    $"Unable to translate Unicode character \\\\u{(length == 1 ? text[at] : rune.Value):X4} at index {at} to specified code page."
                )
                {
                    Index = at,
                };
            done = Scratch.Join(done, text[kept..at], length == 1 ? substitute : substitute + substitute);
            kept = at + length;
        }
        return Scratch.Join(done, text[kept..]);
    }

    private string DecodeWithSubstitutes(ReadOnlySpan<byte> bytes)
    {
        string done = "";
        for (int at = 0; ; )
        {
            int good = ValidLength(bytes[at..], out int bad);
            done = Scratch.Join(done, Decode(CodePage, bytes.Slice(at, good)));
            if ((at += good) == bytes.Length)
                return done;
            string shown = string.Concat(Array.ConvertAll(bytes.Slice(at, bad).ToArray(), each => $"[{each:X2}]"));
            done = Scratch.Join(
                done,
                _decoderFallback.Substitute
                    ?? throw new DecoderFallbackException(
                        $"Unable to translate bytes {shown} at index {at} from specified code page to Unicode."
                    )
                    {
                        Index = at,
                    }
            );
            at += bad;
        }
    }

    private int ValidLength(ReadOnlySpan<byte> bytes, out int badLength)
    {
        if (CodePage == Utf8Page)
            return Text.Unicode.Utf8.ValidLength(bytes, out badLength);
        // What is valid comes back from a round trip.
        int same = bytes.CommonPrefixLength(Encode(CodePage, Decode(CodePage, bytes))),
            good = same - same % UnitSize;
        badLength = Math.Min(UnitSize, bytes.Length - good);
        return good;
    }

    internal int Unfinished(ReadOnlySpan<char> chars) => chars is [.., var last] && char.IsHighSurrogate(last) ? 1 : 0;

    /// <summary>How many of the last bytes are only the start of a character.</summary>
    internal int Unfinished(ReadOnlySpan<byte> bytes)
    {
        int odd = bytes.Length % UnitSize;
        if (UnitSize == 2)
            return bytes.Length >= 2 && bytes[^(odd + (CodePage == Utf16Page ? 1 : 2))] is >= 0xD8 and <= 0xDB
                ? odd + 2
                : odd;
        for (int back = 1; CodePage == Utf8Page && back <= Math.Min(3, bytes.Length); back++)
            if (Rune.DecodeFromUtf8(bytes[^back..], out _, out _) == Buffers.OperationStatus.NeedMoreData)
                return back;
        return odd;
    }

    internal int Deliver(ReadOnlySpan<byte> encoded, Span<byte> bytes) =>
        encoded.TryCopyTo(bytes)
            ? encoded.Length
            : throw new ArgumentException(
                $"The output byte buffer is too small to contain the encoded data, encoding codepage '{CodePage}' and fallback '{EncoderFallback}'.",
                nameof(bytes)
            );

    internal int Deliver(ReadOnlySpan<char> decoded, Span<char> chars) =>
        decoded.TryCopyTo(chars)
            ? decoded.Length
            : throw new ArgumentException(
                $"The output char buffer is too small to contain the decoded characters, encoding codepage '{CodePage}' and fallback '{DecoderFallback}'.",
                nameof(chars)
            );
}
