namespace System.Globalization;

[Flags]
public enum NumberStyles
{
    None = 0,
    AllowLeadingWhite = 1,
    AllowTrailingWhite = 2,
    AllowLeadingSign = 4,
    Integer = 7,
    AllowTrailingSign = 8,
    AllowParentheses = 16,
    AllowDecimalPoint = 32,
    AllowThousands = 64,
    Number = 111,
    AllowExponent = 128,
    Float = 167,
    AllowCurrencySymbol = 256,
    Currency = 383,
    Any = 511,
    AllowHexSpecifier = 512,
    HexNumber = 515,
    AllowBinarySpecifier = 1024,
    BinaryNumber = 1027,
}

/// <summary>The kernel knows the invariant symbols, and reads those that have been set from the fields.</summary>
public sealed class NumberFormatInfo : IFormatProvider, ICloneable
{
    /// <summary>The kernel's `SYMBOLS` has the same order.</summary>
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

    private int Decimals(int value) => Writable(value, 99);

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

    public int NumberDecimalDigits
    {
        get => _numberDecimalDigits;
        set => _numberDecimalDigits = Decimals(value);
    }
    public int CurrencyDecimalDigits
    {
        get => _currencyDecimalDigits;
        set => _currencyDecimalDigits = Decimals(value);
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

    public string NumberDecimalSeparator
    {
        get => Get(Symbol.DecimalSeparator);
        set => Set(Symbol.DecimalSeparator, value);
    }

    public string NumberGroupSeparator
    {
        get => Get(Symbol.GroupSeparator);
        set => Set(Symbol.GroupSeparator, value);
    }

    public string NegativeSign
    {
        get => Get(Symbol.NegativeSign);
        set => Set(Symbol.NegativeSign, value);
    }

    public string PositiveSign
    {
        get => Get(Symbol.PositiveSign);
        set => Set(Symbol.PositiveSign, value);
    }

    public string CurrencySymbol
    {
        get => Get(Symbol.CurrencySymbol);
        set => Set(Symbol.CurrencySymbol, value);
    }

    public string CurrencyDecimalSeparator
    {
        get => Get(Symbol.CurrencyDecimalSeparator);
        set => Set(Symbol.CurrencyDecimalSeparator, value);
    }

    public string CurrencyGroupSeparator
    {
        get => Get(Symbol.CurrencyGroupSeparator);
        set => Set(Symbol.CurrencyGroupSeparator, value);
    }

    public string PercentSymbol
    {
        get => Get(Symbol.PercentSymbol);
        set => Set(Symbol.PercentSymbol, value);
    }

    public string NaNSymbol
    {
        get => Get(Symbol.NaN);
        set => Set(Symbol.NaN, value);
    }

    public string PositiveInfinitySymbol
    {
        get => Get(Symbol.PositiveInfinity);
        set => Set(Symbol.PositiveInfinity, value);
    }

    public string NegativeInfinitySymbol
    {
        get => Get(Symbol.NegativeInfinity);
        set => Set(Symbol.NegativeInfinity, value);
    }

    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

    public object Clone()
    {
        var copy = (NumberFormatInfo)MemberwiseClone();
        (copy._symbols, copy.IsReadOnly) = ((string[])_symbols.Clone(), false);
        return copy;
    }

    public string PercentDecimalSeparator
    {
        get => Get(Symbol.PercentDecimalSeparator);
        set => Set(Symbol.PercentDecimalSeparator, value);
    }

    public string PercentGroupSeparator
    {
        get => Get(Symbol.PercentGroupSeparator);
        set => Set(Symbol.PercentGroupSeparator, value);
    }

    public int PercentDecimalDigits
    {
        get => _percentDecimalDigits;
        set => _percentDecimalDigits = Decimals(value);
    }

    public int NumberNegativePattern
    {
        get => _numberNegativePattern;
        set => _numberNegativePattern = Writable(value, 4);
    }

    public int CurrencyNegativePattern
    {
        get => _currencyNegativePattern;
        set => _currencyNegativePattern = Writable(value, 16);
    }

    public int CurrencyPositivePattern
    {
        get => _currencyPositivePattern;
        set => _currencyPositivePattern = Writable(value, 3);
    }

    public int PercentNegativePattern
    {
        get => _percentNegativePattern;
        set => _percentNegativePattern = Writable(value, 11);
    }

    public int PercentPositivePattern
    {
        get => _percentPositivePattern;
        set => _percentPositivePattern = Writable(value, 3);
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
