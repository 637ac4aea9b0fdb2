// expand: Name=Abs UNARY
// expand: Name=Acos UNARY
// expand: Name=Acosh UNARY
// expand: Name=Asin UNARY
// expand: Name=Asinh UNARY
// expand: Name=Atan UNARY
// expand: Name=Atanh UNARY
// expand: Name=Cbrt UNARY
// expand: Name=Ceiling UNARY
// expand: Name=Cos UNARY
// expand: Name=Cosh UNARY
// expand: Name=Exp UNARY
// expand: Name=Exp2 UNARY
// expand: Name=Exp10 UNARY
// expand: Name=Floor UNARY
// expand: Name=Log UNARY
// expand: Name=Log2 UNARY
// expand: Name=Log10 UNARY
// expand: Name=Round UNARY
// expand: Name=Sin UNARY
// expand: Name=Sinh UNARY
// expand: Name=Sqrt UNARY
// expand: Name=Tan UNARY
// expand: Name=Tanh UNARY
// expand: Name=Truncate UNARY
// expand: Name=SinPi UNARY
// expand: Name=CosPi UNARY
// expand: Name=TanPi UNARY
// expand: Name=AsinPi UNARY
// expand: Name=AcosPi UNARY
// expand: Name=AtanPi UNARY
// expand: Name=ExpM1 UNARY
// expand: Name=Exp2M1 UNARY
// expand: Name=Exp10M1 UNARY
// expand: Name=LogP1 UNARY
// expand: Name=Log2P1 UNARY
// expand: Name=Log10P1 UNARY
// expand: Name=Atan2Pi BINARY
// expand: Name=Atan2 BINARY
// expand: Name=CopySign BINARY
// expand: Name=Hypot BINARY
// expand: Name=Ieee754Remainder BINARY
// expand: Name=Log BINARY
// expand: Name=Max BINARY
// expand: Name=MaxMagnitude BINARY
// expand: Name=MaxMagnitudeNumber BINARY
// expand: Name=MaxNumber BINARY
// expand: Name=Min BINARY
// expand: Name=MinMagnitude BINARY
// expand: Name=MinMagnitudeNumber BINARY
// expand: Name=MinNumber BINARY
// expand: Name=Pow BINARY
// expand: Name=IsEvenInteger TEST
// expand: Name=IsFinite TEST
// expand: Name=IsInfinity TEST
// expand: Name=IsInteger TEST
// expand: Name=IsNaN TEST
// expand: Name=IsNegative TEST
// expand: Name=IsNegativeInfinity TEST
// expand: Name=IsOddInteger TEST
// expand: Name=IsPositive TEST
// expand: Name=IsPositiveInfinity TEST
// expand: Name=IsPow2 TEST
// expand: Name=IsRealNumber TEST
namespace System;

public readonly partial struct Half
{
#if UNARY
    public static Half Name(Half x) => (Half)float.Name((float)x);
#elif BINARY
    public static Half Name(Half x, Half y) => (Half)float.Name((float)x, (float)y);
#else
    public static bool Name(Half value) => float.Name((float)value);
#endif
}
