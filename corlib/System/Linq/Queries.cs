namespace System.Linq;

// The commonest operators are written by hand: each then costs one method to compile, where an iterator costs six.

/// <summary>It is its own first enumerator.</summary>
internal abstract class Query<T> : IEnumerable<T>, IEnumerator<T>
{
    protected T Item;
    private bool _isTaken;

    public T Current => Item;
    object IEnumerator.Current => Item;

    /// <summary>The same query, not yet started.</summary>
    protected abstract Query<T> Again();

    public IEnumerator<T> GetEnumerator()
    {
        Query<T> query = _isTaken ? Again() : this;
        query._isTaken = true;
        return query;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public abstract bool MoveNext();

    public abstract void Dispose();

    void IEnumerator.Reset() => throw new NotSupportedException();

    // What .NET finds out without a whole enumeration. Programs see that, in the selectors that it does not call.

    /// <summary>Negative if only an enumeration would tell.</summary>
    public virtual int KnownCount => -1;

    public virtual int CountItems() => Enumerable.CountByWalking(this);

    public virtual bool TryAt(int index, out T found) => Enumerable.WalkTo(this, index, out found);

    public virtual bool TryLast(out T found) => Enumerable.WalkToLast(this, null, out found);

    /// <summary>Null if what is skipped has to be computed all the same. See `Enumerable.Part`.</summary>
    public virtual IEnumerable<T> Part(int skipped, int taken) => null;
}

internal sealed class RangeQuery(int start, int count) : Query<int>, IList<int>, IReadOnlyList<int>
{
    private int _given;

    protected override Query<int> Again() => new RangeQuery(start, count);

    public override bool MoveNext()
    {
        if (_given == count)
            return false;
        Item = start + _given++;
        return true;
    }

    public override void Dispose() => _given = count;

    public override IEnumerable<int> Part(int skipped, int taken) =>
        new RangeQuery(start + skipped, Enumerable.PartLength(count, skipped, taken));

    public int Count => count;
    public bool IsReadOnly => true;
    public int this[int index]
    {
        get => (uint)index < (uint)count ? start + index : throw new ArgumentOutOfRangeException(nameof(index));
        set => throw new NotSupportedException();
    }

    public bool Contains(int item) => IndexOf(item) >= 0;

    public int IndexOf(int item) => (uint)(item - start) < (uint)count ? item - start : -1;

    public void CopyTo(int[] array, int arrayIndex)
    {
        Untyped.CheckRoom(array, arrayIndex, count);
        for (int i = 0; i < count; i++)
            array[arrayIndex + i] = start + i;
    }

    public void Add(int item) => throw new NotSupportedException();

    public void Clear() => throw new NotSupportedException();

    public void Insert(int index, int item) => throw new NotSupportedException();

    public bool Remove(int item) => throw new NotSupportedException();

    public void RemoveAt(int index) => throw new NotSupportedException();
}

/// <summary>A query over another sequence. It reads an array or a list with no enumerator.</summary>
internal abstract class Stage<TSource, T>(IEnumerable<TSource> source) : Query<T>
{
    private const int Waiting = -1;
    private const int Ended = -2;
    protected readonly IEnumerable<TSource> Source = source;
    private TSource[] _array;
    private List<TSource> _list;
    private int _version;
    private IEnumerator<TSource> _enumerator;

    /// <summary>In the array or list, once it has started.</summary>
    private int _index = Waiting;

    protected bool HasEnded => _index == Ended;

    [MethodImpl(AggressiveInlining)]
    protected bool Pull(out TSource item)
    {
        if (_index == Waiting)
            Start();
        IEnumerator<TSource> enumerator = _enumerator;
        if (enumerator is not null)
        {
            if (enumerator.MoveNext())
            {
                item = enumerator.Current;
                return true;
            }
        }
        else if (_index >= 0)
        {
            List<TSource> list = _list;
            TSource[] array = list is null ? _array : list.ItemsAt(_version);
            if (_index < (list is null ? array.Length : list.Count))
            {
                item = array[_index++];
                return true;
            }
        }
        Dispose();
        item = default;
        return false;
    }

    private void Start()
    {
        if (Source is TSource[] array)
            _array = array;
        else if (Source is List<TSource> list)
            (_list, _version) = (list, list.Version);
        else
            _enumerator = Source.GetEnumerator();
        _index = 0;
    }

