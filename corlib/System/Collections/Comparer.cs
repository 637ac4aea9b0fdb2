namespace System.Collections;

public sealed class Comparer : IComparer
{
    public static readonly Comparer Default = new();
    public static readonly Comparer DefaultInvariant = new();

    private Comparer() { }

    public Comparer(CultureInfo culture) => Check.NotNull(culture);

    public int Compare(object a, object b) =>
        a == b ? 0
        : a is null ? -1
        : b is null ? 1
        : a is IComparable first ? first.CompareTo(b)
        : b is IComparable second ? -second.CompareTo(a)
        : throw new ArgumentException("At least one object must implement IComparable.");
}
