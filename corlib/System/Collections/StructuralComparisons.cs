namespace System.Collections;

public static class StructuralComparisons
{
    private static Structural Shared => field ??= Engine.Uncounted<Structural>();
    public static IComparer StructuralComparer => Shared;
    public static IEqualityComparer StructuralEqualityComparer => Shared;

    private sealed class Structural : IComparer, IEqualityComparer
    {
        public int Compare(object x, object y) =>
            x is IStructuralComparable whole && y is not null
                ? whole.CompareTo(y, this)
                : Comparer.Default.Compare(x, y);

        public new bool Equals(object x, object y) =>
            x is IStructuralEquatable whole ? whole.Equals(y, this) : object.Equals(x, y);

        public int GetHashCode(object obj) =>
            obj is IStructuralEquatable whole ? whole.GetHashCode(this) : obj?.GetHashCode() ?? 0;
    }
}
