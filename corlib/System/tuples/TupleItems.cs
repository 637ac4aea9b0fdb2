namespace System;

/// <summary>The structural interfaces of every tuple, in terms of its items.</summary>
internal interface ITupleItems : ITuple, IStructuralEquatable, IStructuralComparable, IComparable
{
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        TupleItems.Equal(this, other, comparer);

    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => TupleItems.Hash(this, comparer);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => TupleItems.Compare(this, other, comparer);
    int IComparable.CompareTo(object other) => TupleItems.Compare(this, other, Comparer<object>.Default);
}

internal static class TupleItems
{
    public static bool Equal<T>(T left, T right) => EqualityComparer<T>.Default.Equals(left, right);

    public static bool Differ<T>(T left, T right, ref int order) =>
        (order = Comparer<T>.Default.Compare(left, right)) != 0;

    public static bool Equal(ITuple tuple, object other, IEqualityComparer comparer)
    {
        if (other?.GetType() != tuple.GetType())
            return false;
        for (int i = 0; i < tuple.Length; i++)
            if (!comparer.Equals(tuple[i], ((ITuple)other)[i]))
                return false;
        return true;
    }

    public static int Compare(ITuple tuple, object other, IComparer comparer)
    {
        if (other is null)
            return 1;
        if (other.GetType() != tuple.GetType())
            throw new ArgumentException($"Argument must be of type {tuple.GetType()}.", nameof(other));
        int order = 0;
        for (int i = 0; i < tuple.Length && order == 0; i++)
            order = comparer.Compare(tuple[i], ((ITuple)other)[i]);
        return order;
    }

    public static int Hash(ITuple tuple, IEqualityComparer comparer)
    {
        var hash = new HashCode();
        for (int i = 0; i < tuple.Length; i++)
            hash.Add(tuple[i] is { } item ? comparer.GetHashCode(item) : 0);
        return hash.ToHashCode();
    }

    public static string Text(ITuple tuple)
    {
        var text = new StringBuilder("(");
        for (int i = 0; i < tuple.Length; i++)
            text.Append(i == 0 ? "" : ", ").Append(tuple[i]);
        return text.Append(')').ToString();
    }
}
