namespace System;

/// <summary>Knuth's subtractive generator, with the constants that give .NET's sequence for each seed.</summary>
public class Random
{
    private const int Lag = 55,
        ShortLag = 21,
        Modulus = int.MaxValue,
        Golden = 161803398;

    private readonly int[] _state = new int[Lag];
    private int _at = -1;

    public Random()
        : this(Engine.RandomWord(isSecret: false)) { }

    public Random(int Seed)
    {
        int previous = _state[Lag - 1] = Golden - (Seed == int.MinValue ? Modulus : Math.Abs(Seed)),
            next = 1;
        for (int i = 1; i < Lag; i++)
        {
            _state[ShortLag * i % Lag - 1] = next;
            (previous, next) = (next, Subtract(previous, next));
        }
        for (int i = 0; i < 4 * Lag; i++)
            _state[i % Lag] = Subtract(_state[i % Lag], _state[(i + 31) % Lag]);
    }

    public static Random Shared => field ??= new();

    private static int Subtract(int a, int b) => a - b < 0 ? a - b + Modulus : a - b;

    private int Step()
    {
        _at = (_at + 1) % Lag;
        int difference = Subtract(_state[_at], _state[(_at + ShortLag) % Lag]);
        return _state[_at] = difference == Modulus ? difference - 1 : difference;
    }

    private static Exception Inverted() =>
        new ArgumentOutOfRangeException("minValue", "'minValue' cannot be greater than maxValue.");

    protected virtual double Sample() => Step() * (1.0 / Modulus);

    public virtual int Next() => Step();

    public virtual int Next(int maxValue)
    {
        Check.NotBelowZero(maxValue);
        return (int)(Sample() * maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        long range = minValue <= maxValue ? (long)maxValue - minValue : throw Inverted();
        if (range <= int.MaxValue)
            return (int)(Sample() * range) + minValue;
        double signed = Step() * (Step() % 2 == 0 ? -1.0 : 1.0);
        return (int)((long)((signed + (Modulus - 1)) / (2.0 * Modulus - 1) * range) + minValue);
    }

    public virtual long NextInt64() => NextInt64(long.MaxValue);

    public virtual long NextInt64(long maxValue)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return NextInt64(0, maxValue);
    }

    public virtual long NextInt64(long minValue, long maxValue)
    {
        ulong range = minValue <= maxValue ? (ulong)(maxValue - minValue) : throw Inverted(),
            value = 0;
        if (range > 1)
            do value =
                ((ulong)(uint)Next(1 << 22) | ((ulong)(uint)Next(1 << 22) << 22) | ((ulong)(uint)Next(1 << 20) << 44))
                >> BitOperations.LeadingZeroCount(range - 1);
            while (value >= range);
        return minValue + (long)value;
    }

    public virtual double NextDouble() => Sample();

    public virtual float NextSingle()
    {
        float value;
        do value = (float)Sample();
        while (value >= 1);
        return value;
    }

    public virtual void NextBytes(byte[] buffer)
    {
        Check.NotNull(buffer);
        NextBytes(buffer.AsSpan());
    }

    public virtual void NextBytes(Span<byte> buffer)
    {
        foreach (ref byte item in buffer)
            item = (byte)Step();
    }

    public void Shuffle<T>(T[] values)
    {
        Check.NotNull(values);
        Shuffle(values.AsSpan());
    }

    public void Shuffle<T>(Span<T> values)
    {
        for (int i = 0; i < values.Length - 1; i++)
        {
            int other = Next(i, values.Length);
            (values[i], values[other]) = (values[other], values[i]);
        }
    }

    public void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination)
    {
        if (choices.IsEmpty)
            throw new ArgumentException("Span may not be empty.", nameof(choices));
        foreach (ref T item in destination)
            item = choices[Next(choices.Length)];
    }

    public T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
    {
        Check.NotBelowZero(length);
        var items = new T[length];
        GetItems(choices, items.AsSpan());
        return items;
    }

    public T[] GetItems<T>(T[] choices, int length)
    {
        Check.NotNull(choices);
        return GetItems(new ReadOnlySpan<T>(choices), length);
    }

    public string GetString(ReadOnlySpan<char> choices, int length) => new(GetItems(choices, length));

    private static string HexDigits(bool lowercase) => lowercase ? "0123456789abcdef" : "0123456789ABCDEF";

    public string GetHexString(int stringLength, bool lowercase = false) =>
        GetString(HexDigits(lowercase), stringLength);

    public void GetHexString(Span<char> destination, bool lowercase = false) =>
        GetItems<char>(HexDigits(lowercase), destination);
}
