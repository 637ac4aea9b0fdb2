// expand: Self=Boolean
// expand: Self=Char
// expand: Self=SByte
// expand: Self=Byte
// expand: Self=Int16
// expand: Self=UInt16
// expand: Self=Int32
// expand: Self=UInt32
// expand: Self=Int64
// expand: Self=UInt64
// expand: Self=Single
// expand: Self=Double
// expand: Self=Decimal
// expand: Self=DateTime
// expand: Self=String CLASS

namespace System;

#if CLASS
public sealed partial class Self : IConvertible
#else
public readonly partial struct Self : IConvertible
#endif
{ public TypeCode GetTypeCode() => TypeCode.Self;
#if CLASS
Boolean IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this, provider);
Char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this, provider);
SByte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this, provider);
Byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this, provider);
Int16 IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this, provider);
UInt16 IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this, provider);
Int32 IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this, provider);
UInt32 IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this, provider);
Int64 IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this, provider);
UInt64 IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this, provider);
Single IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this, provider);
Double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this, provider);
Decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this, provider);
DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this, provider);
#else
Boolean IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
Char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
SByte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
Byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
Int16 IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
UInt16 IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
Int32 IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
UInt32 IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
Int64 IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
UInt64 IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
Single IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
Double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
Decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
#endif
object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToBuiltIn(this, type, provider) ?? throw Errors.InvalidCast("System.Self", type.FullName);
}
