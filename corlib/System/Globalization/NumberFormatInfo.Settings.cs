// expand: Name=NumberDecimalSeparator Which=DecimalSeparator TEXT
// expand: Name=NumberGroupSeparator Which=GroupSeparator TEXT
// expand: Name=NegativeSign Which=NegativeSign TEXT
// expand: Name=PositiveSign Which=PositiveSign TEXT
// expand: Name=CurrencySymbol Which=CurrencySymbol TEXT
// expand: Name=CurrencyDecimalSeparator Which=CurrencyDecimalSeparator TEXT
// expand: Name=CurrencyGroupSeparator Which=CurrencyGroupSeparator TEXT
// expand: Name=PercentSymbol Which=PercentSymbol TEXT
// expand: Name=NaNSymbol Which=NaN TEXT
// expand: Name=PositiveInfinitySymbol Which=PositiveInfinity TEXT
// expand: Name=NegativeInfinitySymbol Which=NegativeInfinity TEXT
// expand: Name=PercentDecimalSeparator Which=PercentDecimalSeparator TEXT
// expand: Name=PercentGroupSeparator Which=PercentGroupSeparator TEXT
// expand: Name=NumberDecimalDigits _stored=_numberDecimalDigits Most=99
// expand: Name=CurrencyDecimalDigits _stored=_currencyDecimalDigits Most=99
// expand: Name=PercentDecimalDigits _stored=_percentDecimalDigits Most=99
// expand: Name=NumberNegativePattern _stored=_numberNegativePattern Most=4
// expand: Name=CurrencyNegativePattern _stored=_currencyNegativePattern Most=16
// expand: Name=CurrencyPositivePattern _stored=_currencyPositivePattern Most=3
// expand: Name=PercentNegativePattern _stored=_percentNegativePattern Most=11
// expand: Name=PercentPositivePattern _stored=_percentPositivePattern Most=3
namespace System.Globalization;

public sealed partial class NumberFormatInfo
{
#if TEXT
    public string Name
    {
        get => Get(Symbol.Which);
        set => Set(Symbol.Which, value);
    }
#else
    public int Name
    {
        get => _stored;
        set => _stored = Writable(value, Most);
    }
#endif
}
