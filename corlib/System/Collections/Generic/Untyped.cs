namespace System.Collections.Generic;

/// <summary>What generic collections need to serve the interfaces that take `object`.</summary>
internal static class Untyped
{
    public static bool Fits<T>(object value) => value is T || (value is null && default(T) is null);

    public static T Cast<T>(object value, [CallerArgumentExpression(nameof(value))] string name = null) =>
        Fits<T>(value)
            ? (T)value
            : throw (value is null ? new ArgumentNullException(name) : Errors.WrongType(value, typeof(T), name));

    public static void CopyTo<T>(IEnumerable<T> items, int count, T[] array, int index)
    {
        CheckRoom(array, index, count);
        foreach (T item in items)
            array[index++] = item;
    }

    public static void CopyTo<T>(IEnumerable<T> items, int count, Array array, int index)
    {
        CheckRoom(array, index, count);
        if (array.Rank != 1)
            throw new ArgumentException("Only single dimensional arrays are supported for the requested action.");
        if (array is not (T[] or object[]))
            throw new ArgumentException(
                "Target array type is not compatible with the type of items in the collection."
            );
        foreach (T item in items)
            array.SetValue(item, index++);
    }

    public static void CheckRoom(Array array, int index, int count)
    {
        Check.NotNull(array);
        if ((uint)index > (uint)array.Length)
            Check.NonNegative(-1, nameof(index));
        if (array.Length - index < count)
            throw Errors.ArrayTooSmall();
    }

    /// <summary>In place, with no box.</summary>
    public static void Reset<T>(ref T enumerator)
        where T : IEnumerator => enumerator.Reset();
}
