namespace System.Collections.Generic;

public abstract class Comparer<T> : IComparer, IComparer<T>
{
    public static Comparer<T> Default { get; } = (Comparer<T>)Engine.Uncounted(Choose());

    private static Type Choose() =>
        typeof(T) == typeof(string) ? typeof(TextComparer)
        : typeof(IComparable<T>).IsAssignableFrom(typeof(T)) ? Engine.Instantiate(typeof(GenericComparer<>), typeof(T))
        : Nullable.GetUnderlyingType(typeof(T)) is { } value ? Engine.Instantiate(typeof(NullableComparer<>), value)
        : typeof(T).IsEnum ? typeof(EnumComparer<T>)
        : typeof(ObjectComparer<T>);

    public static Comparer<T> Create(Comparison<T> comparison)
    {
        Check.NotNull(comparison);
        return new ComparisonComparer<T>(comparison);
    }

    public abstract int Compare(T x, T y);

    int IComparer.Compare(object x, object y) =>
        x is null ? (y is null ? 0 : -1)
        : y is null ? 1
        : Compare(Equality.Cast<T>(x), Equality.Cast<T>(y));
}

internal sealed class TextComparer : Comparer<string>
{
    public override int Compare(string x, string y) => string.Compare(x, y);
}

internal sealed class GenericComparer<T> : Comparer<T>
    where T : IComparable<T>
{
    public override int Compare(T x, T y) =>
        x is null ? (y is null ? 0 : -1)
        : y is null ? 1
        : x.CompareTo(y);
}

internal sealed class NullableComparer<T> : Comparer<T?>
    where T : struct
{
    public override int Compare(T? x, T? y) => Nullable.Compare(x, y);
}

internal sealed class EnumComparer<T> : Comparer<T>
{
    public override int Compare(T x, T y) =>
        Enum.Compare(EnumTable.Of(typeof(T)), Enum.BitsAt(ref x), Enum.BitsAt(ref y));
}

internal sealed class ObjectComparer<T> : Comparer<T>
{
    public override int Compare(T x, T y) => Comparer.Default.Compare(x, y);
}

internal sealed class ComparisonComparer<T>(Comparison<T> comparison) : Comparer<T>
{
    public override int Compare(T x, T y) => comparison(x, y);
}
