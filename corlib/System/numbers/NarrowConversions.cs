// expand: Narrow=sbyte SIGNED TINY
// expand: Narrow=byte TINY
// expand: Narrow=short SIGNED
// expand: Narrow=ushort
// expand: Narrow=char
// expand: Narrow=int SIGNED
// expand: Narrow=uint
// expand: Narrow=long SIGNED
// expand: Narrow=ulong
// expand: Narrow=nint SIGNED
// expand: Narrow=nuint
namespace System;

// Between the primitive integers and the numbers that are structs.

public readonly partial struct Int128
{
    public static implicit operator Int128(Narrow value) => new(value < 0 ? ulong.MaxValue : 0, (ulong)value);

    public static explicit operator Narrow(Int128 value) => (Narrow)value._lower;

    public static explicit operator checked Narrow(Int128 value) => (Narrow)Unless((Narrow)value != value, value);
}

public readonly partial struct UInt128
{
#if SIGNED
    public static explicit operator UInt128(Narrow value) => (UInt128)(Int128)value;

    public static explicit operator checked UInt128(Narrow value) => checked((UInt128)(Int128)value);
#else
    public static implicit operator UInt128(Narrow value) => new(0, value);
#endif

    public static explicit operator Narrow(UInt128 value) => (Narrow)value._lower;

    public static explicit operator checked Narrow(UInt128 value) => checked((Narrow)(Int128)value);
}

public readonly partial struct Half
{
#if TINY
    public static implicit operator Half(Narrow value) => (Half)(double)value;
#else
    public static explicit operator Half(Narrow value) => (Half)(double)value;
#endif

    public static explicit operator Narrow(Half value) => (Narrow)(float)value;

    public static explicit operator checked Narrow(Half value) => checked((Narrow)(float)value);
}
