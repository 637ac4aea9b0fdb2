// expand: Self=Int32 Wide=long
// expand: Self=UInt32 Wide=ulong
// expand: Self=Int64 Wide=Int128
// expand: Self=UInt64 Wide=UInt128
namespace System;

public readonly partial struct Self
{
    public static Wide BigMul(Self left, Self right) => Math.BigMul(left, right);
}
