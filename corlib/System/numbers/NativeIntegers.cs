// expand: Self=IntPtr Narrow=int Wide=long ToNarrow=ToInt32 ToWide=ToInt64
// expand: Self=UIntPtr Narrow=uint Wide=ulong ToNarrow=ToUInt32 ToWide=ToUInt64

namespace System;

/// <summary>The members from before compilers knew native integers as numbers.</summary>
public readonly unsafe partial struct Self
{
    public static readonly Self Zero;

    public Self(Narrow value) => this = value;

    public Self(Wide value) => this = (Self)value;

    public Self(void* value) => this = (Self)value;

    public static int Size => 8;

    public Narrow ToNarrow() => checked((Narrow)this);

    public Wide ToWide() => this;

    public void* ToPointer() => (void*)this;

    public static Self Add(Self pointer, int offset) => pointer + (Self)offset;

    public static Self Subtract(Self pointer, int offset) => pointer - (Self)offset;

    public static Self operator +(Self pointer, int offset) => Add(pointer, offset);

    public static Self operator -(Self pointer, int offset) => Subtract(pointer, offset);

    public static bool operator ==(Self value1, Self value2) => value1.Equals(value2);

    public static bool operator !=(Self value1, Self value2) => !value1.Equals(value2);

    public static explicit operator Self(Narrow value) => value;

    public static explicit operator Self(Wide value) => (Self)value;

    public static explicit operator Self(void* value) => (Self)value;

    public static explicit operator Narrow(Self value) => value.ToNarrow();

    public static explicit operator Wide(Self value) => value;

    public static explicit operator void*(Self value) => (void*)value;
}
