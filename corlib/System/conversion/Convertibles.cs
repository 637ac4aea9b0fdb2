// expand: Self=Boolean Value=this
// expand: Self=Char Value=this
// expand: Self=SByte Value=this
// expand: Self=Byte Value=this
// expand: Self=Int16 Value=this
// expand: Self=UInt16 Value=this
// expand: Self=Int32 Value=this
// expand: Self=UInt32 Value=this
// expand: Self=Int64 Value=this
// expand: Self=UInt64 Value=this
// expand: Self=Single Value=this
// expand: Self=Double Value=this
// expand: Self=Decimal Value=this
// expand: Self=DateTime Value=this
// expand: Self=String Value=this,~provider CLASS
// expand: Self=DBNull Value=Refuse() CLASS
// expand: Self=Enum Value=Underlying ENUM

namespace System;

#if CLASS
public sealed partial class Self : IConvertible
#elif ENUM
public abstract partial class Self : IConvertible
#else
public readonly partial struct Self : IConvertible
#endif
{
#if !ENUM
    public TypeCode GetTypeCode() => TypeCode.Self;
#endif

    Boolean IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(Value);

    Char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(Value);

    SByte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(Value);

    Byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(Value);

    Int16 IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(Value);

    UInt16 IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(Value);

    Int32 IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(Value);

    UInt32 IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(Value);

    Int64 IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(Value);

    UInt64 IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(Value);

    Single IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(Value);

    Double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(Value);

    Decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(Value);

    DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(Value);

    object IConvertible.ToType(Type type, IFormatProvider provider) =>
        Convert.ToBuiltIn(this, type, provider) ?? throw Errors.InvalidCast(GetType().FullName, type.FullName);
}
