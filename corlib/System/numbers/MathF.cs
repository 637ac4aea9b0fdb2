namespace System;

public static partial class MathF
{
    public static float Acos(float x) => float.Acos(x);

    public static float Acosh(float x) => float.Acosh(x);

    public static float Asin(float x) => float.Asin(x);

    public static float Asinh(float x) => float.Asinh(x);

    public static float Atan(float x) => float.Atan(x);

    public static float Atanh(float x) => float.Atanh(x);

    public static float Cbrt(float x) => float.Cbrt(x);

    public static float Ceiling(float x) => float.Ceiling(x);

    public static float Cos(float x) => float.Cos(x);

    public static float Cosh(float x) => float.Cosh(x);

    public static float Exp(float x) => float.Exp(x);

    public static float Floor(float x) => float.Floor(x);

    public static float Log(float x) => float.Log(x);

    public static float Log2(float x) => float.Log2(x);

    public static float Log10(float x) => float.Log10(x);

    public static float Sin(float x) => float.Sin(x);

    public static float Sinh(float x) => float.Sinh(x);

    public static float Sqrt(float x) => float.Sqrt(x);

    public static float Tan(float x) => float.Tan(x);

    public static float Tanh(float x) => float.Tanh(x);

    public static float Truncate(float x) => float.Truncate(x);

    public static float Abs(float x) => float.Abs(x);

    public static float Round(float x) => float.Round(x);

    public static float Max(float x, float y) => float.Max(x, y);

    public static float Min(float x, float y) => float.Min(x, y);

    public static float Pow(float x, float y) => float.Pow(x, y);

    public static float Atan2(float x, float y) => float.Atan2(x, y);

    public static int Sign(float x) => float.Sign(x);

    public static int ILogB(float x) => float.ILogB(x);

    public static float ScaleB(float x, int n) => float.ScaleB(x, n);
}
