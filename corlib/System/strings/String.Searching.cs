namespace System;

public sealed partial class String
{
    /// <summary>Where `value` first lies wholly within a range that is known to fit, or -1.</summary>
    [MethodImpl(InternalCall)]
    internal extern int Find(string value, int start, int count);

    [MethodImpl(InternalCall)]
    private extern int FindLast(string value, int start, int count);

    private static int Offset(int found, int start) => found < 0 ? -1 : start + found;

    public bool Contains(char value) => IndexOf(value) >= 0;

    public bool Contains(string value) => IndexOf(value) >= 0;

    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public int IndexOf(char value) => Find(Scratch.Of(value), 0, Length);

    public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);

    public int IndexOf(char value, int startIndex, int count) => IndexOf(Scratch.Of(value), startIndex, count);

    public int IndexOf(char value, StringComparison comparisonType) => IndexOf(Scratch.Of(value), comparisonType);

    public int IndexOf(string value) => IndexOf(value, 0, Length);

    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);

    public int IndexOf(string value, int startIndex, int count)
    {
        Check.NotNull(value);
        Check.SearchRange(startIndex, count, Length);
        return Find(value, startIndex, count);
    }

    public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, Length, comparisonType);

    public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
        IndexOf(value, startIndex, Length - startIndex, comparisonType);

    public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType) =>
        Fold(this, comparisonType).IndexOf(Fold(value, comparisonType), startIndex, count);

    public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0, Length);

    public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, Length - startIndex);

    public int IndexOfAny(char[] anyOf, int startIndex, int count)
    {
        Check.NotNull(anyOf);
        Check.SearchRange(startIndex, count, Length);
        return Offset(this.AsSpan(startIndex, count).IndexOfAny(anyOf), startIndex);
    }

    public int LastIndexOf(char value) => LastIndexOf(value, Length - 1, Length);

    public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

    public int LastIndexOf(char value, int startIndex, int count)
    {
        if (Length == 0)
            return -1;
        Check.BackwardRange(startIndex, count, Length);
        return FindLast(Scratch.Of(value), startIndex + 1 - count, count);
    }

    public int LastIndexOf(string value) => LastIndexOf(value, Length - 1, Length);

    public int LastIndexOf(string value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

    public int LastIndexOf(string value, int startIndex, int count)
    {
        Check.NotNull(value);
        if (Length == 0 && startIndex is -1 or 0)
            return value.Length == 0 ? 0 : -1;
        // The position just past the end is allowed here.
        if (startIndex == Length)
            (startIndex, count) = (startIndex - 1, count > 0 ? count - 1 : count);
        Check.BackwardRange(startIndex, count, Length);
        return FindLast(value, startIndex + 1 - count, count);
    }

    public int LastIndexOf(string value, StringComparison comparisonType) =>
        LastIndexOf(value, Length - 1, Length, comparisonType);

    public int LastIndexOf(string value, int startIndex, StringComparison comparisonType) =>
        LastIndexOf(value, startIndex, startIndex + 1, comparisonType);

    public int LastIndexOf(string value, int startIndex, int count, StringComparison comparisonType) =>
        Fold(this, comparisonType).LastIndexOf(Fold(value, comparisonType), startIndex, count);

    public int LastIndexOfAny(char[] anyOf) => LastIndexOfAny(anyOf, Length - 1, Length);

    public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);

    public int LastIndexOfAny(char[] anyOf, int startIndex, int count)
    {
        Check.NotNull(anyOf);
        if (Length == 0)
            return -1;
        Check.BackwardRange(startIndex, count, Length);
        int first = startIndex + 1 - count;
        return Offset(this.AsSpan(first, count).LastIndexOfAny(anyOf), first);
    }
}
