namespace System;

/// <summary>.NET seeds this at random in each process, so no program can rely on its values. Ours are fixed.</summary>
public partial struct HashCode
{
    private uint _state;

    private static uint Mix<T>(uint state, T value)
    {
        state = (state ^ (uint)(value?.GetHashCode() ?? 0)) * 0x9E3779B1 + 0x7F4A7C15;
        return state ^ (state >> 15);
    }

    public void Add<T>(T value) => _state = Mix(_state, value);

    public void Add<T>(T value, IEqualityComparer<T> comparer) =>
        Add(value is null ? 0 : comparer?.GetHashCode(value) ?? value.GetHashCode());

    public void AddBytes(ReadOnlySpan<byte> value)
    {
        foreach (byte item in value)
            Add(item);
    }

    public int ToHashCode() => (int)_state;

    public override int GetHashCode() =>
        throw new NotSupportedException(
            "HashCode is a mutable struct and should not be compared with other HashCodes. Use ToHashCode to retrieve the computed hash code."
        );

    public override bool Equals(object obj) =>
        throw new NotSupportedException(
            "HashCode is a mutable struct and should not be compared with other HashCodes."
        );
}
