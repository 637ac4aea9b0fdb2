// expand: Self=Boolean ToSelf=ToBoolean BOOLEAN
// expand: Self=Char ToSelf=ToChar CHAR
// expand: Self=SByte ToSelf=ToSByte INTEGER
// expand: Self=Byte ToSelf=ToByte INTEGER
// expand: Self=Int16 ToSelf=ToInt16 INTEGER
// expand: Self=UInt16 ToSelf=ToUInt16 INTEGER
// expand: Self=Int32 ToSelf=ToInt32 INTEGER
// expand: Self=UInt32 ToSelf=ToUInt32 INTEGER
// expand: Self=Int64 ToSelf=ToInt64 INTEGER
// expand: Self=UInt64 ToSelf=ToUInt64 INTEGER
// expand: Self=Single ToSelf=ToSingle REAL
// expand: Self=Double ToSelf=ToDouble REAL
// expand: Self=Decimal ToSelf=ToDecimal REAL
// expand: Self=DateTime ToSelf=ToDateTime DATE

namespace System;

public static partial class Convert
{
    public static Self ToSelf(object value) => ToSelf(value, null);

    public static Self ToSelf(object value, IFormatProvider provider) =>
        value is null ? default : ((IConvertible)value).ToSelf(provider);

    public static Self ToSelf(string value) => ToSelf(value, null);

    public static string ToString(Self value) => value.ToString();

    public static string ToString(Self value, IFormatProvider provider) => value.ToString(provider);

    public static Self ToSelf(bool value) => FromBoolean<Self>(value);

    public static Self ToSelf(char value) => FromChar<Self>(value);

    public static Self ToSelf(DateTime value) => FromDate<Self>(value);

    public static Self ToSelf(SByte value) => ToSelf((long)value, "SByte");

    public static Self ToSelf(Byte value) => ToSelf((long)value, "Byte");

    public static Self ToSelf(Int16 value) => ToSelf((long)value, "Int16");

    public static Self ToSelf(UInt16 value) => ToSelf((long)value, "UInt16");

    public static Self ToSelf(Int32 value) => ToSelf((long)value, "Int32");

    public static Self ToSelf(UInt32 value) => ToSelf((long)value, "UInt32");

    public static Self ToSelf(Int64 value) => ToSelf((long)value, "Int64");

    public static Self ToSelf(UInt64 value) => ToSelf(value, "UInt64");

#if BOOLEAN
    public static Self ToSelf(string value, IFormatProvider provider) => value is not null && Self.Parse(value);

    private static Self ToSelf(long value, string _) => value != 0;

    private static Self ToSelf(ulong value, string _) => value != 0;

    public static Self ToSelf(float value) => value != 0;

    public static Self ToSelf(double value) => value != 0;

    public static Self ToSelf(decimal value) => value != 0;
#elif CHAR
    public static Self ToSelf(string value, IFormatProvider provider)
    {
        Check.NotNull(value);
        return Self.Parse(value);
    }
#else
    public static Self ToSelf(string value, IFormatProvider provider) =>
        value is null ? default : Self.Parse(value, provider);
#endif

#if INTEGER || CHAR
    private static Self ToSelf(long value, string from) =>
        value >= 0 ? ToSelf((ulong)value, from)
        : value >= (long)Self.MinValue ? (Self)value
        : throw Errors.Overflow<Self>();

    private static Self ToSelf(ulong value, string _) =>
        value <= (ulong)Self.MaxValue ? (Self)value : throw Errors.Overflow<Self>();
#endif

#if INTEGER
    public static Self ToSelf(float value) => ToSelf((double)value);

    public static Self ToSelf(double value) =>
        sizeof(Self) == 8 ? checked((Self)Math.Round(value))
        : typeof(Self) == typeof(uint) ? ToSelf(Whole<uint>(value))
        : ToSelf(Whole<int>(value));

    public static Self ToSelf(decimal value) => (Self)decimal.Round(value);

    public static Self ToSelf(string value, int fromBase) => (Self)ReadInBase<Self>(value, fromBase, sizeof(Self) * 8);
#elif REAL
    private static Self ToSelf(long value, string _) => value;

    private static Self ToSelf(ulong value, string _) => value;

    public static Self ToSelf(float value) => (Self)value;

    public static Self ToSelf(double value) => (Self)value;

    public static Self ToSelf(decimal value) => (Self)value;
#elif CHAR || DATE
    public static Self ToSelf(float value) => throw Errors.InvalidCast(nameof(Single), nameof(Self));

    public static Self ToSelf(double value) => throw Errors.InvalidCast(nameof(Double), nameof(Self));

    public static Self ToSelf(decimal value) => throw Errors.InvalidCast(nameof(Decimal), nameof(Self));
#endif

#if DATE
    private static Self ToSelf(long _, string from) => throw Errors.InvalidCast(from, nameof(Self));

    private static Self ToSelf(ulong _, string from) => throw Errors.InvalidCast(from, nameof(Self));
#endif
}
