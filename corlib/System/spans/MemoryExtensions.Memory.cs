// expand: Name=Trim
// expand: Name=TrimStart
// expand: Name=TrimEnd
namespace System;

public static partial class MemoryExtensions
{
    public static ReadOnlyMemory<char> Name(this ReadOnlyMemory<char> memory) => memory.Covering(memory.Span.Name());

    public static ReadOnlyMemory<T> Name<T>(this ReadOnlyMemory<T> memory, T trimElement)
        where T : IEquatable<T> => memory.Covering(memory.Span.Name(trimElement));
}
