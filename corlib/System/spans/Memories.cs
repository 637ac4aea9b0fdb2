// expand: Self=Memory View=Span WRITABLE
// expand: Self=ReadOnlyMemory View=ReadOnlySpan

namespace System;

public readonly struct Self<T> : IEquatable<Self<T>>
{
    /// <summary>An array, a string, a `MemoryManager` or null.</summary>
    internal readonly object _owner;
    internal readonly int _start;
    private readonly int _length;

    internal Self(object owner, int start, int length)
    {
        _owner = owner;
        _start = start;
        _length = length;
    }

    public Self(T[] array)
        : this(array, 0, array?.Length ?? 0) { }

    public Self(T[] array, int start, int length)
        : this((object)array, start, new View<T>(array, start, length).Length) { }

    public static Self<T> Empty => default;
    public int Length => _length;
    public bool IsEmpty => _length == 0;

    public View<T> Span =>
        _owner is null ? default
        : _owner is Buffers.MemoryManager<T> manager ? manager.GetSpan().Slice(_start, _length)
        : new(
            ref Unsafe.Add(
                ref typeof(T) == typeof(char) && _owner is string text
                    ? ref Unsafe.As<char, T>(ref text.GetRawStringData())
                    : ref MemoryMarshal.GetArrayDataReference(Unsafe.As<T[]>(_owner)),
                _start
            ),
            _length
        );

    public Self<T> Slice(int start) =>
        (uint)start <= (uint)_length
            ? Slice(start, _length - start)
            : throw new ArgumentOutOfRangeException(nameof(start));

    public Self<T> Slice(int start, int length) =>
        (uint)start <= (uint)_length && (uint)length <= (uint)(_length - start)
            ? new(_owner, _start + start, length)
            :
#if WRITABLE
            throw new ArgumentOutOfRangeException();
#else
            throw new ArgumentOutOfRangeException(nameof(start));
#endif

    public void CopyTo(Memory<T> destination) => Span.CopyTo(destination.Span);

    public bool TryCopyTo(Memory<T> destination) => Span.TryCopyTo(destination.Span);

    public unsafe Buffers.MemoryHandle Pin()
    {
        if (_owner is null or Buffers.MemoryManager<T>)
            return ((Buffers.MemoryManager<T>)_owner)?.Pin(_start) ?? default;
        GCHandle handle = GCHandle.Alloc(_owner, GCHandleType.Pinned);
        return new(Unsafe.Add<T>((void*)handle.AddrOfPinnedObject(), _start), handle);
    }

    public T[] ToArray() => Span.ToArray();

    public override string ToString() =>
        _owner is string whole && whole.Length == _length ? whole
        : typeof(T) == typeof(char) ? Span.ToString()
        : $"System.Self<{typeof(T).Name}>[{_length}]";

    public bool Equals(Self<T> other) => _owner == other._owner && _start == other._start && _length == other._length;

    public override bool Equals(object obj) => obj is Self<T> other && Equals(other);

    public override int GetHashCode() => HashCode.Combine(RuntimeHelpers.GetHashCode(_owner), _start, _length);

    public static implicit operator Self<T>(T[] array) => new(array);

    public static implicit operator Self<T>(ArraySegment<T> segment) =>
        new(segment.Array, segment.Offset, segment.Count);

#if WRITABLE
    public static implicit operator ReadOnlyMemory<T>(Memory<T> memory) =>
        new(memory._owner, memory._start, memory._length);
#endif
}
