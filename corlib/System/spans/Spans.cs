// expand: Self=Span ref~readonly~T=ref~T WRITABLE
// expand: Self=ReadOnlySpan

namespace System;

public readonly ref partial struct Self<T>
{
    internal readonly ref T _reference;
    private readonly int _length;

    internal Self(ref T reference, int length)
    {
        _reference = ref reference;
        _length = length;
    }

    public Self(ref readonly T reference)
        : this(ref Unsafe.AsRef(in reference), 1) { }

    public Self(T[] array)
    {
        if (array is null)
            return;
#if WRITABLE
        if (!typeof(T).IsValueType && array.GetType() != typeof(T[]))
            throw new ArrayTypeMismatchException();
#endif
        _reference = ref MemoryMarshal.GetArrayDataReference(array);
        _length = array.Length;
    }

    public Self(T[] array, int start, int length) => this = new Self<T>(array).Slice(start, length);

    public unsafe Self(void* pointer, int length)
    {
        MemoryMarshal.CheckPlain<T>();
        if (length < 0)
            throw new ArgumentOutOfRangeException();
        _reference = ref Unsafe.AsRef<T>(pointer);
        _length = length;
    }

    public static Self<T> Empty => default;
    public int Length => _length;
    public bool IsEmpty => _length == 0;

    public ref readonly T this[int index]
    {
        get
        {
            Check.Element(index, _length);
            return ref Unsafe.Add(ref _reference, index);
        }
    }

    public ref readonly T GetPinnableReference() => ref _length == 0 ? ref Unsafe.NullRef<T>() : ref _reference;

    public Self<T> Slice(int start) => Slice(start, _length - start);

    public Self<T> Slice(int start, int length)
    {
        Check.Slice(start, length, _length);
        return new(ref Unsafe.Add(ref _reference, start), length);
    }

    public void CopyTo(Span<T> destination)
    {
        if (!TryCopyTo(destination))
            throw Errors.DestinationTooShort();
    }

    public bool TryCopyTo(Span<T> destination)
    {
        if (_length > destination.Length)
            return false;
        if (_length > 0)
            Buffer.Move(ref _reference, ref destination._reference, _length);
        return true;
    }

    public T[] ToArray()
    {
        if (_length == 0)
            return [];
        var array = new T[_length];
        Buffer.Move(ref _reference, ref MemoryMarshal.GetArrayDataReference(array), _length);
        return array;
    }

    public override string ToString() =>
        typeof(T) == typeof(char)
            ? new string(new ReadOnlySpan<char>(ref Unsafe.As<T, char>(ref _reference), _length))
            : $"System.Self<{typeof(T).Name}>[{_length}]";

    public override bool Equals(object obj) =>
        throw new NotSupportedException("Equals() on Span and ReadOnlySpan is not supported. Use operator== instead.");

    public override int GetHashCode() =>
        throw new NotSupportedException("GetHashCode() on Span and ReadOnlySpan is not supported.");

    public static bool operator ==(Self<T> left, Self<T> right) =>
        left._length == right._length && Unsafe.AreSame(ref left._reference, ref right._reference);

    public static bool operator !=(Self<T> left, Self<T> right) => !(left == right);

    public static implicit operator Self<T>(T[] array) => new(array);

    public static implicit operator Self<T>(ArraySegment<T> segment) =>
        new(segment.Array, segment.Offset, segment.Count);

#if WRITABLE
    public static implicit operator ReadOnlySpan<T>(Span<T> span) => new(ref span._reference, span._length);

    public void Clear()
    {
        if (_length > 0)
            Buffer.Clear(ref _reference, _length);
    }

    public void Fill(T value)
    {
        for (int i = 0; i < _length; i++)
            Unsafe.Add(ref _reference, i) = value;
    }
#else
    public static Self<T> CastUp<TDerived>(Self<TDerived> items)
        where TDerived : class, T => new(ref Unsafe.As<TDerived, T>(ref items._reference), items.Length);
#endif

    public Enumerator GetEnumerator() => new(this);

    public ref struct Enumerator : IEnumerator<T>
    {
        private readonly Self<T> _span;
        private int _index;

        internal Enumerator(Self<T> span)
        {
            _span = span;
            _index = -1;
        }

        public ref readonly T Current => ref _span[_index];

        T IEnumerator<T>.Current => Current;
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (_index + 1 >= _span.Length)
                return false;
            _index++;
            return true;
        }

        void IEnumerator.Reset() => _index = -1;

        void IDisposable.Dispose() { }
    }
}
