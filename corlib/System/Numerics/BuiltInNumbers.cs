namespace System.Numerics;

/// <summary>What generic math asks of every built-in number alike.</summary>
internal interface IBuiltInNumber<TSelf> : INumber<TSelf>, IMinMaxValue<TSelf>
    where TSelf : IBuiltInNumber<TSelf>
{
    static abstract bool TryConvert<TOther>(TOther value, OutOfRange rule, out TSelf result);

    static TSelf IAdditiveIdentity<TSelf, TSelf>.AdditiveIdentity => TSelf.Zero;
    static TSelf IMultiplicativeIdentity<TSelf, TSelf>.MultiplicativeIdentity => TSelf.One;
    static int INumberBase<TSelf>.Radix => typeof(TSelf) == typeof(decimal) ? 10 : 2;

    static bool INumberBase<TSelf>.IsCanonical(TSelf value) => true;
    static bool INumberBase<TSelf>.IsComplexNumber(TSelf value) => false;
    static bool INumberBase<TSelf>.IsImaginaryNumber(TSelf value) => false;
    static bool INumberBase<TSelf>.IsZero(TSelf value) => value == TSelf.Zero;

    static bool INumberBase<TSelf>.TryConvertFromChecked<TOther>(TOther value, out TSelf result) =>
        TSelf.TryConvert(value, OutOfRange.Throw, out result);

    static bool INumberBase<TSelf>.TryConvertFromSaturating<TOther>(TOther value, out TSelf result) =>
        TSelf.TryConvert(value, OutOfRange.Saturate, out result);

    static bool INumberBase<TSelf>.TryConvertFromTruncating<TOther>(TOther value, out TSelf result) =>
        TSelf.TryConvert(value, OutOfRange.Truncate, out result);

    // Each built-in number converts from all the others, so none needs to convert to one.
    static bool INumberBase<TSelf>.TryConvertToChecked<TOther>(TSelf value, out TOther result) =>
        Result.None(out result);

    static bool INumberBase<TSelf>.TryConvertToSaturating<TOther>(TSelf value, out TOther result) =>
        Result.None(out result);

    static bool INumberBase<TSelf>.TryConvertToTruncating<TOther>(TSelf value, out TOther result) =>
        Result.None(out result);
}

/// <summary>The same for those that have no infinity and no NaN.</summary>
internal interface IFiniteNumber<TSelf> : IBuiltInNumber<TSelf>
    where TSelf : IFiniteNumber<TSelf>
{
    static bool INumberBase<TSelf>.IsFinite(TSelf value) => true;
    static bool INumberBase<TSelf>.IsRealNumber(TSelf value) => true;
    static bool INumberBase<TSelf>.IsInteger(TSelf value) => value % TSelf.One == TSelf.Zero;
    static bool INumberBase<TSelf>.IsNormal(TSelf value) => value != TSelf.Zero;
    static bool INumberBase<TSelf>.IsInfinity(TSelf value) => false;
    static bool INumberBase<TSelf>.IsNegativeInfinity(TSelf value) => false;
    static bool INumberBase<TSelf>.IsPositiveInfinity(TSelf value) => false;
    static bool INumberBase<TSelf>.IsNaN(TSelf value) => false;
    static bool INumberBase<TSelf>.IsSubnormal(TSelf value) => false;
    static TSelf INumberBase<TSelf>.MaxMagnitudeNumber(TSelf x, TSelf y) => TSelf.MaxMagnitude(x, y);
    static TSelf INumberBase<TSelf>.MinMagnitudeNumber(TSelf x, TSelf y) => TSelf.MinMagnitude(x, y);
}

internal enum OutOfRange
{
    Throw,
    Saturate,
    Truncate,
}

internal static class Create
{
    public static TTo Checked<TTo, TFrom>(TFrom value)
        where TTo : INumberBase<TTo>
        where TFrom : INumberBase<TFrom> =>
        typeof(TTo) == typeof(TFrom) ? (TTo)(object)value
        : TTo.TryConvertFromChecked(value, out TTo result) || TFrom.TryConvertToChecked(value, out result) ? result
        : throw new NotSupportedException();

    public static TTo Saturating<TTo, TFrom>(TFrom value)
        where TTo : INumberBase<TTo>
        where TFrom : INumberBase<TFrom> =>
        typeof(TTo) == typeof(TFrom) ? (TTo)(object)value
        : TTo.TryConvertFromSaturating(value, out TTo result) || TFrom.TryConvertToSaturating(value, out result)
            ? result
        : throw new NotSupportedException();

    public static TTo Truncating<TTo, TFrom>(TFrom value)
        where TTo : INumberBase<TTo>
        where TFrom : INumberBase<TFrom> =>
        typeof(TTo) == typeof(TFrom) ? (TTo)(object)value
        : TTo.TryConvertFromTruncating(value, out TTo result) || TFrom.TryConvertToTruncating(value, out result)
            ? result
        : throw new NotSupportedException();
}
