// expand: Left=byte Right=byte ALIKE
// expand: Left=char Right=char ALIKE SHARED
// expand: Left=byte Right=char Widen=ToUtf16
// expand: Left=char Right=byte Widen=FromUtf16
using System.Buffers;

namespace System.Text;

public static partial class Ascii
{
    public static bool Equals(ReadOnlySpan<Left> left, ReadOnlySpan<Right> right) => AreAlike(left, right, Change.None);

    public static bool EqualsIgnoreCase(ReadOnlySpan<Left> left, ReadOnlySpan<Right> right) =>
        AreAlike(left, right, Change.Lower);

    private static bool AreAlike(ReadOnlySpan<Left> left, ReadOnlySpan<Right> right, Change change)
    {
        bool isAlike = left.Length == right.Length;
        for (int i = 0; isAlike && i < left.Length; i++)
            isAlike = IsValid(left[i]) && Apply(change, left[i]) == Apply(change, right[i]);
        return isAlike;
    }

    public static OperationStatus ToLower(ReadOnlySpan<Left> source, Span<Right> destination, out int written) =>
        Copy(source, destination, Change.Lower, out written);

    public static OperationStatus ToUpper(ReadOnlySpan<Left> source, Span<Right> destination, out int written) =>
        Copy(source, destination, Change.Upper, out written);

    private static OperationStatus Copy(
        ReadOnlySpan<Left> source,
        Span<Right> destination,
        Change change,
        out int written
    )
    {
        for (written = 0; written < source.Length; written++)
        {
            if (written == destination.Length || !IsValid(source[written]))
                return written == destination.Length
                    ? OperationStatus.DestinationTooSmall
                    : OperationStatus.InvalidData;
            destination[written] = (Right)Apply(change, source[written]);
        }
        return OperationStatus.Done;
    }

#if ALIKE
    public static bool IsValid(Left value) => value < 0x80;

    public static OperationStatus ToLowerInPlace(Span<Left> value, out int written) =>
        ToLower(value, value, out written);

    public static OperationStatus ToUpperInPlace(Span<Left> value, out int written) =>
        ToUpper(value, value, out written);

    public static Range Trim(ReadOnlySpan<Left> value) =>
        TrimStart(value).Start is var start && start.Value == value.Length ? start..start : start..TrimEnd(value).End;

    public static Range TrimStart(ReadOnlySpan<Left> value)
    {
        int start = 0;
        while (start < value.Length && IsBlank(value[start]))
            start++;
        return start..value.Length;
    }

    public static Range TrimEnd(ReadOnlySpan<Left> value)
    {
        int end = value.Length;
        while (end > 0 && IsBlank(value[end - 1]))
            end--;
        return 0..end;
    }

    private static bool IsBlank(Left value) => IsValid(value) && char.IsWhiteSpace((char)value);

    public static bool IsValid(ReadOnlySpan<Left> value) => !value.ContainsAnyExceptInRange((Left)0, (Left)0x7F);
#else
    public static OperationStatus Widen(ReadOnlySpan<Left> source, Span<Right> destination, out int written) =>
        Copy(source, destination, Change.None, out written);
#endif

#if SHARED
    private enum Change
    {
        None,
        Lower,
        Upper,
    }

    private static int Apply(Change change, int code) =>
        change == Change.None || !char.IsAsciiLetter((char)code) ? code
        : change == Change.Lower ? code | 0x20
        : code & ~0x20;
#endif
}
