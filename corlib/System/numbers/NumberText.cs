namespace System;

internal enum ParseOutcome
{
    Parsed,
    BadFormat,
    Overflow,
}

/// <summary>Numbers to scratch text and back. A null `info` is the invariant culture's.</summary>
internal static class NumberText
{
    /// <summary>.NET allocates the text of each number below this only once.</summary>
    public const int SharedCount = 300;

    [MethodImpl(InternalCall)]
    public static extern string Shared(int value);

    [MethodImpl(InternalCall)]
    public static extern string Integer(long value, int bits, bool isSigned, string format, NumberFormatInfo info);

    [MethodImpl(InternalCall)]
    public static extern string Float(double value, bool isSingle, string format, NumberFormatInfo info);

    [MethodImpl(InternalCall)]
    public static extern string Decimal(decimal value, string format, NumberFormatInfo info);

    [MethodImpl(InternalCall)]
    public static extern ParseOutcome ReadInteger(
        string text,
        NumberStyles style,
        NumberFormatInfo info,
        int bits,
        bool isSigned,
        out long value
    );

    [MethodImpl(InternalCall)]
    public static extern ParseOutcome ReadFloat(
        string text,
        NumberStyles style,
        NumberFormatInfo info,
        bool isSingle,
        out double value
    );

    [MethodImpl(InternalCall)]
    public static extern ParseOutcome ReadDecimal(
        string text,
        NumberStyles style,
        NumberFormatInfo info,
        out decimal value
    );

    [MethodImpl(InternalCall)]
    public static extern string Wide(UInt128 value, bool isSigned, string format, NumberFormatInfo info);

    [MethodImpl(InternalCall)]
    public static extern ParseOutcome ReadWide(
        string text,
        NumberStyles style,
        NumberFormatInfo info,
        bool isSigned,
        out UInt128 value
    );
}
