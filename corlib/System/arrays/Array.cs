namespace System;

public abstract partial class Array : ICloneable, IList, IStructuralComparable, IStructuralEquatable
{
    private Array() { }

    public static int MaxLength => 0x7FFFFFC7;

    public extern int Length
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern int Rank
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public long LongLength => Length;
    public bool IsFixedSize => true;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;

    [MethodImpl(InternalCall)]
    public extern int GetLength(int dimension);

    [MethodImpl(InternalCall)]
    public extern int GetLowerBound(int dimension);

    // These count the elements of all dimensions in one run from zero, and check nothing.
    [MethodImpl(InternalCall)]
    internal extern object BoxAt(int position);

    [MethodImpl(InternalCall)]
    private extern void UnboxAt(int position, object value);

    [MethodImpl(InternalCall)]
    private extern void ClearRun(int position, int length);

    /// <summary>Copies unless the elements would need a cast, a box or a conversion.</summary>
    [MethodImpl(InternalCall)]
    private static extern bool TryCopyRun(Array source, int from, Array destination, int to, int length);

    [MethodImpl(InternalCall)]
    private static extern Array Create(Type elementType, ReadOnlySpan<int> lengths, int[] lowerBounds);

    private Type ElementType => GetType().GetElementType();
    private int First => GetLowerBound(0);

    public int GetUpperBound(int dimension) => GetLowerBound(dimension) + GetLength(dimension) - 1;

    public long GetLongLength(int dimension) => GetLength(dimension);

    public object Clone() => MemberwiseClone();

    public void Initialize()
    {
        if (!ElementType.IsValueType || !Activator.HasConstructor(ElementType, nonPublic: true))
            return;
        for (int i = 0; i < Length; i++)
        {
            object box = BoxAt(i);
            Activator.Construct(box);
            UnboxAt(i, box);
        }
    }

    public static Array CreateInstance(Type elementType, int length)
    {
        Check.NotBelowZero(length);
        return CreateChecked(elementType, [length], null);
    }

    public static Array CreateInstance(Type elementType, int length1, int length2) =>
        CreateChecked(elementType, [length1, length2], null);

    public static Array CreateInstance(Type elementType, int length1, int length2, int length3) =>
        CreateChecked(elementType, [length1, length2, length3], null);

    public static Array CreateInstance(Type elementType, params int[] lengths)
    {
        Check.NotNull(lengths);
        return CreateChecked(elementType, lengths, null);
    }

    public static Array CreateInstance(Type elementType, int[] lengths, int[] lowerBounds)
    {
        Check.NotNull(lengths);
        Check.NotNull(lowerBounds);
        return lengths.Length == lowerBounds.Length
            ? CreateChecked(elementType, lengths, lowerBounds)
            : throw new ArgumentException("Number of lengths and lowerBounds must match.");
    }

    private static Array CreateChecked(Type elementType, ReadOnlySpan<int> lengths, int[] lowerBounds)
    {
        Check.NotNull(elementType);
        if (lengths.IsEmpty)
            throw new ArgumentException("Must provide at least one rank.");
        for (int i = 0; i < lengths.Length; i++)
            if (lengths[i] < 0)
                Check.NonNegative(-1, $"lengths[{i}]");
        if (elementType == typeof(void))
            throw new NotSupportedException("Arrays of System.Void are not supported.");
        if (elementType.ContainsGenericParameters)
            throw new NotSupportedException("Cannot create arrays of open type.");
        return Create(elementType, lengths, lowerBounds);
    }

    private int PositionOf(params ReadOnlySpan<int> indices)
    {
        if (indices.Length != Rank)
            throw new ArgumentException(
                $"Array was not a {(indices.Length == 1 ? "one" : indices.Length == 2 ? "two" : "three")}-dimensional array."
            );
        int position = 0;
        for (int i = 0; i < indices.Length; i++)
        {
            int index = indices[i] - GetLowerBound(i);
            if ((uint)index >= (uint)GetLength(i))
                throw new IndexOutOfRangeException();
            position = position * GetLength(i) + index;
        }
        return position;
    }

    private int PositionOfAll(int[] indices)
    {
        Check.NotNull(indices);
        return indices.Length == Rank
            ? PositionOf(indices)
            : throw new ArgumentException("Indices length does not match the array rank.");
    }

    public object GetValue(int index) => BoxAt(PositionOf(index));

    public object GetValue(long index) => GetValue(Narrow(index));

    public object GetValue(int index1, int index2) => BoxAt(PositionOf(index1, index2));

    public object GetValue(int index1, int index2, int index3) => BoxAt(PositionOf(index1, index2, index3));

    public object GetValue(params int[] indices) => BoxAt(PositionOfAll(indices));

    public void SetValue(object value, int index) => Store(PositionOf(index), value);

    public void SetValue(object value, long index) => SetValue(value, Narrow(index));

    public void SetValue(object value, int index1, int index2) => Store(PositionOf(index1, index2), value);

    public void SetValue(object value, int index1, int index2, int index3) =>
        Store(PositionOf(index1, index2, index3), value);

    public void SetValue(object value, params int[] indices) => Store(PositionOfAll(indices), value);

    private static int Narrow(long value, [CallerArgumentExpression(nameof(value))] string name = null) =>
        (int)value == value
            ? (int)value
            : throw new ArgumentOutOfRangeException(name, "Arrays larger than 2GB are not supported.");

