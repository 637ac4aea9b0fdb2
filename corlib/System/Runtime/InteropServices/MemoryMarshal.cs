namespace System.Runtime.InteropServices;

public static class MemoryMarshal
{
    [MethodImpl(InternalCall)]
    public static extern ref T GetArrayDataReference<T>(T[] array);

    internal static void CheckPlain<T>()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            throw new ArgumentException(
                $"Cannot use type '{typeof(T)}'. Only value types without pointers or references are supported."
            );
    }

    public static ref T GetReference<T>(Span<T> span) => ref span._reference;

    public static ref T GetReference<T>(ReadOnlySpan<T> span) => ref span._reference;

    public static Span<T> CreateSpan<T>(scoped ref T reference, int length) =>
        new(ref Unsafe.AsRef(in reference), length);

    public static ReadOnlySpan<T> CreateReadOnlySpan<T>(scoped ref readonly T reference, int length) =>
        new(ref Unsafe.AsRef(in reference), length);

    public static Span<byte> AsBytes<T>(Span<T> span)
        where T : struct => Cast<T, byte>(span);

    public static ReadOnlySpan<byte> AsBytes<T>(ReadOnlySpan<T> span)
        where T : struct => Cast<T, byte>(span);

    public static Span<TTo> Cast<TFrom, TTo>(Span<TFrom> span)
        where TFrom : struct
        where TTo : struct
    {
        CheckPlain<TFrom>();
        CheckPlain<TTo>();
        return new(
            ref Unsafe.As<TFrom, TTo>(ref span._reference),
            checked((int)((long)span.Length * Unsafe.SizeOf<TFrom>() / Unsafe.SizeOf<TTo>()))
        );
    }

    public static ReadOnlySpan<TTo> Cast<TFrom, TTo>(ReadOnlySpan<TFrom> span)
        where TFrom : struct
        where TTo : struct => Cast<TFrom, TTo>(new Span<TFrom>(ref span._reference, span.Length));

    private static ref byte RoomFor<T>(ReadOnlySpan<byte> bytes)
    {
        CheckPlain<T>();
        if (bytes.Length < Unsafe.SizeOf<T>())
            throw new ArgumentOutOfRangeException("length");
        return ref bytes._reference;
    }

    public static T Read<T>(ReadOnlySpan<byte> source)
        where T : struct => Unsafe.ReadUnaligned<T>(in RoomFor<T>(source));

    public static void Write<T>(Span<byte> destination, in T value)
        where T : struct => Unsafe.WriteUnaligned(ref RoomFor<T>(destination), value);

    public static bool TryRead<T>(ReadOnlySpan<byte> source, out T value)
        where T : struct =>
        source.Length >= Unsafe.SizeOf<T>() ? Result.Some(Read<T>(source), out value) : Result.None(out value);

    public static bool TryWrite<T>(Span<byte> destination, in T value)
        where T : struct
    {
        if (destination.Length < Unsafe.SizeOf<T>())
            return false;
        Write(destination, in value);
        return true;
    }

    public static ref T AsRef<T>(Span<byte> span)
        where T : struct => ref Unsafe.As<byte, T>(ref RoomFor<T>(span));

    public static ref readonly T AsRef<T>(ReadOnlySpan<byte> span)
        where T : struct => ref Unsafe.As<byte, T>(ref RoomFor<T>(span));

    public static Memory<T> AsMemory<T>(ReadOnlyMemory<T> memory) => new(memory._owner, memory._start, memory.Length);

    public static bool TryGetArray<T>(ReadOnlyMemory<T> memory, out ArraySegment<T> segment)
    {
        segment = memory._owner as T[] ?? (memory.IsEmpty ? [] : default(T[]));
        if (segment.Array is null && (memory._owner as Buffers.MemoryManager<T>)?.TryGetArray(out segment) != true)
            return false;
        return Result.Some(segment.Slice(Math.Min(memory._start, segment.Count), memory.Length), out segment);
    }

    public static bool TryGetString(ReadOnlyMemory<char> memory, out string text, out int start, out int length)
    {
        text = memory._owner as string;
        (start, length) = text is null ? (0, 0) : (memory._start, memory.Length);
        return text is not null;
    }

    public static bool TryGetMemoryManager<T, TManager>(
        ReadOnlyMemory<T> memory,
        out TManager manager,
        out int start,
        out int length
    )
        where TManager : Buffers.MemoryManager<T>
    {
        manager = memory._owner as TManager;
        (start, length) = manager is null ? (0, 0) : (memory._start, memory.Length);
        return manager is not null;
    }

    public static IEnumerable<T> ToEnumerable<T>(ReadOnlyMemory<T> memory)
    {
        for (int i = 0; i < memory.Length; i++)
            yield return memory.Span[i];
    }
}
