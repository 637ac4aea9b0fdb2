namespace System.Collections.Generic;

public partial class List<T>
{
    public bool Contains(T item) => IndexOf(item) >= 0;

    public int IndexOf(T item) => Searching.IndexOf(Span, item);

    public int IndexOf(T item, int index) => IndexOf(item, index, _count - index);

    public int IndexOf(T item, int index, int count)
    {
        Check.SearchRange(index, count, _count);
        return Array.IndexOf(_items, item, index, count);
    }

    public int LastIndexOf(T item) => Searching.LastIndexOf(Span, item);

    public int LastIndexOf(T item, int index) =>
        index < _count ? LastIndexOf(item, index, index + 1) : throw Errors.Index(nameof(index));

    public int LastIndexOf(T item, int index, int count)
    {
        if (_count == 0)
            return -1;
        Check.NonNegative(index);
        Check.NonNegative(count);
        if (index >= _count || count > index + 1)
            throw new ArgumentOutOfRangeException(
                index >= _count ? nameof(index) : nameof(count),
                "Larger than collection size."
            );
        return Array.LastIndexOf(_items, item, index, count);
    }

    public int BinarySearch(T item) => BinarySearch(0, _count, item, null);

    public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, _count, item, comparer);

    public int BinarySearch(int index, int count, T item, IComparer<T> comparer)
    {
        Check.Range(index, count, _count);
        return Array.BinarySearch(_items, index, count, item, comparer);
    }

    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;

    public T Find(Predicate<T> match) => FindIndex(match) is >= 0 and var at ? _items[at] : default;

    public T FindLast(Predicate<T> match) => FindLastIndex(match) is >= 0 and var at ? _items[at] : default;

    public List<T> FindAll(Predicate<T> match)
    {
        Check.NotNull(match);
        var found = new List<T>();
        for (int i = 0; i < _count; i++)
            if (match(_items[i]))
                found.Add(_items[i]);
        return found;
    }

    public int FindIndex(Predicate<T> match) => FindIndex(0, _count, match);

    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, _count - startIndex, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match)
    {
        Check.SearchRange(startIndex, count, _count);
        return Array.FindIndex(_items, startIndex, count, match);
    }

    public int FindLastIndex(Predicate<T> match) => FindLastIndex(_count - 1, match);

    public int FindLastIndex(int startIndex, Predicate<T> match) => FindLastIndex(startIndex, startIndex + 1, match);

    public int FindLastIndex(int startIndex, int count, Predicate<T> match)
    {
        if (_count > 0 || startIndex != -1)
            Check.Index(startIndex, _count);
        return Array.FindLastIndex(_items, startIndex, count, match);
    }

    public bool TrueForAll(Predicate<T> match)
    {
        Check.NotNull(match);
        for (int i = 0; i < _count; i++)
            if (!match(_items[i]))
                return false;
        return true;
    }

    public void ForEach(Action<T> action)
    {
        Check.NotNull(action);
        foreach (T item in this)
            action(item);
    }

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
    {
        Check.NotNull(converter);
        var converted = new List<TOutput>(_count);
        for (int i = 0; i < _count; i++)
            converted.Add(converter(_items[i]));
        return converted;
    }
}
