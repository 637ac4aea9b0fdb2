namespace System.Buffers;

public readonly struct StandardFormat(char symbol, byte precision = StandardFormat.NoPrecision)
    : IEquatable<StandardFormat>
{
    public const byte NoPrecision = 255,
        MaxPrecision = 99;

    public char Symbol => symbol;
    public byte Precision => precision;
    public bool HasPrecision => precision != NoPrecision;
    public bool IsDefault => symbol == 0 && precision == 0;

    public static StandardFormat Parse(string format) =>
        format is null or "" ? default : new(format[0], format.Length > 1 ? byte.Parse(format[1..]) : NoPrecision);

    public static implicit operator StandardFormat(char symbol) => new(symbol);

    public bool Equals(StandardFormat other) => symbol == other.Symbol && precision == other.Precision;

    public override string ToString() =>
        symbol == 0 ? ""
        : HasPrecision ? $"{symbol}{precision}"
        : Scratch.Of(symbol);
}