    public sealed override void Dispose()
    {
        IEnumerator<TSource> enumerator = _enumerator;
        (_enumerator, _index, Item) = (null, Ended, default);
        enumerator?.Dispose();
    }
}

internal sealed class WhereQuery<T>(IEnumerable<T> source, Func<T, bool> predicate) : Stage<T, T>(source)
{
    protected override Query<T> Again() => new WhereQuery<T>(Source, predicate);

    public override bool TryLast(out T found) => Enumerable.WalkToLast(Source, predicate, out found);

    public override bool MoveNext()
    {
        T item;
        do
        {
            if (!Pull(out item))
                return false;
        } while (!predicate(item));
        Item = item;
        return true;
    }
}

internal sealed class SelectQuery<TSource, T>(IEnumerable<TSource> source, Func<TSource, T> selector)
    : Stage<TSource, T>(source)
{
    protected override Query<T> Again() => new SelectQuery<TSource, T>(Source, selector);

    public override int KnownCount => Source is IList<TSource> or Query<TSource> ? Enumerable.KnownCount(Source) : -1;

    public override bool TryAt(int index, out T found) =>
        Enumerable.TryAt(Source, index, out TSource item)
            ? Result.Some(selector(item), out found)
            : Result.None(out found);

    public override bool TryLast(out T found) =>
        Enumerable.TryLast(Source, null, out TSource item)
            ? Result.Some(selector(item), out found)
            : Result.None(out found);

    public override IEnumerable<T> Part(int skipped, int taken) =>
        (
            Source is Query<TSource> query ? query.Part(skipped, taken)
            : Source is IList<TSource> ? Enumerable.Part(Source, skipped, taken)
            : null
        )?.Select(selector);

    public override bool MoveNext()
    {
        if (!Pull(out TSource item))
            return false;
        Item = selector(item);
        return true;
    }
}

/// <summary>`Skip` and `Take`. A list is read by index, as it is at each step.</summary>
internal sealed class PartQuery<T>(IEnumerable<T> source, int skipped, int taken) : Stage<T, T>(source)
{
    private readonly IList<T> _list = source as IList<T>;
    private int _given;

    protected override Query<T> Again() => new PartQuery<T>(Source, skipped, taken);

    public override int KnownCount =>
        _list is not null || Source is Ordered<T>
            ? Enumerable.PartLength(Enumerable.KnownCount(Source), skipped, taken)
            : -1;

    public override int CountItems() => _list is null ? base.CountItems() : KnownCount;

    public override bool TryAt(int index, out T found) =>
        (uint)index < (uint)taken ? Enumerable.TryAt(Source, skipped + index, out found) : Result.None(out found);

    public override bool TryLast(out T found) =>
        _list is null ? base.TryLast(out found) : TryAt(KnownCount - 1, out found);

    /// <summary>Merged, so that skipping in a loop builds no chain.</summary>
    public override IEnumerable<T> Part(int more, int fewer) =>
        skipped + more < 0
            ? null
            : Enumerable.Part(Source, skipped + more, taken < 0 ? fewer : Enumerable.PartLength(taken, more, fewer));

    public override bool MoveNext()
    {
        if (_given == taken || HasEnded || (_list is not null && _given >= _list.Count - skipped))
        {
            Dispose();
            return false;
        }
        if (_list is not null)
        {
            Item = _list[skipped + _given++];
            return true;
        }
        for (int left = _given++ == 0 ? skipped : 0; Pull(out T item); left--)
            if (left == 0)
            {
                Item = item;
                return true;
            }
        return false;
    }
}

internal sealed class ReverseQuery<T>(IEnumerable<T> source) : Query<T>
{
    private T[] _items;
    private int _left = -1;

    protected override Query<T> Again() => new ReverseQuery<T>(source);

    public override int KnownCount => Enumerable.KnownCount(source);

    public override int CountItems() => source.Count();

    public override bool TryAt(int index, out T found) =>
        index == 0 ? Enumerable.TryLast(source, null, out found) : base.TryAt(index, out found);

    public override bool TryLast(out T found) => Enumerable.TryAt(source, 0, out found);

    public override bool MoveNext()
    {
        if (_left < 0)
            _left = (_items = source.ToArray()).Length;
        if (_left == 0)
            return false;
        Item = _items[--_left];
        return true;
    }

    public override void Dispose() => (_items, _left) = (null, 0);
}
