// expand: AS_WRITTEN
// expand: FromUtf16=ToUtf16 ReadOnlySpan<char>=ReadOnlySpan<byte> Span<byte>~destination=Span<char>~destination charsRead=bytesRead bytesWritten=charsWritten DecodeFromUtf16=DecodeFromUtf8 TryEncodeToUtf8=TryEncodeToUtf16
using System.Buffers;

namespace System.Text.Unicode;

public static partial class Utf8
{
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
}
