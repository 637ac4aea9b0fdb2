namespace System;

public abstract class FormattableString : IFormattable
{
    public abstract string Format { get; }
    public abstract int ArgumentCount { get; }

    public abstract object[] GetArguments();
    public abstract object GetArgument(int index);
    public abstract string ToString(IFormatProvider formatProvider);

    public override string ToString() => ToString(null);

    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString(formatProvider);

    public static string Invariant(FormattableString formattable)
    {
        Check.NotNull(formattable);
        return formattable.ToString(CultureInfo.InvariantCulture);
    }

    public static string CurrentCulture(FormattableString formattable)
    {
        Check.NotNull(formattable);
        return formattable.ToString();
    }
}
