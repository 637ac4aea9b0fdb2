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
}

internal sealed class RangeQuery(int start, int count) : Query<int>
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

    public override bool MoveNext()
    {
        if (!Pull(out TSource item))
            return false;
        Item = selector(item);
        return true;
    }
}

internal sealed class TakeQuery<T>(IEnumerable<T> source, int count) : Stage<T, T>(source)
{
    private int _given;

    protected override Query<T> Again() => new TakeQuery<T>(Source, count);

    public override bool MoveNext()
    {
        if (_given == count)
            Dispose();
        else
            _given++;
        if (!Pull(out T item))
            return false;
        Item = item;
        return true;
    }
}
