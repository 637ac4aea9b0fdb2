using System.Buffers;

namespace System.Text.Unicode;

public static class Utf8
{
    private static bool Stops(OperationStatus status, bool replaces, bool isFinalBlock) =>
        status != OperationStatus.Done && (!replaces || (status == OperationStatus.NeedMoreData && !isFinalBlock));

    public static OperationStatus FromUtf16(
        ReadOnlySpan<char> source,
        Span<byte> destination,
        out int charsRead,
        out int bytesWritten,
        bool replaceInvalidSequences = true,
        bool isFinalBlock = true
    )
    {
        for (charsRead = bytesWritten = 0; charsRead < source.Length; )
        {
            OperationStatus status = Rune.DecodeFromUtf16(source[charsRead..], out Rune rune, out int read);
            if (Stops(status, replaceInvalidSequences, isFinalBlock))
                return isFinalBlock ? OperationStatus.InvalidData : status;
            if (!rune.TryEncodeToUtf8(destination[bytesWritten..], out int written))
                return OperationStatus.DestinationTooSmall;
            charsRead += read;
            bytesWritten += written;
        }
        return OperationStatus.Done;
    }

    public static OperationStatus ToUtf16(
        ReadOnlySpan<byte> source,
        Span<char> destination,
        out int bytesRead,
        out int charsWritten,
        bool replaceInvalidSequences = true,
        bool isFinalBlock = true
    )
    {
        for (bytesRead = charsWritten = 0; bytesRead < source.Length; )
        {
            OperationStatus status = Rune.DecodeFromUtf8(source[bytesRead..], out Rune rune, out int read);
            if (Stops(status, replaceInvalidSequences, isFinalBlock))
                return isFinalBlock ? OperationStatus.InvalidData : status;
            if (!rune.TryEncodeToUtf16(destination[charsWritten..], out int written))
                return OperationStatus.DestinationTooSmall;
            bytesRead += read;
            charsWritten += written;
        }
        return OperationStatus.Done;
    }

    public static bool IsValid(ReadOnlySpan<byte> value) => ValidLength(value, out _) == value.Length;

    /// <summary>`badLength` is that of the sequence that follows.</summary>
    internal static int ValidLength(ReadOnlySpan<byte> bytes, out int badLength)
    {
        int at = 0;
        for (badLength = 1; at < bytes.Length; at += badLength, badLength = 1)
            if (bytes[at] >= 0x80 && Rune.DecodeFromUtf8(bytes[at..], out _, out badLength) != OperationStatus.Done)
                break;
        return at;
    }
}
