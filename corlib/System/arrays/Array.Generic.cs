using System.Collections.ObjectModel;

namespace System;

public abstract partial class Array
{
    private static class Shared<T>
    {
        public static readonly T[] Empty = Scratch.Array<T>(0);
    }

    public static T[] Empty<T>() => Shared<T>.Empty;

    private static int LengthOf<T>(T[] array, [CallerArgumentExpression(nameof(array))] string name = null) =>
        array?.Length ?? throw new ArgumentNullException(name);

    /// <summary>For moving an array's own elements about, which is safe even if it is really an array of a subclass.</summary>
    private static Span<T> Part<T>(T[] array, int index, int length)
    {
        Check.Range(index, length, LengthOf(array));
        return new(ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(array), index), length);
    }

    public static ReadOnlyCollection<T> AsReadOnly<T>(T[] array) =>
        LengthOf(array) == 0 ? ReadOnlyCollection<T>.Empty : new(array);

    public static void Resize<T>(ref T[] array, int newSize)
    {
        Check.NonNegative(newSize);
        if (array is null)
            array = new T[newSize];
        else if (array.Length != newSize)
            array = Buffer.CopyStart(new T[newSize], array, Math.Min(array.Length, newSize));
    }

    /// <summary>The next capacity of a growing array.</summary>
    internal static int Doubled(int length) => length > MaxLength / 2 ? MaxLength : 2 * length;

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, LengthOf(array));

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Check.SearchRange(startIndex, count, LengthOf(array));
        for (int i = startIndex; i < startIndex + count; i++)
            array[i] = value;
    }

    public static void Reverse<T>(T[] array) => Reverse(array, 0, LengthOf(array));

    public static void Reverse<T>(T[] array, int index, int length) => Part(array, index, length).Reverse();

    public static void Sort<T>(T[] array) => Sort(array, 0, LengthOf(array), null);

    public static void Sort<T>(T[] array, IComparer<T> comparer) => Sort(array, 0, LengthOf(array), comparer);

    public static void Sort<T>(T[] array, int index, int length) => Sort(array, index, length, null);

    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer) =>
        Part(array, index, length).Sort(comparer);

    public static void Sort<T>(T[] array, Comparison<T> comparison) => Part(array, 0, LengthOf(array)).Sort(comparison);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer) =>
        Sort(keys, items, 0, LengthOf(keys), comparer);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length) =>
        Sort(keys, items, index, length, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length, IComparer<TKey> comparer)
    {
        if (items is null)
            Sort(keys, index, length, comparer);
        else
            Part(keys, index, length).Sort(Part(items, index, length), comparer);
    }

    public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, value, null);

    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) =>
        BinarySearch(array, 0, LengthOf(array), value, comparer);

    public static int BinarySearch<T>(T[] array, int index, int length, T value) =>
        BinarySearch(array, index, length, value, null);

    public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer)
    {
        Check.Range(index, length, LengthOf(array));
        try
        {
            return Searching.Binary(array, index, length, value, comparer ?? Comparer<T>.Default);
        }
        catch (Exception cause)
        {
            throw Sorting.ComparerFailed(cause);
        }
    }

    public static int IndexOf<T>(T[] array, T value) => IndexOf(array, value, 0, LengthOf(array));

    public static int IndexOf<T>(T[] array, T value, int startIndex) =>
        IndexOf(array, value, startIndex, LengthOf(array) - startIndex);

    public static int IndexOf<T>(T[] array, T value, int startIndex, int count)
    {
        Check.SearchRange(startIndex, count, LengthOf(array));
        int at = Searching.IndexOf(Part(array, startIndex, count), value);
        return at < 0 ? -1 : startIndex + at;
    }

    public static int LastIndexOf<T>(T[] array, T value) => LastIndexOf(array, value, LengthOf(array) - 1);

    public static int LastIndexOf<T>(T[] array, T value, int startIndex) =>
        LastIndexOf(array, value, startIndex, startIndex + 1);

    public static int LastIndexOf<T>(T[] array, T value, int startIndex, int count)
    {
        if (LengthOf(array) == 0)
            return -1;
        Check.BackwardRange(startIndex, count, array.Length);
        int first = startIndex + 1 - count,
            at = Searching.LastIndexOf(Part(array, first, count), value);
        return at < 0 ? -1 : first + at;
    }

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;

    public static T Find<T>(T[] array, Predicate<T> match) =>
        FindIndex(array, match) is >= 0 and var at ? array[at] : default;

    public static T FindLast<T>(T[] array, Predicate<T> match) =>
        FindLastIndex(array, match) is >= 0 and var at ? array[at] : default;

    public static T[] FindAll<T>(T[] array, Predicate<T> match)
    {
        Check.NotNull(array);
        Check.NotNull(match);
        var found = new List<T>();
        foreach (T item in array)
            if (match(item))
                found.Add(item);
        return found.ToArray();
    }

    public static int FindIndex<T>(T[] array, Predicate<T> match) => FindIndex(array, 0, match);

    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindIndex(array, startIndex, LengthOf(array) - startIndex, match);

    public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        Check.SearchRange(startIndex, count, LengthOf(array));
        Check.NotNull(match);
        for (int i = startIndex; i < startIndex + count; i++)
            if (match(array[i]))
                return i;
        return -1;
    }

    public static int FindLastIndex<T>(T[] array, Predicate<T> match) =>
        FindLastIndex(array, LengthOf(array) - 1, match);

    public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindLastIndex(array, startIndex, startIndex + 1, match);

    public static int FindLastIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        Check.NotNull(array);
        Check.NotNull(match);
        if (startIndex != -1 || count != 0)
            Check.BackwardRange(startIndex, count, array.Length);
        for (int i = startIndex; i > startIndex - count; i--)
            if (match(array[i]))
                return i;
        return -1;
    }

    public static bool TrueForAll<T>(T[] array, Predicate<T> match)
    {
        Check.NotNull(array);
        Check.NotNull(match);
        foreach (T item in array)
            if (!match(item))
                return false;
        return true;
    }

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        Check.NotNull(array);
        Check.NotNull(action);
        foreach (T item in array)
            action(item);
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        Check.NotNull(array);
        Check.NotNull(converter);
        var converted = new TOutput[array.Length];
        for (int i = 0; i < array.Length; i++)
            converted[i] = converter(array[i]);
        return converted;
    }
}
