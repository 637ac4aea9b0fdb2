namespace System.Linq;

/// <summary>
/// Enumerates as .NET's operators that read at once do: an array or a list with no enumerator, and so with no check
/// that the list stays as it was.
/// </summary>
internal struct Walker<T> : IDisposable
{
    private readonly T[] _array;
    private readonly int _length;
    private readonly IEnumerator<T> _enumerator;
    private int _index = -1;

    [MethodImpl(AggressiveInlining)]
    public Walker(IEnumerable<T> source)
    {
        if (source is T[] array)
            (_array, _length) = (array, array.Length);
        else if (source is List<T> list && list.GetType() == typeof(List<T>))
            (_array, _length) = (list.Items, list.Count);
        else
            _enumerator = source.GetEnumerator();
    }

    public readonly T Current => _enumerator is null ? _array[_index] : _enumerator.Current;

    public readonly Walker<T> GetEnumerator() => this;

    public bool MoveNext() => _enumerator is null ? ++_index < _length : _enumerator.MoveNext();

    public readonly void Dispose() => _enumerator?.Dispose();
}
