namespace System;

public abstract class ValueType
{
    /// <summary>Both are boxes of one type.</summary>
    [MethodImpl(InternalCall)]
    internal static extern bool FieldsEqual(object left, object right);

    [MethodImpl(InternalCall)]
    private static extern int HashOfFields(object box);

    public override bool Equals(object obj) => obj?.GetType() == GetType() && FieldsEqual(this, obj);

    public override int GetHashCode() => HashOfFields(this);

    public override string ToString() => GetType().ToString();
}
