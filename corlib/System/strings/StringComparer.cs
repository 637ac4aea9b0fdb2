namespace System;

public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
{
    public static StringComparer Ordinal => field ??= Of<OrdinalCaseSensitiveComparer>(StringComparison.Ordinal);
    public static StringComparer OrdinalIgnoreCase =>
        field ??= Of<OrdinalIgnoreCaseComparer>(StringComparison.OrdinalIgnoreCase);
    public static StringComparer InvariantCulture =>
        field ??= Of<CultureAwareComparer>(StringComparison.InvariantCulture);

    public static StringComparer InvariantCultureIgnoreCase =>
        field ??= Of<CultureAwareComparer>(StringComparison.InvariantCultureIgnoreCase);

    public static StringComparer CurrentCulture => InvariantCulture;
    public static StringComparer CurrentCultureIgnoreCase => InvariantCultureIgnoreCase;

    public static StringComparer Create(CultureInfo culture, bool ignoreCase)
    {
        Check.NotNull(culture);
        return ignoreCase ? InvariantCultureIgnoreCase : InvariantCulture;
    }

    public static StringComparer Create(CultureInfo culture, CompareOptions options) =>
        Create(culture, (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0);

    public static StringComparer FromComparison(StringComparison comparisonType)
    {
        string.Fold(null, comparisonType);
        return comparisonType switch
        {
            StringComparison.Ordinal => Ordinal,
            StringComparison.OrdinalIgnoreCase => OrdinalIgnoreCase,
            _ => ((int)comparisonType & 1) == 0 ? InvariantCulture : InvariantCultureIgnoreCase,
        };
    }

    public abstract int Compare(string x, string y);
    public abstract bool Equals(string x, string y);
    public abstract int GetHashCode(string obj);

    public int Compare(object x, object y) =>
        x is string a && y is string b ? Compare(a, b) : Comparer.Default.Compare(x, y);

    public new bool Equals(object x, object y) => x is string a && y is string b ? Equals(a, b) : object.Equals(x, y);

    public int GetHashCode(object obj)
    {
        Check.NotNull(obj);
        return obj is string text ? GetHashCode(text) : obj.GetHashCode();
    }

    private static StringComparer Of<T>(StringComparison comparison)
        where T : BuiltInStringComparer
    {
        T made = Engine.Uncounted<T>();
        made.Comparison = comparison;
        return made;
    }
}

internal sealed class OrdinalCaseSensitiveComparer : BuiltInStringComparer;

internal sealed class OrdinalIgnoreCaseComparer : BuiltInStringComparer;

internal sealed class CultureAwareComparer : BuiltInStringComparer;

internal abstract class BuiltInStringComparer : StringComparer, ISpanComparer
{
    public StringComparison Comparison;

    public override int Compare(string x, string y) => string.Compare(x, y, Comparison);

    public override bool Equals(string x, string y) => string.Equals(x, y, Comparison);

    public override int GetHashCode(string obj)
    {
        Check.NotNull(obj);
        return obj.GetHashCode(Comparison);
    }
}
