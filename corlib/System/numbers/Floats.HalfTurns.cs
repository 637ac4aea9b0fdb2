// expand: Self=Double
// expand: Self=Single
namespace System;

// Functions of `x * Pi`. Whole and half turns are taken off first, which is exact, and what is left is within an eighth of a turn.
public readonly partial struct Self
{
    private const Self OneHalf = (Self)0.5;

    public static Self SinPi(Self x)
    {
        Self part = Abs(x) % 1;
        if (part == 0)
            return x * 0;
        Self size = part is > OneHalf / 2 and <= 3 * OneHalf / 2
            ? Cos((OneHalf - part) * Pi)
            : Sin(Min(part, 1 - part) * Pi);
        return (x < 0) == (Abs(x) % 2 > 1) ? size : -size;
    }

    public static Self CosPi(Self x)
    {
        Self part = Abs(x) % 1;
        if (part == OneHalf)
            return 0;
        Self value =
            part <= OneHalf / 2 ? Cos(part * Pi)
            : part <= 3 * OneHalf / 2 ? Sin((OneHalf - part) * Pi)
            : -Cos((1 - part) * Pi);
        return Abs(x) % 2 >= 1 ? -value : value;
    }

    public static Self TanPi(Self x)
    {
        Self part = Abs(x) % 1;
        if (part is 0 or OneHalf)
            return SinPi(x) / CosPi(x);
        Self value =
            part <= OneHalf / 2 ? Tan(part * Pi)
            : part <= 3 * OneHalf / 2 ? Cotangent((OneHalf - part) * Pi)
            : -Tan((1 - part) * Pi);
        return x < 0 ? -value : value;
    }

    /// <summary>A right angle is the sum of two doubles, and the tangent's slope makes up for what the nearest one lacks.</summary>
    private static Self Cotangent(double x)
    {
        double size = Math.Abs(x),
            angle = Math.PI / 2 - size,
            rest = Math.PI / 2 - angle - size + 6.123233995736766e-17;
        double tangent = Math.Tan(angle);
        return (Self)Math.CopySign(size < 1e-3 ? 1 / Math.Tan(size) : tangent + rest * (1 + tangent * tangent), x);
    }

    public static (Self SinPi, Self CosPi) SinCosPi(Self x) => (SinPi(x), CosPi(x));
}
