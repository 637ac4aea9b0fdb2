// expand: Self=Memory Name=Trim COVERS
// expand: Self=Memory Name=TrimStart
// expand: Self=Memory Name=TrimEnd
// expand: Self=ReadOnlyMemory Name=Trim COVERS
// expand: Self=ReadOnlyMemory Name=TrimStart
// expand: Self=ReadOnlyMemory Name=TrimEnd
namespace System;

public static partial class MemoryExtensions
{
    public static Self<char> Name(this Self<char> memory) => memory.Covering(memory.Span.Name());

    public static Self<T> Name<T>(this Self<T> memory, T trimElement)
        where T : IEquatable<T> => memory.Covering(memory.Span.Name(trimElement));

    public static Self<T> Name<T>(this Self<T> memory, ReadOnlySpan<T> trimElements)
        where T : IEquatable<T> => memory.Covering(memory.Span.Name(trimElements));

#if COVERS
    private static Self<T> Covering<T>(this Self<T> memory, ReadOnlySpan<T> part) =>
        memory.Span.Overlaps(part, out int start) ? memory.Slice(start, part.Length) : default;
#endif
}
