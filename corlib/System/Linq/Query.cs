namespace System.Linq;

/// <summary>
/// A sequence that can answer without a whole enumeration, just where .NET's can. Programs see that, in the selectors
/// that are not called.
/// </summary>
internal abstract class Query<T> : IEnumerable<T>
{
    public abstract IEnumerator<T> GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>For an operator that reads at once: a list gives the items that it has now, and may change meanwhile.</summary>
    public virtual IEnumerator<T> Snapshot() => GetEnumerator();

    /// <summary>Negative if only an enumeration would tell.</summary>
    public virtual int KnownCount => -1;

    public virtual int CountItems() => Enumerable.CountByWalking(Snapshot());

    public virtual bool TryAt(int index, out T found) => Enumerable.WalkTo(Snapshot(), index, out found);

    public virtual bool TryLast(out T found) => Enumerable.WalkToLast(this, null, out found);

    public virtual bool Has(T value) => Enumerable.WalkToValue(GetEnumerator(), value);

    /// <summary>Null if what is skipped has to be computed all the same. See `Enumerable.Part`.</summary>
    public virtual IEnumerable<T> Part(int skipped, int taken) => null;

    public virtual IEnumerable<TResult> Selecting<TResult>(Func<T, TResult> selector) =>
        new Enumerable.IteratorSelectIterator<T, TResult>(this, selector);
}

/// <summary>
/// A query that is its own first enumerator. The commonest operators are written so, by hand: each then costs one
/// method to compile, where an iterator costs six.
/// </summary>
internal abstract class Cursor<T> : Query<T>, IEnumerator<T>
{
    protected T Item;
    private bool _isTaken;

    public T Current => Item;
    object IEnumerator.Current => Item;

    /// <summary>The same query, not yet started.</summary>
    protected abstract Cursor<T> Again();

    public sealed override IEnumerator<T> GetEnumerator()
    {
        Cursor<T> cursor = _isTaken ? Again() : this;
        cursor._isTaken = true;
        return cursor;
    }

    public abstract bool MoveNext();

    public abstract void Dispose();

    void IEnumerator.Reset() => throw new NotSupportedException();
}

/// <summary>Only lends its name to a sequence, and takes no part in enumerating it. See Names.cs.</summary>
internal abstract class Facade<T>(IEnumerable<T> items) : IEnumerable<T>
{
    public IEnumerator<T> GetEnumerator() => items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

internal abstract class QueryFacade<T>(IEnumerable<T> items) : Query<T>
{
    public override IEnumerator<T> GetEnumerator() => items.GetEnumerator();
}
