namespace System;

/// <summary>The argument checks that many members share, each with the wording that .NET gives it.</summary>
[Diagnostics.StackTraceHidden]
internal static class Check
{
    public static void NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null)
    {
        if (value is null)
            throw new ArgumentNullException(name);
    }

    public static void NonNegative(int value, [CallerArgumentExpression(nameof(value))] string name = null)
    {
        if (value < 0)
            throw new ArgumentOutOfRangeException(name, "Non-negative number required.");
    }

    /// <summary>Fails as an array's index does.</summary>
    [MethodImpl(InternalCall)]
    public static extern void Element(int index, int length);

    /// <summary>An index of an item.</summary>
    public static void Index(int index, int count, [CallerArgumentExpression(nameof(index))] string name = null)
    {
        if ((uint)index >= (uint)count)
            throw Errors.Index(name);
    }

    /// <summary>An index of an item, or of the end.</summary>
    public static void Position(int index, int count, [CallerArgumentExpression(nameof(index))] string name = null)
    {
        if ((uint)index > (uint)count)
            throw Errors.Position(name);
    }

    /// <summary>The part of a collection that a search covers.</summary>
    public static void SearchRange(
        int startIndex,
        int count,
        int length,
        [CallerArgumentExpression(nameof(startIndex))] string name = null
    )
    {
        Position(startIndex, length, name);
        if ((uint)count > (uint)(length - startIndex))
            throw Errors.Count(nameof(count));
    }

    /// <summary>The same, for a search towards the start.</summary>
    public static void BackwardRange(int startIndex, int count, int length)
    {
        Index(startIndex, length);
        if ((uint)count > (uint)(startIndex + 1))
            throw Errors.Count(nameof(count));
    }

    public static void Range(
        int index,
        int count,
        int length,
        [CallerArgumentExpression(nameof(index))] string indexName = null,
        [CallerArgumentExpression(nameof(count))] string countName = null
    )
    {
        NonNegative(index, indexName);
        NonNegative(count, countName);
        if (length - index < count)
            throw Errors.OffsetAndLength();
    }

    /// <summary>A part of a span.</summary>
    public static void Slice(int start, int length, int total)
    {
        if ((uint)start > (uint)total || (uint)length > (uint)(total - start))
            throw new ArgumentOutOfRangeException();
    }

    public static void Between(
        int value,
        int least,
        int most,
        [CallerArgumentExpression(nameof(value))] string name = null
    )
    {
        if (value < least || value > most)
            throw new ArgumentOutOfRangeException(name, $"Valid values are between {least} and {most}, inclusive.");
    }

    /// <summary>As `NonNegative`, in the newer wording that shows the value.</summary>
    public static void NotBelowZero(int value, [CallerArgumentExpression(nameof(value))] string name = null)
    {
        if (value < 0)
            ArgumentOutOfRangeException.ThrowIfNegative(value, name);
    }

    public static void AtMost(int value, int most, [CallerArgumentExpression(nameof(value))] string name = null)
    {
        if (value > most)
            ArgumentOutOfRangeException.ThrowIfGreaterThan(value, most, name);
    }
}
