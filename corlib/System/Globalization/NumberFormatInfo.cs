namespace System.Globalization;

/// <summary>The kernel knows the invariant symbols, and reads those that have been set from the fields.</summary>
public sealed partial class NumberFormatInfo : IFormatProvider, ICloneable
{
    /// <summary>The kernel's `INVARIANT_SYMBOLS` has the same order.</summary>
    private enum Symbol
    {
        DecimalSeparator,
        GroupSeparator,
        NegativeSign,
        PositiveSign,
        CurrencySymbol,
        CurrencyDecimalSeparator,
        CurrencyGroupSeparator,
        PercentSymbol,
        NaN,
        PositiveInfinity,
        NegativeInfinity,
        PercentDecimalSeparator,
        PercentGroupSeparator,
    }

    private string[] _symbols = new string[(int)Symbol.PercentGroupSeparator + 1];
    private int _numberDecimalDigits = 2,
        _currencyDecimalDigits = 2,
        _percentDecimalDigits = 2;
    private int _numberNegativePattern = 1,
        _currencyNegativePattern,
        _currencyPositivePattern,
        _percentNegativePattern,
        _percentPositivePattern;
    private int[] _numberGroupSizes = [3],
        _currencyGroupSizes = [3];

    [MethodImpl(InternalCall)]
    private extern string Get(Symbol symbol);

    private void Set(Symbol symbol, string value)
    {
        CheckWritable();
        Check.NotNull(value);
        _symbols[(int)symbol] = value;
    }

    private void CheckWritable()
    {
        if (IsReadOnly)
            throw new InvalidOperationException("Instance is read-only.");
    }

    public static NumberFormatInfo InvariantInfo => field ??= new() { IsReadOnly = true };
    public static NumberFormatInfo CurrentInfo => CultureInfo.CurrentCulture.NumberFormat;

    public static NumberFormatInfo GetInstance(IFormatProvider formatProvider) =>
        Custom(formatProvider) ?? InvariantInfo;

    /// <summary>Null for the invariant one, which most programs then never make.</summary>
    internal static NumberFormatInfo Custom(IFormatProvider provider) =>
        (provider is null ? null : provider.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo) is { } given
            ? (given == InvariantInfo ? null : given)
            : CultureInfo.Chosen?.NumberFormat;

    public bool IsReadOnly { get; private set; }

    private int Writable(int value, int most)
    {
        Check.Between(value, 0, most);
        CheckWritable();
        return value;
    }

    private int[] Sizes(int[] value)
    {
        Check.NotNull(value);
        CheckWritable();
        for (int i = 0; i < value.Length; i++)
            if (value[i] > 9 || value[i] < (i == value.Length - 1 ? 0 : 1))
                throw new ArgumentException(
                    "Every element in the value array should be between one and nine, except for the last element, which can be zero.",
                    nameof(value)
                );
        return [.. value];
    }

    public int[] NumberGroupSizes
    {
        get => [.. _numberGroupSizes];
        set => _numberGroupSizes = Sizes(value);
    }
    public int[] CurrencyGroupSizes
    {
        get => [.. _currencyGroupSizes];
        set => _currencyGroupSizes = Sizes(value);
    }

    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

    public object Clone()
    {
        var copy = (NumberFormatInfo)MemberwiseClone();
        (copy._symbols, copy.IsReadOnly) = ((string[])_symbols.Clone(), false);
        return copy;
    }

    // What cannot be set here.
    public int[] PercentGroupSizes => [3];
    public string PerMilleSymbol => "‰";

    public static NumberFormatInfo ReadOnly(NumberFormatInfo nfi)
    {
        var copy = (NumberFormatInfo)nfi.Clone();
        copy.IsReadOnly = true;
        return copy;
    }
}
