namespace System.Buffers.Text;

public static class Base64
{
    private static ReadOnlySpan<byte> Alphabet => "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"u8;

    public static int GetMaxEncodedToUtf8Length(int length) =>
        length is >= 0 and <= 1610612733 ? (length + 2) / 3 * 4 : throw new ArgumentOutOfRangeException(nameof(length));

    public static int GetMaxDecodedFromUtf8Length(int length) =>
        length >= 0 ? length / 4 * 3 : throw new ArgumentOutOfRangeException(nameof(length));

    public static OperationStatus EncodeToUtf8(
        ReadOnlySpan<byte> bytes,
        Span<byte> utf8,
        out int bytesConsumed,
        out int bytesWritten,
        bool isFinalBlock = true
    )
    {
        int wanted = isFinalBlock ? bytes.Length : bytes.Length / 3 * 3;
        bytesConsumed = Math.Min(wanted, utf8.Length / 4 * 3);
        Scratch.TryCopy(Convert.ToBase64String(bytes[..bytesConsumed]), utf8, out bytesWritten);
        return bytesConsumed < wanted ? OperationStatus.DestinationTooSmall
            : wanted < bytes.Length ? OperationStatus.NeedMoreData
            : OperationStatus.Done;
    }

    public static OperationStatus DecodeFromUtf8(
        ReadOnlySpan<byte> utf8,
        Span<byte> bytes,
        out int bytesConsumed,
        out int bytesWritten,
        bool isFinalBlock = true
    )
    {
        bytesConsumed = bytesWritten = 0;
        int bits = 0,
            count = 0,
            padding = 0;
        for (int at = 0; at < utf8.Length; at++)
        {
            if (" \t\r\n"u8.Contains(utf8[at]))
            {
                bytesConsumed += count == 0 ? 1 : 0;
                continue;
            }
            int digit = Alphabet.IndexOf(utf8[at]);
            if (utf8[at] == '=' && count >= 2 && isFinalBlock)
                padding++;
            else if (digit < 0 || padding > 0)
                return OperationStatus.InvalidData;
            bits = (bits << 6) | Math.Max(digit, 0);
            if (++count < 4)
                continue;
            if ((bits & ((1 << (8 * padding)) - 1)) != 0)
                return OperationStatus.InvalidData;
            if (bytes.Length - bytesWritten < 3 - padding)
                return OperationStatus.DestinationTooSmall;
            for (int i = 0; i < 3 - padding; i++)
                bytes[bytesWritten++] = (byte)(bits >> (16 - 8 * i));
            (bytesConsumed, count) = (at + 1, 0);
        }
        return count == 0 ? OperationStatus.Done
            : isFinalBlock ? OperationStatus.InvalidData
            : OperationStatus.NeedMoreData;
    }

    public static OperationStatus DecodeFromUtf8InPlace(Span<byte> buffer, out int bytesWritten) =>
        DecodeFromUtf8(buffer, buffer, out _, out bytesWritten);

    public static bool IsValid(ReadOnlySpan<char> base64Text) => IsValid(base64Text, out _);

    public static bool IsValid(ReadOnlySpan<byte> base64TextUtf8, out int decodedLength)
    {
        bool isValid =
            DecodeFromUtf8(base64TextUtf8, Scratch.Array<byte>(base64TextUtf8.Length), out _, out int length)
            == OperationStatus.Done;
        decodedLength = isValid ? length : 0;
        return isValid;
    }

    public static bool IsValid(ReadOnlySpan<byte> base64TextUtf8) => IsValid(base64TextUtf8, out _);

    public static bool IsValid(ReadOnlySpan<char> base64Text, out int decodedLength) =>
        IsValid(Encoding.UTF8.GetBytes(Scratch.Of(base64Text)), out decodedLength);
}
