namespace System;

public interface IConvertible
{
    TypeCode GetTypeCode();
    Boolean ToBoolean(IFormatProvider provider);
    Char ToChar(IFormatProvider provider);
    SByte ToSByte(IFormatProvider provider);
    Byte ToByte(IFormatProvider provider);
    Int16 ToInt16(IFormatProvider provider);
    UInt16 ToUInt16(IFormatProvider provider);
    Int32 ToInt32(IFormatProvider provider);
    UInt32 ToUInt32(IFormatProvider provider);
    Int64 ToInt64(IFormatProvider provider);
    UInt64 ToUInt64(IFormatProvider provider);
    Single ToSingle(IFormatProvider provider);
    Double ToDouble(IFormatProvider provider);
    Decimal ToDecimal(IFormatProvider provider);
    DateTime ToDateTime(IFormatProvider provider);
    String ToString(IFormatProvider provider);
    object ToType(Type conversionType, IFormatProvider provider);
}

public enum TypeCode
{
    Empty,
    Object,
    DBNull,
    Boolean,
    Char,
    SByte,
    Byte,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Single,
    Double,
    Decimal,
    DateTime,
    String = 18,
}