    private void Store(int position, object value)
    {
        Type element = ElementType;
        if (value is null)
            ClearRun(position, 1);
        else if (element.IsInstanceOfType(value))
            UnboxAt(position, value);
        else if (!element.IsPrimitive || !(value is Enum || value.GetType().IsPrimitive))
            throw new InvalidCastException("Object cannot be stored in an array of this type.");
        else if (Widening.IsAllowed(value.GetType(), element))
            UnboxAt(position, Widening.Apply(value, element));
        else
            throw new ArgumentException(
                "Cannot widen from source type to target type either because the source type is a not a primitive type or the conversion cannot be accomplished."
            );
    }

    public static void Clear(Array array)
    {
        Check.NotNull(array);
        array.ClearRun(0, array.Length);
    }

    public static void Clear(Array array, int index, int length)
    {
        Check.NotNull(array);
        int position = index - array.First;
        if (position < 0 || length < 0 || length > array.Length - position)
            throw new IndexOutOfRangeException();
        array.ClearRun(position, length);
    }

    public void CopyTo(Array array, int index)
    {
        if (array?.Rank > 1)
            throw new ArgumentException("Only single dimensional arrays are supported for the requested action.");
        Copy(this, First, array, index, Length);
    }

    public void CopyTo(Array array, long index) => CopyTo(array, Narrow(index));

    public static void Copy(Array sourceArray, Array destinationArray, int length)
    {
        Check.NotNull(sourceArray);
        Check.NotNull(destinationArray);
        Copy(sourceArray, sourceArray.First, destinationArray, destinationArray.First, length);
    }

    public static void Copy(Array sourceArray, Array destinationArray, long length) =>
        Copy(sourceArray, destinationArray, Narrow(length));

    public static void Copy(
        Array sourceArray,
        long sourceIndex,
        Array destinationArray,
        long destinationIndex,
        long length
    ) => Copy(sourceArray, Narrow(sourceIndex), destinationArray, Narrow(destinationIndex), Narrow(length));

    public static void Copy(
        Array sourceArray,
        int sourceIndex,
        Array destinationArray,
        int destinationIndex,
        int length
    )
    {
        Check.NotNull(sourceArray);
        Check.NotNull(destinationArray);
        if (sourceArray.Rank != destinationArray.Rank)
            throw new RankException("The specified arrays must have the same number of dimensions.");
        Check.NotBelowZero(length);
        int from = sourceIndex - sourceArray.First,
            to = destinationIndex - destinationArray.First;
        if (from < 0)
            ArgumentOutOfRangeException.ThrowIfLessThan(sourceIndex, sourceArray.First);
        if (length > sourceArray.Length - from)
            throw new ArgumentException(
                "Source array was not long enough. Check the source index, length, and the array's lower bounds.",
                nameof(sourceArray)
            );
        if (to < 0)
            ArgumentOutOfRangeException.ThrowIfLessThan(destinationIndex, destinationArray.First);
        if (length > destinationArray.Length - to)
            throw new ArgumentException(
                "Destination array was not long enough. Check the destination index, length, and the array's lower bounds.",
                nameof(destinationArray)
            );
        if (!TryCopyRun(sourceArray, from, destinationArray, to, length))
            CopyConverting(sourceArray, from, destinationArray, to, length);
    }

    public static void ConstrainedCopy(
        Array sourceArray,
        int sourceIndex,
        Array destinationArray,
        int destinationIndex,
        int length
    )
    {
        if (
            sourceArray is not null
            && destinationArray is not null
            && !TryCopyRun(sourceArray, 0, destinationArray, 0, 0)
        )
            throw new ArrayTypeMismatchException(
                "Array.ConstrainedCopy will only work on array types that are provably compatible, without any form of boxing, unboxing, widening, or casting of each array element.  Change the array types (i.e., copy a Derived[] to a Base[]), or use a mitigation strategy in the CER for Array.Copy's less powerful reliability contract, such as cloning the array or throwing away the potentially corrupt destination array."
            );
        Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
    }

    private static void CopyConverting(Array source, int from, Array destination, int to, int length)
    {
        Type given = source.ElementType,
            wanted = destination.ElementType;
        bool widens = given.IsValueType && wanted.IsValueType;
        bool mayFit = widens
            ? Widening.IsAllowed(given, wanted)
            : wanted.IsAssignableFrom(given)
                || given.IsAssignableFrom(wanted)
                || (!given.IsValueType && !wanted.IsValueType && (given.IsInterface || wanted.IsInterface));
        if (!mayFit)
            throw new ArrayTypeMismatchException("Source array type cannot be assigned to destination array type.");
        for (int i = 0; i < length; i++)
        {
            object value = source.BoxAt(from + i);
            if (widens)
                value = Widening.Apply(value, wanted);
            else if (
                value is null
                    ? wanted.IsValueType && Nullable.GetUnderlyingType(wanted) is null
                    : !wanted.IsInstanceOfType(value)
            )
                throw new InvalidCastException(
                    "At least one element in the source array could not be cast down to the destination array type."
                );
            destination.UnboxAt(to + i, value);
        }
    }

    public IEnumerator GetEnumerator() => new ArrayEnumerator(this);

    public static Array CreateInstanceFromArrayType(Type arrayType, int length) =>
        CreateInstance(arrayType.GetElementType(), length);
}

internal sealed class ArrayEnumerator(Array array) : IEnumerator
{
    private int _position = -1;

    public object Current =>
        (uint)_position < (uint)array.Length ? array.BoxAt(_position) : throw Errors.NoCurrent(ended: _position >= 0);

    public bool MoveNext() => _position < array.Length && ++_position < array.Length;

    public void Reset() => _position = -1;
}
