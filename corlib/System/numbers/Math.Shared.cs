// expand: AS_WRITTEN
// expand: Math=MathF double=float
namespace System;

public static partial class Math
{
    public const double E = double.E;
    public const double PI = double.Pi;
    public const double Tau = double.Tau;

    public static double Round(double x, int digits) => double.Round(x, digits);

    public static double Round(double x, MidpointRounding mode) => double.Round(x, mode);

    public static double Round(double x, int digits, MidpointRounding mode) => double.Round(x, digits, mode);

    public static double BitIncrement(double x) => double.BitIncrement(x);

    public static double BitDecrement(double x) => double.BitDecrement(x);

    public static double CopySign(double x, double y) => double.CopySign(x, y);

    public static double MaxMagnitude(double x, double y) => double.MaxMagnitude(x, y);

    public static double MinMagnitude(double x, double y) => double.MinMagnitude(x, y);

    public static double Log(double x, double y) => double.Log(x, y);

    public static double IEEERemainder(double x, double y) => double.Ieee754Remainder(x, y);

    public static (double Sin, double Cos) SinCos(double x) => double.SinCos(x);

    [MethodImpl(InternalCall)]
    public static extern double FusedMultiplyAdd(double x, double y, double z);

    public static double ReciprocalEstimate(double d) => 1 / d;

    public static double ReciprocalSqrtEstimate(double d) => 1 / Sqrt(d);
}
