namespace System;

/// <summary>An enum's constants, in the order of their unsigned values. Values are never sign-extended here.</summary>
internal sealed class EnumTable
{
    public string[] Names;
    public ulong[] Values;
    public int Bits;
    public bool IsSigned;
    public bool IsFlags;

    [MethodImpl(InternalCall)]
    private static extern EnumTable Read(Type enumType);

    public static EnumTable Of(Type enumType)
    {
        Check.NotNull(enumType);
        return ((RuntimeType)enumType)._enumTable ??= enumType.IsEnum
            ? Read(enumType)
            : throw new ArgumentException("Type provided must be an Enum.", nameof(enumType));
    }

    public ulong Truncate(ulong bits) => bits & (ulong.MaxValue >> (64 - Bits));

    public long Extend(ulong bits) => IsSigned ? (long)bits << (64 - Bits) >> (64 - Bits) : (long)bits;

    public string NameOf(ulong bits)
    {
        int at =
            bits < (ulong)Values.Length && Values[(int)bits] == bits ? (int)bits : Array.BinarySearch(Values, bits);
        if (at < 0)
            return null;
        while (at > 0 && Values[at - 1] == bits)
            at--;
        return Names[at];
    }
}
