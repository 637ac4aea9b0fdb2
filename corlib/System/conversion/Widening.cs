namespace System;

/// <summary>The conversions between primitives that untyped array stores and reflection make unasked.</summary>
internal static class Widening
{
    public static bool IsAllowed(Type source, Type target)
    {
        TypeCode from = Type.GetTypeCode(source),
            to = Type.GetTypeCode(target);
        if (from is < TypeCode.Boolean or > TypeCode.Double || to > TypeCode.Double)
            return false;
        if (from == to)
            return true;
        if (to == TypeCode.Char)
            return from is TypeCode.Byte or TypeCode.UInt16;
        if (from == TypeCode.Char)
            return to >= TypeCode.UInt16;
        return from != TypeCode.Boolean
            && to > (from is TypeCode.SByte or TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64 ? from + 1 : from)
            && (IsUnsigned(from) || !IsUnsigned(to));
    }

    private static bool IsUnsigned(TypeCode code) =>
        code is TypeCode.Byte or TypeCode.UInt16 or TypeCode.UInt32 or TypeCode.UInt64;

    public static object Apply(object value, Type target) =>
        Convert.ChangeType(value is char c ? (ushort)c : value, Type.GetTypeCode(target));
}
