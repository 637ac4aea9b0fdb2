namespace System;

public enum MidpointRounding
{
    ToEven,
    AwayFromZero,
    ToZero,
    ToNegativeInfinity,
    ToPositiveInfinity,
}

public static partial class Math
{
    [MethodImpl(InternalCall)]
    public static extern double Acos(double x);

    [MethodImpl(InternalCall)]
    public static extern double Acosh(double x);

    [MethodImpl(InternalCall)]
    public static extern double Asin(double x);

    [MethodImpl(InternalCall)]
    public static extern double Asinh(double x);

    [MethodImpl(InternalCall)]
    public static extern double Atan(double x);

    [MethodImpl(InternalCall)]
    public static extern double Atanh(double x);

    [MethodImpl(InternalCall)]
    public static extern double Cbrt(double x);

    [MethodImpl(InternalCall)]
    public static extern double Ceiling(double x);

    [MethodImpl(InternalCall)]
    public static extern double Cos(double x);

    [MethodImpl(InternalCall)]
    public static extern double Cosh(double x);

    [MethodImpl(InternalCall)]
    public static extern double Exp(double x);

    [MethodImpl(InternalCall)]
    public static extern double Floor(double x);

    [MethodImpl(InternalCall)]
    public static extern double Log(double x);

    [MethodImpl(InternalCall)]
    public static extern double Log2(double x);

    [MethodImpl(InternalCall)]
    public static extern double Log10(double x);

    [MethodImpl(InternalCall)]
    public static extern double Sin(double x);

    [MethodImpl(InternalCall)]
    public static extern double Sinh(double x);

    [MethodImpl(InternalCall)]
    public static extern double Sqrt(double x);

    [MethodImpl(InternalCall)]
    public static extern double Tan(double x);

    [MethodImpl(InternalCall)]
    public static extern double Tanh(double x);

    [MethodImpl(InternalCall)]
    public static extern double Truncate(double x);

    [MethodImpl(InternalCall)]
    public static extern double Round(double x);

    [MethodImpl(InternalCall)]
    public static extern double Pow(double x, double y);

    [MethodImpl(InternalCall)]
    public static extern double Atan2(double x, double y);

    [MethodImpl(InternalCall)]
    public static extern double ScaleB(double x, int n);

    [MethodImpl(InternalCall)]
    public static extern int ILogB(double x);

    [MethodImpl(InternalCall)]
    internal static extern double Hypot(double x, double y);

    public static int DivRem(int a, int b, out int result)
    {
        result = a % b;
        return a / b;
    }

    public static long DivRem(long a, long b, out long result)
    {
        result = a % b;
        return a / b;
    }

    public static long BigMul(int a, int b) => (long)a * b;

    public static ulong BigMul(uint a, uint b) => (ulong)a * b;

    public static ulong BigMul(ulong a, ulong b, out ulong low)
    {
        ulong inner = (a >> 32) * (uint)b + (BigMul((uint)a, (uint)b) >> 32);
        ulong outer = (uint)a * (b >> 32) + (uint)inner;
        low = a * b;
        return (a >> 32) * (b >> 32) + (inner >> 32) + (outer >> 32);
    }

    public static long BigMul(long a, long b, out long low)
    {
        low = a * b;
        return (long)BigMul((ulong)a, (ulong)b, out _) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
    }

    public static decimal Ceiling(decimal d) => decimal.Ceiling(d);

    public static decimal Floor(decimal d) => decimal.Floor(d);

    public static decimal Truncate(decimal d) => decimal.Truncate(d);

    public static decimal Round(decimal d) => decimal.Round(d);

    public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals);

    public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, mode);

    public static decimal Round(decimal d, int decimals, MidpointRounding mode) => decimal.Round(d, decimals, mode);

    public static Int128 BigMul(long a, long b) => (Int128)a * b;

    public static UInt128 BigMul(ulong a, ulong b) => (UInt128)a * b;
}
