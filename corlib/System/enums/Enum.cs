namespace System;

public abstract partial class Enum : ValueType, IComparable, ISpanFormattable, ITextFormattable
{
    // An enum or integer as unsigned bits, and back.
    [MethodImpl(InternalCall)]
    internal static extern ulong BitsAt<T>(ref T value);

    [MethodImpl(InternalCall)]
    private static extern ulong BitsOf(object box);

    [MethodImpl(InternalCall)]
    private static extern T FromBits<T>(ulong bits);

    [MethodImpl(InternalCall)]
    private static extern object Box(Type type, ulong bits);

    private EnumTable Table => EnumTable.Of(GetType());
    private object Underlying => Box(GetType().GetEnumUnderlyingType(), BitsOf(this));

    public override bool Equals(object obj) => obj?.GetType() == GetType() && BitsOf(this) == BitsOf(obj);

    public override int GetHashCode() =>
        Table.Bits == 64 ? BitsOf(this).GetHashCode() : (int)Table.Extend(BitsOf(this));

    public int CompareTo(object target)
    {
        if (target is null)
            return 1;
        if (target.GetType() != GetType())
            throw Mismatch(target.GetType(), GetType());
        return Compare(Table, BitsOf(this), BitsOf(target));
    }

    internal static int Compare(EnumTable table, ulong x, ulong y) =>
        table.Bits < 32 ? (int)(table.Extend(x) - table.Extend(y))
        : table.IsSigned ? table.Extend(x).CompareTo(table.Extend(y))
        : x.CompareTo(y);

    private static ArgumentException Mismatch(Type given, Type enumType) =>
        new(
            $"Object must be the same type as the enum. The type passed in was '{given}'; the enum type was '{enumType}'."
        );

    public bool HasFlag(Enum flag)
    {
        Check.NotNull(flag);
        if (flag.GetType() != GetType())
            throw new ArgumentException(
                $"The argument type, '{flag.GetType()}', is not the same as the enum type '{GetType()}'."
            );
        return (BitsOf(flag) & ~BitsOf(this)) == 0;
    }

    public TypeCode GetTypeCode() => Type.GetTypeCode(GetType());

    public override string ToString() => ToString((string)null);

    public string ToString(string format) => Format(GetType(), this, string.IsNullOrEmpty(format) ? "G" : format);

    public string ToString(IFormatProvider provider) => ToString();

    public string ToString(string format, IFormatProvider provider) => ToString(format);

    string ITextFormattable.Format(string format, IFormatProvider provider) =>
        EnumText.Format(GetType(), BitsOf(this), format);

    bool ISpanFormattable.TryFormat(
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format,
        IFormatProvider provider
    ) => Scratch.TryCopy(EnumText.Format(GetType(), BitsOf(this), Scratch.Of(format)), destination, out charsWritten);

    public static bool TryFormat<TEnum>(
        TEnum value,
        Span<char> destination,
        out int charsWritten,
        ReadOnlySpan<char> format = default
    )
        where TEnum : struct, Enum =>
        Scratch.TryCopy(Scratch.Format(value, Scratch.Of(format)), destination, out charsWritten);

    public static string Format(Type enumType, object value, string format)
    {
        Check.NotNull(value);
        Check.NotNull(format);
        ulong bits = BitsFor(enumType, value);
        string text = EnumText.Format(enumType, bits, format);
        return Scratch.Keep(
            text,
            EnumTable.Of(enumType).NameOf(bits) ?? (bits < NumberText.SharedCount ? NumberText.Shared((int)bits) : null)
        );
    }

