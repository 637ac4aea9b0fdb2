namespace System;

/// <summary>.NET seeds this at random in each process, so no program can rely on its values. Ours are fixed.</summary>
public struct HashCode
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

    public static int Combine<T1>(T1 value1) => (int)Mix(0, value1);

    public static int Combine<T1, T2>(T1 value1, T2 value2) => (int)Mix(Mix(0, value1), value2);

    public static int Combine<T1, T2, T3>(T1 value1, T2 value2, T3 value3) =>
        (int)Mix(Mix(Mix(0, value1), value2), value3);

    public static int Combine<T1, T2, T3, T4>(T1 value1, T2 value2, T3 value3, T4 value4) =>
        (int)Mix(Mix(Mix(Mix(0, value1), value2), value3), value4);

    public static int Combine<T1, T2, T3, T4, T5>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5) =>
        (int)Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5);

    public static int Combine<T1, T2, T3, T4, T5, T6>(
        T1 value1,
        T2 value2,
        T3 value3,
        T4 value4,
        T5 value5,
        T6 value6
    ) => (int)Mix(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5), value6);

    public static int Combine<T1, T2, T3, T4, T5, T6, T7>(
        T1 value1,
        T2 value2,
        T3 value3,
        T4 value4,
        T5 value5,
        T6 value6,
        T7 value7
    ) => (int)Mix(Mix(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5), value6), value7);

    public static int Combine<T1, T2, T3, T4, T5, T6, T7, T8>(
        T1 value1,
        T2 value2,
        T3 value3,
        T4 value4,
        T5 value5,
        T6 value6,
        T7 value7,
        T8 value8
    ) => (int)Mix(Mix(Mix(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5), value6), value7), value8);
}
