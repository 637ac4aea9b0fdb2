using System.Buffers;

namespace System.Text;

public readonly struct Rune
    : IComparable,
        IComparable<Rune>,
        IEquatable<Rune>,
        ISpanFormattable,
        IUtf8SpanFormattable,
        IUtf8SpanParsable<Rune>
{
    public Rune(int value) => Value = IsValid(value) ? value : throw new ArgumentOutOfRangeException(nameof(value));

    public Rune(uint value)
        : this((int)value) { }

    public Rune(char ch) => Value = IsValid(ch) ? ch : throw new ArgumentOutOfRangeException(nameof(ch));

    public Rune(char highSurrogate, char lowSurrogate) => Value = char.ConvertToUtf32(highSurrogate, lowSurrogate);

    public int Value { get; }
    public static Rune ReplacementChar => new(0xFFFD);
    public bool IsAscii => Value < 0x80;
    public bool IsBmp => Value < 0x10000;
    public int Plane => Value >> 16;
    public int Utf16SequenceLength => IsBmp ? 1 : 2;
    public int Utf8SequenceLength =>
        IsAscii ? 1
        : Value < 0x800 ? 2
        : IsBmp ? 3
        : 4;
    private string Text =>
        IsBmp
            ? Scratch.Of((char)Value)
            : Scratch.Of([(char)(0xD7C0 + (Value >> 10)), (char)(0xDC00 + (Value & 0x3FF))]);

    public static bool IsValid(int value) => value is (>= 0 and < 0xD800) or (>= 0xE000 and <= 0x10FFFF);

    public static bool IsValid(uint value) => IsValid((int)value);

    public static bool TryCreate(int value, out Rune result) =>
        IsValid(value) ? Result.Some(new(value), out result) : Result.None(out result);

    public static bool TryCreate(uint value, out Rune result) => TryCreate((int)value, out result);

    public static bool TryCreate(char ch, out Rune result) => TryCreate((int)ch, out result);

    public static bool TryCreate(char highSurrogate, char lowSurrogate, out Rune result) =>
        char.IsSurrogatePair(highSurrogate, lowSurrogate)
            ? Result.Some(new(highSurrogate, lowSurrogate), out result)
            : Result.None(out result);

    public static bool TryGetRuneAt(string input, int index, out Rune value)
    {
        Check.NotNull(input);
        Check.Index(index, input.Length);
        return DecodeFromUtf16(input.AsSpan(index), out value, out _) == OperationStatus.Done || Result.None(out value);
    }

    public static Rune GetRuneAt(string input, int index) =>
        TryGetRuneAt(input, index, out Rune value)
            ? value
            : throw new ArgumentException(
                "Cannot extract a Unicode scalar value from the specified index in the input.",
                nameof(index)
            );

    private static OperationStatus Fail(bool isCutShort, out Rune result)
    {
        result = ReplacementChar;
        return isCutShort ? OperationStatus.NeedMoreData : OperationStatus.InvalidData;
    }

    public static OperationStatus DecodeFromUtf16(ReadOnlySpan<char> source, out Rune result, out int charsConsumed)
    {
        result = default;
        bool isValid =
            !source.IsEmpty
            && (TryCreate(source[0], out result) || (source.Length > 1 && TryCreate(source[0], source[1], out result)));
        charsConsumed = source.IsEmpty ? 0 : result.Utf16SequenceLength;
        return isValid
            ? OperationStatus.Done
            : Fail(source.IsEmpty || (source.Length == 1 && char.IsHighSurrogate(source[0])), out result);
    }

    public static OperationStatus DecodeLastFromUtf16(
        ReadOnlySpan<char> source,
        out Rune result,
        out int charsConsumed
    ) =>
        DecodeFromUtf16(
            source is [.., var high, var low] && char.IsSurrogatePair(high, low)
                ? source[^2..]
                : source[Math.Max(source.Length - 1, 0)..],
            out result,
            out charsConsumed
        );

    /// <summary>Of a sequence that is not valid it consumes the longest start that could have been. Unicode's table 3-7.</summary>
    public static OperationStatus DecodeFromUtf8(ReadOnlySpan<byte> source, out Rune result, out int bytesConsumed)
    {
        bytesConsumed = Math.Min(source.Length, 1);
        if (source.IsEmpty || source[0] is (>= 0x80 and < 0xC2) or > 0xF4)
            return Fail(source.IsEmpty, out result);
        int lead = source[0],
            length = lead < 0x80 ? 1
            : lead < 0xE0 ? 2
            : lead < 0xF0 ? 3
            : 4;
        int value = length == 1 ? lead : lead & (0x7F >> length);
        int least = lead == 0xE0 ? 0xA0
            : lead == 0xF0 ? 0x90
            : 0x80,
            most = lead == 0xED ? 0x9F
            : lead == 0xF4 ? 0x8F
            : 0xBF;
        for (; bytesConsumed < length; (least, most) = (0x80, 0xBF))
        {
            if (bytesConsumed == source.Length || source[bytesConsumed] < least || source[bytesConsumed] > most)
                return Fail(bytesConsumed == source.Length, out result);
            value = (value << 6) | (source[bytesConsumed++] & 0x3F);
        }
        result = new(value);
        return OperationStatus.Done;
    }

    public bool TryEncodeToUtf16(Span<char> destination, out int charsWritten) =>
        Scratch.TryCopy(Text, destination, out charsWritten);

    public bool TryEncodeToUtf8(Span<byte> destination, out int bytesWritten)
    {
        int length = Utf8SequenceLength,
            rest = Value;
        if (destination.Length < length)
            return Result.None(out bytesWritten);
        for (int i = length - 1; i > 0; i--, rest >>= 6)
            destination[i] = (byte)(0x80 | (rest & 0x3F));
        destination[0] = (byte)(length == 1 ? rest : (0xF00 >> length) | rest);
        return Result.Some(length, out bytesWritten);
    }

    public int EncodeToUtf16(Span<char> destination) =>
        TryEncodeToUtf16(destination, out int count) ? count : throw Errors.DestinationTooShort();

    public int EncodeToUtf8(Span<byte> destination) =>
        TryEncodeToUtf8(destination, out int count) ? count : throw Errors.DestinationTooShort();

    public static UnicodeCategory GetUnicodeCategory(Rune value) => CharUnicodeInfo.Category(value.Value);

    private bool IsIn(UnicodeCategory first, UnicodeCategory last) =>
        GetUnicodeCategory(this) is var category && category >= first && category <= last;

    public static bool IsControl(Rune value) => value.IsBmp && char.IsControl((char)value.Value);

    public static bool IsWhiteSpace(Rune value) => value.IsBmp && char.IsWhiteSpace((char)value.Value);

    public static bool IsUpper(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.UppercaseLetter;

    public static bool IsLower(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.LowercaseLetter;

    public static bool IsDigit(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.DecimalDigitNumber;

    public static bool IsLetter(Rune value) => value.IsIn(UnicodeCategory.UppercaseLetter, UnicodeCategory.OtherLetter);

    public static bool IsLetterOrDigit(Rune value) => IsLetter(value) || IsDigit(value);

    public static bool IsNumber(Rune value) =>
        value.IsIn(UnicodeCategory.DecimalDigitNumber, UnicodeCategory.OtherNumber);

    public static bool IsSeparator(Rune value) =>
        value.IsIn(UnicodeCategory.SpaceSeparator, UnicodeCategory.ParagraphSeparator);

    public static bool IsPunctuation(Rune value) =>
        value.IsIn(UnicodeCategory.ConnectorPunctuation, UnicodeCategory.OtherPunctuation);

    public static bool IsSymbol(Rune value) => value.IsIn(UnicodeCategory.MathSymbol, UnicodeCategory.OtherSymbol);

    public static Rune ToUpperInvariant(Rune value) => GetRuneAt(Scratch.Upper(value.Text), 0);

    public static Rune ToLowerInvariant(Rune value) => GetRuneAt(Scratch.Lower(value.Text), 0);

    public override string ToString() => Scratch.Keep(Text);

    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();

    bool ISpanFormattable.TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => TryEncodeToUtf16(destination, out charsWritten);

    bool IUtf8SpanFormattable.TryFormat(
        Span<byte> utf8Destination,
        out int bytesWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => TryEncodeToUtf8(utf8Destination, out bytesWritten);

    private static bool IsOne(ReadOnlySpan<byte> text, out Rune result) =>
        (DecodeFromUtf8(text, out result, out int length) == OperationStatus.Done && length == text.Length)
        || Result.None(out result);

    static bool IUtf8SpanParsable<Rune>.TryParse(
        ReadOnlySpan<byte> utf8Text,
        IFormatProvider provider,
        out Rune result
    ) => IsOne(utf8Text, out result);

    static Rune IUtf8SpanParsable<Rune>.Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
        IsOne(utf8Text, out Rune result) ? result : throw TimePattern.Invalid();

    public int CompareTo(Rune other) => Value - other.Value;

    int IComparable.CompareTo(object obj) =>
        obj is null ? 1
        : obj is Rune other ? CompareTo(other)
        : throw Errors.MustBe(nameof(Rune));

    public bool Equals(Rune other) => this == other;

    public override bool Equals(object obj) => obj is Rune other && this == other;

    public override int GetHashCode() => Value;

    public static bool operator ==(Rune left, Rune right) => left.Value == right.Value;

    public static bool operator !=(Rune left, Rune right) => left.Value != right.Value;

    public static bool operator <(Rune left, Rune right) => left.Value < right.Value;

    public static bool operator <=(Rune left, Rune right) => left.Value <= right.Value;

    public static bool operator >(Rune left, Rune right) => left.Value > right.Value;

    public static bool operator >=(Rune left, Rune right) => left.Value >= right.Value;

    public static explicit operator Rune(char ch) => new(ch);

    public static explicit operator Rune(int value) => new(value);

    public static explicit operator Rune(uint value) => new(value);
}

public struct StringRuneEnumerator : IEnumerable<Rune>, IEnumerator<Rune>
{
    private readonly string _text;
    private int _next;

    internal StringRuneEnumerator(string text) => _text = text;

    public Rune Current { get; private set; }
    object IEnumerator.Current => Current;

    public bool MoveNext()
    {
        Rune.DecodeFromUtf16(_text.AsSpan(_next), out Rune rune, out int length);
        Current = length == 0 ? default : rune;
        _next += length;
        return length > 0;
    }

    public StringRuneEnumerator GetEnumerator() => this;

    IEnumerator<Rune> IEnumerable<Rune>.GetEnumerator() => this;

    IEnumerator IEnumerable.GetEnumerator() => this;

    void IEnumerator.Reset() => _next = 0;

    void IDisposable.Dispose() { }
}
