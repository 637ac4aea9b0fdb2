using System.Buffers;

namespace System.Text.Unicode;

public static partial class Utf8
{
    private static bool Stops(OperationStatus status, bool replaces, bool isFinalBlock) =>
        status != OperationStatus.Done && (!replaces || (status == OperationStatus.NeedMoreData && !isFinalBlock));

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
