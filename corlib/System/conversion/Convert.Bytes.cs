namespace System;

public static partial class Convert
{
    private const string Base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private const int BytesInLine = 57;

    internal static string Hex(ReadOnlySpan<byte> bytes, string format, string separator)
    {
        string text = "";
        for (int i = 0; i < bytes.Length; i++)
            text = Scratch.Join(text, i == 0 ? "" : separator, Scratch.Format(bytes[i], format));
        return Scratch.Keep(text);
    }

    public static string ToHexString(byte[] inArray)
    {
        Check.NotNull(inArray);
        return Hex(inArray, "X2", "");
    }

    public static string ToHexString(byte[] inArray, int offset, int length) =>
        Hex(Part(inArray, offset, length), "X2", "");

    public static string ToHexString(ReadOnlySpan<byte> bytes) => Hex(bytes, "X2", "");

    public static string ToHexStringLower(byte[] inArray)
    {
        Check.NotNull(inArray);
        return Hex(inArray, "x2", "");
    }

    public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => Hex(bytes, "x2", "");

    public static string ToHexStringLower(byte[] inArray, int offset, int length) =>
        ToHexStringLower(Part(inArray, offset, length));

    public static bool TryToHexString(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        Scratch.TryCopy(ToHexString(source), destination, out charsWritten);

    public static bool TryToHexStringLower(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        Scratch.TryCopy(ToHexStringLower(source), destination, out charsWritten);

    public static byte[] FromHexString(ReadOnlySpan<byte> utf8Source) => FromHexString(Scratch.OfUtf8(utf8Source));

    public static Buffers.OperationStatus FromHexString(
        string source,
        Span<byte> destination,
        out int charsConsumed,
        out int bytesWritten
    ) => FromHexString(source.AsSpan(), destination, out charsConsumed, out bytesWritten);

    private static ReadOnlySpan<byte> Part(byte[] inArray, int offset, int length)
    {
        Check.NotNull(inArray);
        Check.NotBelowZero(length);
        Check.NotBelowZero(offset);
        Check.AtMost(offset, inArray.Length - length);
        return inArray.AsSpan(offset, length);
    }

    public static byte[] FromHexString(string s)
    {
        Check.NotNull(s);
        return FromHexString(s.AsSpan());
    }

    public static byte[] FromHexString(ReadOnlySpan<char> chars)
    {
        if (chars.Length % 2 != 0)
            throw new FormatException("The input is not a valid hex string as its length is not a multiple of 2.");
        var bytes = new byte[chars.Length / 2];
        for (int i = 0; i < chars.Length; i++)
            bytes[i / 2] = char.IsAsciiHexDigit(chars[i])
                ? (byte)(bytes[i / 2] * 16 + DigitValue(chars[i]))
                : throw new FormatException("The input is not a valid hex string as it contains a non-hex character.");
        return bytes;
    }

    public static Buffers.OperationStatus FromHexString(
        ReadOnlySpan<char> source,
        Span<byte> destination,
        out int charsConsumed,
        out int bytesWritten
    )
    {
        int good = source.IndexOfAnyExcept("0123456789abcdefABCDEF") is >= 0 and var bad ? bad : source.Length;
        bytesWritten = Math.Min(good / 2, destination.Length);
        charsConsumed = 2 * bytesWritten;
        FromHexString(source[..charsConsumed]).CopyTo(destination);
        return charsConsumed == source.Length ? Buffers.OperationStatus.Done
            : bytesWritten == destination.Length ? Buffers.OperationStatus.DestinationTooSmall
            : charsConsumed + 1 == source.Length ? Buffers.OperationStatus.NeedMoreData
            : Buffers.OperationStatus.InvalidData;
    }

    public static string ToBase64String(byte[] inArray) => ToBase64String(inArray, Base64FormattingOptions.None);

    public static string ToBase64String(byte[] inArray, Base64FormattingOptions options)
    {
        Check.NotNull(inArray);
        return ToBase64String(inArray.AsSpan(), options);
    }

    public static string ToBase64String(byte[] inArray, int offset, int length) =>
        ToBase64String(inArray, offset, length, default);

    public static string ToBase64String(byte[] inArray, int offset, int length, Base64FormattingOptions options) =>
        ToBase64String(Part(inArray, offset, length), options);

    public static string ToBase64String(
        ReadOnlySpan<byte> bytes,
        Base64FormattingOptions options = Base64FormattingOptions.None
    )
    {
        char[] chars = Scratch.Array<char>(bytes.Length / 2 * 3 + 4);
        int length = 0;
        for (int i = 0; i < bytes.Length; i += 3)
        {
            if (options == Base64FormattingOptions.InsertLineBreaks && i > 0 && i % BytesInLine == 0)
            {
                chars[length++] = '\r';
                chars[length++] = '\n';
            }
            int left = bytes.Length - i,
                group = (bytes[i] << 16) | (left > 1 ? bytes[i + 1] << 8 : 0) | (left > 2 ? bytes[i + 2] : 0);
            for (int digit = 0; digit < 4; digit++)
                chars[length++] = digit <= left ? Base64Digits[(group >> (18 - 6 * digit)) & 63] : '=';
        }
        return new(chars, 0, length);
    }

    public static byte[] FromBase64String(string s)
    {
        Check.NotNull(s);
        byte[] bytes = Scratch.Array<byte>(s.Length);
        return TryFromBase64String(s, bytes, out int length)
            ? bytes[..length]
            : throw new FormatException(
                "The input is not a valid Base-64 string as it contains a non-base 64 character, more than two padding characters, or an illegal character among the padding characters."
            );
    }

    public static bool TryFromBase64String(string s, Span<byte> bytes, out int bytesWritten)
    {
        Check.NotNull(s);
        int digits = 0,
            padding = 0,
            bits = 0,
            length = 0;
        foreach (char c in s)
        {
            if (c is ' ' or '\t' or '\r' or '\n')
                continue;
            if (c == '=')
            {
                padding++;
                continue;
            }
            int digit = Base64Digits.IndexOf(c);
            if (digit < 0 || padding > 0)
                return Result.None(out bytesWritten);
            bits = (bits << 6) | digit;
            if (digits++ % 4 == 0)
                continue;
            if (length == bytes.Length)
                return Result.None(out bytesWritten);
            bytes[length++] = (byte)(bits >> (2 * (-digits & 3)));
        }
        return padding <= 2 && (digits + padding) % 4 == 0
            ? Result.Some(length, out bytesWritten)
            : Result.None(out bytesWritten);
    }

    public static byte[] FromBase64CharArray(char[] inArray, int offset, int length) =>
        FromBase64String(Scratch.Of(inArray.AsSpan(offset, length)));

    public static bool TryFromBase64Chars(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten) =>
        TryFromBase64String(Scratch.Of(chars), bytes, out bytesWritten);

    public static int ToBase64CharArray(byte[] inArray, int offsetIn, int length, char[] outArray, int offsetOut) =>
        TryToBase64Chars(inArray.AsSpan(offsetIn, length), outArray.AsSpan(offsetOut), out int count)
            ? count
            : throw new ArgumentOutOfRangeException(nameof(offsetOut));

    public static bool TryToBase64Chars(
        ReadOnlySpan<byte> bytes,
        Span<char> chars,
        out int charsWritten,
        Base64FormattingOptions options = default
    ) => Scratch.TryCopy(ToBase64String(bytes, options), chars, out charsWritten);
}