    /// <summary>Any enum or integer, sign-extended and then cut to the size of `enumType`.</summary>
    private static ulong BitsFor(Type enumType, object value)
    {
        EnumTable table = EnumTable.Of(enumType);
        Check.NotNull(value);
        if (value.GetType() == enumType)
            return BitsOf(value);
        ulong bits = Type.GetTypeCode(value.GetType()) switch
        {
            TypeCode.SByte => (ulong)(sbyte)BitsOf(value),
            TypeCode.Int16 => (ulong)(short)BitsOf(value),
            TypeCode.Int32 => (ulong)(int)BitsOf(value),
            >= TypeCode.Boolean and <= TypeCode.UInt64 => BitsOf(value),
            _ => throw new ArgumentException(
                "The value passed in must be an enum base or an underlying type for an enum, such as an Int32.",
                nameof(value)
            ),
        };
        return table.Truncate(bits);
    }

    public static Type GetUnderlyingType(Type enumType)
    {
        Check.NotNull(enumType);
        return enumType.GetEnumUnderlyingType();
    }

    public static string GetName(Type enumType, object value) =>
        EnumTable.Of(enumType).NameOf(BitsFor(enumType, value));

    public static string GetName<TEnum>(TEnum value)
        where TEnum : struct, Enum => EnumTable.Of(typeof(TEnum)).NameOf(BitsAt(ref value));

    public static string[] GetNames(Type enumType) => EnumTable.Of(enumType).Names.AsSpan().ToArray();

    public static string[] GetNames<TEnum>()
        where TEnum : struct, Enum => GetNames(typeof(TEnum));

    public static Array GetValues(Type enumType) => ValuesAs(EnumTable.Of(enumType).Values, enumType);

    public static Array GetValuesAsUnderlyingType(Type enumType) =>
        ValuesAs(EnumTable.Of(enumType).Values, enumType.GetEnumUnderlyingType());

    public static Array GetValuesAsUnderlyingType<TEnum>()
        where TEnum : struct, Enum => GetValuesAsUnderlyingType(typeof(TEnum));

    public static TEnum[] GetValues<TEnum>()
        where TEnum : struct, Enum => Array.ConvertAll(EnumTable.Of(typeof(TEnum)).Values, FromBits<TEnum>);

    private static Array ValuesAs(ulong[] values, Type element)
    {
        Array array = Array.CreateInstance(element, values.Length);
        for (int i = 0; i < values.Length; i++)
            array.SetValue(Box(element, values[i]), i);
        return array;
    }

    public static bool IsDefined<TEnum>(TEnum value)
        where TEnum : struct, Enum => GetName(value) is not null;

    public static bool IsDefined(Type enumType, object value)
    {
        EnumTable table = EnumTable.Of(enumType);
        Check.NotNull(value);
        if (value is string name)
            return table.Names.Contains(name);
        Type given = value.GetType(),
            underlying = enumType.GetEnumUnderlyingType();
        if (given == enumType || given == underlying)
            return table.NameOf(BitsOf(value)) is not null;
        if (given.IsEnum)
            throw Mismatch(given, enumType);
        if (Type.GetTypeCode(given) is < TypeCode.Boolean or > TypeCode.UInt64)
            throw new InvalidOperationException("Unknown enum type.");
        throw new ArgumentException(
            $"Enum underlying type and the object must be same type or object must be a String. Type passed in was '{given}'; the enum underlying type was '{underlying}'."
        );
    }

    public static object ToObject(Type enumType, object value) => Box(enumType, BitsFor(enumType, value));

    public static object ToObject(Type enumType, ulong value) => Box(enumType, EnumTable.Of(enumType).Truncate(value));

    public static object ToObject(Type enumType, long value) => ToObject(enumType, (ulong)value);

    public static object ToObject(Type enumType, int value) => ToObject(enumType, (ulong)value);

    public static object ToObject(Type enumType, uint value) => ToObject(enumType, (ulong)value);

    public static object ToObject(Type enumType, short value) => ToObject(enumType, (ulong)value);

    public static object ToObject(Type enumType, ushort value) => ToObject(enumType, (ulong)value);

    public static object ToObject(Type enumType, sbyte value) => ToObject(enumType, (ulong)value);

    public static object ToObject(Type enumType, byte value) => ToObject(enumType, (ulong)value);
}
