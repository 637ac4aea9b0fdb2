namespace System;

/// <summary>The exceptions that more than one type throws.</summary>
internal static class Errors
{
    public static Exception Index(string name) =>
        new ArgumentOutOfRangeException(
            name,
            "Index was out of range. Must be non-negative and less than the size of the collection."
        );

    public static Exception Position(string name) =>
        new ArgumentOutOfRangeException(
            name,
            "Index was out of range. Must be non-negative and less than or equal to the size of the collection."
        );

    public static Exception Count(string name) =>
        new ArgumentOutOfRangeException(
            name,
            "Count must be positive and count must refer to a location within the string/array/collection."
        );

    public static Exception SmallCapacity(string name) =>
        new ArgumentOutOfRangeException(name, "capacity was less than the current size.");

    public static Exception OffsetAndLength() =>
        new ArgumentException(
            "Offset and length were out of bounds for the array or count is greater than the number of elements from index to the end of the source collection."
        );

    public static Exception DestinationTooShort() => new ArgumentException("Destination is too short.", "destination");

    public static Exception ArrayTooSmall() =>
        new ArgumentException(
            "Destination array is not long enough to copy all the items in the collection. Check array index and length."
        );

    public static Exception MustBe(string typeName) => new ArgumentException($"Object must be of type {typeName}.");

    public static Exception WrongType(object value, Type type, string name) =>
        new ArgumentException(
            $"The value \"{value}\" is not of type \"{type}\" and cannot be used in this generic collection.",
            name
        );

    public static Exception DuplicateKey(object key) =>
        new ArgumentException($"An item with the same key has already been added. Key: {key}");

    public static Exception MinAboveMax(object min, object max) =>
        new ArgumentException($"'{min}' cannot be greater than {max}.");

    public static Exception InvalidEnumValue(object value, string name) =>
        new ArgumentException(
            $"The value '{value}' is not valid for this usage of the type {value.GetType().Name}.",
            name
        );

    public static Exception KeyNotFound(object key) =>
        new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");

    public static Exception Modified() =>
        new InvalidOperationException("Collection was modified; enumeration operation may not execute.");

    public static Exception NotEnumerating() =>
        new InvalidOperationException("Enumeration has either not started or has already finished.");

    public static Exception NoCurrent(bool ended) =>
        new InvalidOperationException(
            ended ? "Enumeration already finished." : "Enumeration has not started. Call MoveNext."
        );

    public static Exception ReadOnly() => new NotSupportedException("Collection is read-only.");

    public static Exception FixedSize() => new NotSupportedException("Collection was of a fixed size.");

    public static Exception BadFormatSpecifier() => new FormatException("Format specifier was invalid.");

    public static Exception InvalidCast(string from, string to) =>
        new InvalidCastException($"Invalid cast from '{from}' to '{to}'.");

    public static Exception Overflow<T>() => Overflow(typeof(T));

    public static Exception Overflow(Type type)
    {
        string name = type.Name switch
        {
            "Byte" => "an unsigned byte",
            "SByte" => "a signed byte",
            "Char" => "a character",
            "IntPtr" => "an Int64",
            "UIntPtr" => "a UInt64",
            string other => (other[0] == 'I' ? "an " : "a ") + other,
        };
        return new OverflowException($"Value was either too large or too small for {name}.");
    }

    public static Exception BadInput(string text) =>
        new FormatException($"The input string '{text}' was not in a correct format.");

    public static Exception Negation() =>
        new OverflowException("Negating the minimum value of a twos complement number is invalid.");

    public static Exception ModifiedSinceEnumerator() =>
        new InvalidOperationException("Collection was modified after the enumerator was instantiated.");
}
