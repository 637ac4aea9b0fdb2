namespace System;

public sealed partial class DBNull
{
    public static readonly DBNull Value = new();

    private DBNull() { }

    public override string ToString() => "";

    public string ToString(IFormatProvider provider) => "";

    private static string Refuse() =>
        throw new InvalidCastException("Object cannot be cast from DBNull to other types.");
}
