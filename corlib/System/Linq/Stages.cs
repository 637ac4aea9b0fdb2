namespace System.Linq;

/// <summary>A query over another sequence. It reads an array or a list with no enumerator.</summary>
internal abstract class Stage<TSource, T>(IEnumerable<TSource> source) : Cursor<T>
{
    private const int Waiting = -1;
    private const int Ended = -2;
    protected readonly IEnumerable<TSource> Source = source;
    private TSource[] _array;
    private int _length;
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
            Start(isSnapshot: false);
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
            if (_index < (list is null ? _length : list.Count))
            {
                item = array[_index++];
                return true;
            }
        }
        Dispose();
        item = default;
        return false;
    }

    private void Start(bool isSnapshot)
    {
        if (Source is TSource[] array)
            (_array, _length) = (array, array.Length);
        else if (Source is not List<TSource> list)
            _enumerator = isSnapshot ? SnapshotOfSource() : Source.GetEnumerator();
        else if (isSnapshot)
            (_array, _length) = (list.Items, list.Count);
        else
            (_list, _version) = (list, list.Version);
        _index = 0;
    }

    protected virtual IEnumerator<TSource> SnapshotOfSource() => Source.GetEnumerator();

    public override IEnumerator<T> Snapshot()
    {
        var stage = (Stage<TSource, T>)GetEnumerator();
        stage.Start(isSnapshot: true);
        return stage;
    }

    public sealed override void Dispose()
    {
        IEnumerator<TSource> enumerator = _enumerator;
        (_enumerator, _index, Item) = (null, Ended, default);
        enumerator?.Dispose();
    }
}

internal class WhereQuery<T>(IEnumerable<T> source, Func<T, bool> predicate) : Stage<T, T>(source)
{
    protected override Cursor<T> Again() => new WhereQuery<T>(Source, predicate);

    public IEnumerable<T> Narrowed(Func<T, bool> next) => Source.Where(item => predicate(item) && next(item));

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

internal class SelectQuery<TSource, T>(IEnumerable<TSource> source, Func<TSource, T> selector)
    : Stage<TSource, T>(source)
{
    protected override Cursor<T> Again() => new SelectQuery<TSource, T>(Source, selector);

    /// <summary>.NET makes one query of a selection and the filter or part before it.</summary>
    protected override IEnumerator<TSource> SnapshotOfSource() =>
        Source is WhereQuery<TSource> or PartQuery<TSource>
            ? ((Query<TSource>)Source).Snapshot()
            : Source.GetEnumerator();

    public override IEnumerable<TResult> Selecting<TResult>(Func<T, TResult> next) =>
        Source.Select(item => next(selector(item)));

    public override bool Has(T value) => Enumerable.WalkToValue(Snapshot(), value);

    public override int KnownCount => Source is IList<TSource> or Query<TSource> ? Enumerable.KnownCount(Source) : -1;

    public override bool TryAt(int index, out T found)
    {
        if (Source is IList<TSource> or (Query<TSource> and not WhereQuery<TSource>))
            return Enumerable.TryAt(Source, index, out TSource listed)
                ? Result.Some(selector(listed), out found)
                : Result.None(out found);
        // The selector may need what the source holds open.
        if (index >= 0)
            foreach (TSource item in Source)
                if (index-- == 0)
                    return Result.Some(selector(item), out found);
        return Result.None(out found);
    }

    public override bool TryLast(out T found) =>
        Enumerable.TryLast(Source, null, out TSource item)
            ? Result.Some(selector(item), out found)
            : Result.None(out found);

    public override IEnumerable<T> Part(int skipped, int taken) =>
        Source is TSource[] array
        && Enumerable.PartLength(array.Length, skipped, taken) is var length
        && (length == 0 || length == array.Length)
            ? (length == 0 ? Enumerable.Empty<T>() : this)
            : (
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
internal class PartQuery<T>(IEnumerable<T> source, int skipped, int taken) : Stage<T, T>(source)
{
    private readonly IList<T> _list = source as IList<T>;
    private int _given;

    protected override Cursor<T> Again() => new PartQuery<T>(Source, skipped, taken);

    public override IEnumerator<T> Snapshot() =>
        _list is null ? GetEnumerator() : new PartQuery<T>(Source, skipped, KnownCount);

    public override IEnumerable<TResult> Selecting<TResult>(Func<T, TResult> selector) =>
        _list is null
            ? base.Selecting(selector)
            : new Enumerable.IListSkipTakeSelectIterator<T, TResult>(this, selector);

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
