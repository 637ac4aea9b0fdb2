// expand: Self=SByte SIGNED INTEGER
// expand: Self=Byte INTEGER
// expand: Self=Int16 SIGNED INTEGER
// expand: Self=UInt16 INTEGER
// expand: Self=Int32 SIGNED INTEGER
// expand: Self=UInt32 INTEGER
// expand: Self=Int64 SIGNED INTEGER
// expand: Self=UInt64 INTEGER
// expand: Self=IntPtr SIGNED INTEGER
// expand: Self=UIntPtr INTEGER
// expand: Self=Single SIGNED FLOAT
// expand: Self=Double SIGNED FLOAT
// expand: Self=Decimal SIGNED

namespace System;

public static partial class Math
{
    public static Self Clamp(Self value, Self min, Self max) => Self.Clamp(value, min, max);

#if SIGNED
    public static int Sign(Self value) => Self.Sign(value);
#endif

#if INTEGER
    public static (Self Quotient, Self Remainder) DivRem(Self left, Self right) => Self.DivRem(left, right);
#endif

#if FLOAT
    [MethodImpl(InternalCall)]
    public static extern Self Abs(Self value);

    [MethodImpl(InternalCall)]
    public static extern Self Max(Self val1, Self val2);

    [MethodImpl(InternalCall)]
    public static extern Self Min(Self val1, Self val2);
#else
    public static Self Max(Self val1, Self val2) => Self.Max(val1, val2);

    public static Self Min(Self val1, Self val2) => Self.Min(val1, val2);

#if SIGNED
    public static Self Abs(Self value) => Self.Abs(value);
#endif
#endif
}
