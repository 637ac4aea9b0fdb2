namespace System;

public readonly struct Index : IEquatable<Index>
{
    /// <summary>The complement of the value, if it counts from the end.</summary>
    private readonly int _value;

    public Index(int value, bool fromEnd = false)
    {
        Check.NonNegative(value);
        _value = fromEnd ? ~value : value;
    }

    public static Index Start => default;
    public static Index End => new(0, true);
    public int Value => _value < 0 ? ~_value : _value;
    public bool IsFromEnd => _value < 0;

    public static Index FromStart(int value) => new(value);

    public static Index FromEnd(int value) => new(value, true);

    public static implicit operator Index(int value) => new(value);

    public int GetOffset(int length) => _value < 0 ? length - ~_value : _value;

    public bool Equals(Index other) => _value == other._value;

    public override bool Equals(object value) => value is Index other && Equals(other);

    public override int GetHashCode() => _value;

    public override string ToString() => IsFromEnd ? $"^{Value}" : Value.ToString();
}

public readonly struct Range(Index start, Index end) : IEquatable<Range>
{
    public Index Start { get; } = start;
    public Index End { get; } = end;
    public static Range All => new(Index.Start, Index.End);

    public static Range StartAt(Index start) => new(start, Index.End);

    public static Range EndAt(Index end) => new(Index.Start, end);

    public (int Offset, int Length) GetOffsetAndLength(int length)
    {
        int first = Start.GetOffset(length),
            limit = End.GetOffset(length);
        if ((uint)limit > (uint)length || (uint)first > (uint)limit)
            throw new ArgumentOutOfRangeException(nameof(length));
        return (first, limit - first);
    }

    public bool Equals(Range other) => Start.Equals(other.Start) && End.Equals(other.End);

    public override bool Equals(object value) => value is Range other && Equals(other);

    public override int GetHashCode() => HashCode.Combine(Start, End);

    public override string ToString() => $"{Start}..{End}";
}
