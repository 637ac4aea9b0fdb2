namespace System.Runtime.CompilerServices;

public sealed class DecimalConstantAttribute : Attribute
{
    public DecimalConstantAttribute(byte scale, byte sign, int hi, int mid, int low) =>
        Value = new(low, mid, hi, sign != 0, scale);

    public DecimalConstantAttribute(byte scale, byte sign, uint hi, uint mid, uint low)
        : this(scale, sign, (int)hi, (int)mid, (int)low) { }

    public decimal Value { get; }
}
