namespace System;

[Flags]
public enum Base64FormattingOptions
{
    None,
    InsertLineBreaks,
}

public static partial class Convert
{
    private static T FromBoolean<T>(bool value) =>
        typeof(T) == typeof(char) || typeof(T) == typeof(DateTime)
            ? throw Errors.InvalidCast(nameof(Boolean), typeof(T).Name)
            : (T)ChangeType(value ? 1 : 0, typeof(T));

    private static T FromChar<T>(char value) =>
        typeof(T) == typeof(int) ? (T)(object)(int)value
        : Type.GetTypeCode(typeof(T)) is >= TypeCode.Char and <= TypeCode.UInt64 ? (T)ChangeType((int)value, typeof(T))
        : throw Errors.InvalidCast(nameof(Char), typeof(T).Name);

    private static T FromDate<T>(DateTime value) =>
        value is T same ? same : throw Errors.InvalidCast(nameof(DateTime), typeof(T).Name);

    /// <summary>Rounds halves to even.</summary>
    private static long Whole<T>(double value)
        where T : IBuiltInNumber<T>
    {
        double whole = Math.Round(value);
        return whole >= double.CreateChecked(T.MinValue) && whole <= double.CreateChecked(T.MaxValue)
            ? (long)whole
            : throw Errors.Overflow<T>();
    }

    public static string ToString(string value) => value;

    public static string ToString(string value, IFormatProvider provider) => value;

    public static string ToString(object value) => ToString(value, null);

    public static string ToString(object value, IFormatProvider provider) =>
        value is IConvertible convertible ? convertible.ToString(provider)
        : value is IFormattable formattable ? formattable.ToString(null, provider)
        : value is null ? ""
        : value.ToString();

    public static TypeCode GetTypeCode(object value) =>
        value is null ? TypeCode.Empty : (value as IConvertible)?.GetTypeCode() ?? TypeCode.Object;

    public static readonly object DBNull = System.DBNull.Value;

    public static bool IsDBNull(object value) => value is DBNull;

    public static object ChangeType(object value, TypeCode typeCode) => ChangeType(value, typeCode, null);

    public static object ChangeType(object value, TypeCode typeCode, IFormatProvider provider) =>
        ChangeType(value, Type.ByTypeCode[(int)typeCode], provider);

    public static object ChangeType(object value, Type conversionType) => ChangeType(value, conversionType, null);

    public static object ChangeType(object value, Type conversionType, IFormatProvider provider)
    {
        Check.NotNull(conversionType);
        if (value is null)
            return conversionType.IsValueType
                ? throw new InvalidCastException("Null object cannot be converted to a value type.")
                : null;
        if (value is IConvertible convertible)
            return ToBuiltIn(convertible, conversionType, provider) ?? convertible.ToType(conversionType, provider);
        return value.GetType() == conversionType
            ? value
            : throw new InvalidCastException("Object must implement IConvertible.");
    }

    /// <summary>Null if `type` is not one that `IConvertible` has a method for.</summary>
    internal static object ToBuiltIn(IConvertible value, Type type, IFormatProvider provider) =>
        type == typeof(object) || type == value.GetType() ? value
        : type.IsEnum ? null
        : Type.GetTypeCode(type) switch
        {
            TypeCode.Boolean => value.ToBoolean(provider),
            TypeCode.Char => value.ToChar(provider),
            TypeCode.SByte => value.ToSByte(provider),
            TypeCode.Byte => value.ToByte(provider),
            TypeCode.Int16 => value.ToInt16(provider),
            TypeCode.UInt16 => value.ToUInt16(provider),
            TypeCode.Int32 => value.ToInt32(provider),
            TypeCode.UInt32 => value.ToUInt32(provider),
            TypeCode.Int64 => value.ToInt64(provider),
            TypeCode.UInt64 => value.ToUInt64(provider),
            TypeCode.Single => value.ToSingle(provider),
            TypeCode.Double => value.ToDouble(provider),
            TypeCode.Decimal => value.ToDecimal(provider),
            TypeCode.DateTime => value.ToDateTime(provider),
            TypeCode.String => value.ToString(provider),
            _ => (object)null,
        };

    public static string ToString(byte value, int toBase) => InBase(value, value, toBase);

    public static string ToString(short value, int toBase) => InBase(value, (ushort)value, toBase);

    public static string ToString(int value, int toBase) => InBase(value, (uint)value, toBase);

    public static string ToString(long value, int toBase) => InBase(value, (ulong)value, toBase);

    private static void CheckBase(int radix)
    {
        if (radix is not (2 or 8 or 10 or 16))
            throw new ArgumentException("Invalid Base.");
    }

    /// <summary>Only base 10 has a sign. The others show the bits.</summary>
    private static string InBase(long value, ulong bits, int radix)
    {
        CheckBase(radix);
        if (radix == 10)
            return value.ToString();
        string digits = "";
        do digits = Scratch.Join(Scratch.Of("0123456789abcdef"[(int)bits & (radix - 1)]), digits);
        while ((bits >>= BitOperations.Log2((uint)radix)) != 0);
        return Scratch.Keep(digits);
    }

    private static int DigitValue(char c) =>
        char.IsAsciiDigit(c) ? c - '0'
        : char.IsAsciiLetter(c) ? (c | 0x20) - 'a' + 10
        : int.MaxValue;

    private static ulong ReadInBase<T>(string value, int radix, int bits)
        where T : IBuiltInNumber<T>
    {
        CheckBase(radix);
        if (value is null)
            return 0;
        if (value.Length == 0)
            throw new ArgumentOutOfRangeException(
                "Index was out of range. Must be non-negative and less than the size of the collection."
            );
        bool negative = value[0] == '-',
            signed = T.IsNegative(T.MinValue);
        if (negative && radix != 10)
            throw new ArgumentException("String cannot contain a minus sign if the base is not 10.");
        if (negative && !signed)
            throw new OverflowException(
                "The string was being parsed as an unsigned number and could not have a negative sign."
            );
        int at = negative || value[0] == '+' ? 1 : 0;
        if (radix == 16 && value.AsSpan(at).StartsWith("0x", StringComparison.OrdinalIgnoreCase))
            at += 2;
        ulong most = (ulong.MaxValue >> (64 - bits + (radix == 10 && signed ? 1 : 0))) + (negative ? 1UL : 0),
            number = 0;
        int start = at;
        for (; at < value.Length && DigitValue(value[at]) < radix; at++)
        {
            ulong digit = (ulong)DigitValue(value[at]);
            if (number > (most - digit) / (ulong)radix)
                throw radix == 10 || bits < 32 ? Errors.Overflow<T>()
                : bits == 32 ? Errors.Overflow<uint>()
                : Errors.Overflow<ulong>();
            number = number * (ulong)radix + digit;
        }
        if (at == start)
            throw new FormatException("Could not find any recognizable digits.");
        if (at < value.Length)
            throw new FormatException("Additional non-parsable characters are at the end of the string.");
        return negative ? 0 - number : number;
    }
}
