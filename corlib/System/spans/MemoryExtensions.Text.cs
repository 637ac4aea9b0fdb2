namespace System;

public static partial class MemoryExtensions
{
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value)
        where T : IEquatable<T> => span.Length > 0 && Equality.Equal(span[0], value);

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value)
        where T : IEquatable<T> => span.Length > 0 && Equality.Equal(span[^1], value);

    public static ReadOnlySpan<char> AsSpan(this string text) =>
        text is null ? default : new(ref text.GetRawStringData(), text.Length);

    public static ReadOnlySpan<char> AsSpan(this string text, int start) => text.AsMemory(start).Span;

    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length) =>
        text.AsMemory(start, length).Span;

    public static ReadOnlySpan<char> AsSpan(this string text, Index startIndex) => text.AsSpan()[startIndex..];

    public static ReadOnlySpan<char> AsSpan(this string text, Range range)
    {
        var (start, length) = range.GetOffsetAndLength(text?.Length ?? 0);
        return text.AsSpan(start, length);
    }

    public static ReadOnlyMemory<char> AsMemory(this string text) => new(text, 0, text?.Length ?? 0);

    public static ReadOnlyMemory<char> AsMemory(this string text, int start) => text.AsMemory()[start..];

    public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) =>
        (uint)start <= (uint)(text?.Length ?? 0) && (uint)length <= (uint)((text?.Length ?? 0) - start)
            ? new(text, start, length)
            : throw new ArgumentOutOfRangeException(nameof(start));

    public static ReadOnlyMemory<char> AsMemory(this string text, Index startIndex) => text.AsMemory()[startIndex..];

    public static ReadOnlyMemory<char> AsMemory(this string text, Range range) => text.AsMemory()[range];

    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;

    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, char trimChar) => span.Trim<char>(trimChar);

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, char trimChar) =>
        span.TrimStart<char>(trimChar);

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, char trimChar) =>
        span.TrimEnd<char>(trimChar);

    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        span.TrimStart(trimChars).TrimEnd(trimChars);

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
    {
        while (!span.IsEmpty && string.IsAmong(span[0], trimChars))
            span = span[1..];
        return span;
    }

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
    {
        while (!span.IsEmpty && string.IsAmong(span[^1], trimChars))
            span = span[..^1];
        return span;
    }

    private static ReadOnlySpan<char> Fold(ReadOnlySpan<char> span, StringComparison comparisonType) =>
        comparisonType == StringComparison.Ordinal ? span : string.Fold(Scratch.Of(span), comparisonType);

    public static bool Equals(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> other,
        StringComparison comparisonType
    ) => span.Length == other.Length && span.StartsWith(other, comparisonType);

    public static int CompareTo(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> other,
        StringComparison comparisonType
    ) => Fold(span, comparisonType).SequenceCompareTo(Fold(other, comparisonType));

    public static bool StartsWith(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> value,
        StringComparison comparisonType
    ) =>
        span.Length >= value.Length
        && Fold(span[..value.Length], comparisonType).SequenceEqual(Fold(value, comparisonType));

    public static bool EndsWith(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> value,
        StringComparison comparisonType
    ) => span.Length >= value.Length && span[^value.Length..].StartsWith(value, comparisonType);

    public static bool Contains(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> value,
        StringComparison comparisonType
    ) => span.IndexOf(value, comparisonType) >= 0;

    public static int IndexOf(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> value,
        StringComparison comparisonType
    ) => Fold(span, comparisonType).IndexOf(Fold(value, comparisonType));

    public static int LastIndexOf(
        this ReadOnlySpan<char> span,
        ReadOnlySpan<char> value,
        StringComparison comparisonType
    ) => Fold(span, comparisonType).LastIndexOf(Fold(value, comparisonType));

    public static int ToUpperInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        Scratch.Upper(Scratch.Of(source)).TryCopyTo(destination) ? source.Length : -1;

    public static int ToLowerInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        Scratch.Lower(Scratch.Of(source)).TryCopyTo(destination) ? source.Length : -1;

    public static int ToUpper(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
        source.ToUpperInvariant(destination);

    public static int ToLower(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
        source.ToLowerInvariant(destination);
}
