// expand: Space=Runtime.Intrinsics Self=Vector64 Words=1
// expand: Space=Runtime.Intrinsics Self=Vector128 Words=2
// expand: Space=Runtime.Intrinsics Self=Vector256 Words=4
// expand: Space=Runtime.Intrinsics Self=Vector512 Words=8
// expand: Space=Numerics Self=Vector Words=2 NUMERICS
namespace System.Space;

/// <summary>There is no vector hardware, so libraries take their plain paths. For those that have none, this is slow.</summary>
public static partial class Self
{
    public static bool IsHardwareAccelerated => false;

    public static Self<TTo> As<TFrom, TTo>(this Self<TFrom> vector) => Unsafe.BitCast<Self<TFrom>, Self<TTo>>(vector);

    public static Self<T> Create<T>(T value) => Self<T>.Of(_ => value);

    public static Self<T> Create<T>(ReadOnlySpan<T> values) =>
        values.Length >= Self<T>.Count
            ? LoadUnsafe(in values[0])
            : throw new ArgumentOutOfRangeException(
                nameof(values),
                "Index was out of range. Must be non-negative and less than or equal to the size of the collection."
            );

    public static Self<T> LoadUnsafe<T>(ref readonly T source) =>
        Unsafe.ReadUnaligned<Self<T>>(ref Unsafe.As<T, byte>(ref Unsafe.AsRef(in source)));

    public static Self<T> LoadUnsafe<T>(ref readonly T source, nuint elementOffset) =>
        LoadUnsafe(in Unsafe.Add(ref Unsafe.AsRef(in source), elementOffset));

    public static void StoreUnsafe<T>(this Self<T> source, ref T destination) =>
        Unsafe.WriteUnaligned(ref Unsafe.As<T, byte>(ref destination), source);

    public static void StoreUnsafe<T>(this Self<T> source, ref T destination, nuint elementOffset) =>
        source.StoreUnsafe(ref Unsafe.Add(ref destination, elementOffset));

    public static T GetElement<T>(this Self<T> vector, int index) => vector[index];

    public static Self<T> Min<T>(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Min);

    public static Self<T> Max<T>(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Max);

    public static Self<T> Xor<T>(Self<T> left, Self<T> right) => left ^ right;

    public static T Dot<T>(Self<T> left, Self<T> right) => Sum(left * right);

    public static T Sum<T>(Self<T> vector) => Linq.Enumerable.Aggregate(vector.ToArray(), Lanes<T>.Of.Add);

#if !NUMERICS
    public static void CopyTo<T>(this Self<T> vector, Span<T> destination) => vector.ToArray().CopyTo(destination);
#endif
}

public readonly struct Self<T> : IEquatable<Self<T>>
#if NUMERICS
        , IFormattable
#endif
{
    [InlineArray(Words)]
    private struct Bits
    {
        private ulong _word;
    }

    private readonly Bits _bits;

    public static int Count => 8 * Words / Unsafe.SizeOf<T>();
    public static bool IsSupported => typeof(T).IsPrimitive && typeof(T) != typeof(bool) && typeof(T) != typeof(char);
    public static Self<T> Zero => default;
    public static Self<T> One => Self.Create(Lanes<T>.Of.One);
    public static Self<T> AllBitsSet => ~Zero;

    public T this[int index] =>
        (uint)index < Count ? ToArray()[index] : throw new ArgumentOutOfRangeException(nameof(index));

    internal T[] ToArray()
    {
        T[] lanes = Scratch.Array<T>(Count);
        this.StoreUnsafe(ref lanes[0]);
        return lanes;
    }

    internal static Self<T> Of(Func<int, T> laneAt)
    {
        T[] lanes = Scratch.Array<T>(Count);
        for (int i = 0; i < lanes.Length; i++)
            lanes[i] = laneAt(i);
        return Self.LoadUnsafe(in lanes[0]);
    }

    internal Self<T> With(Self<T> other, Func<T, T, T> combine)
    {
        T[] left = ToArray(),
            right = other.ToArray();
        return Of(i => combine(left[i], right[i]));
    }

    private Self<T> WithBits(Self<T> other, Func<ulong, ulong, ulong> combine) =>
        this.As<T, ulong>().With(other.As<T, ulong>(), combine).As<ulong, T>();

    public static Self<T> operator +(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Add);

    public static Self<T> operator -(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Subtract);

    public static Self<T> operator *(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Multiply);

    public static Self<T> operator *(Self<T> left, T right) => left * Self.Create(right);

    public static Self<T> operator /(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Divide);

    public static Self<T> operator &(Self<T> left, Self<T> right) => left.WithBits(right, (a, b) => a & b);

    public static Self<T> operator |(Self<T> left, Self<T> right) => left.WithBits(right, (a, b) => a | b);

    public static Self<T> operator ^(Self<T> left, Self<T> right) => left.WithBits(right, (a, b) => a ^ b);

    public static Self<T> operator ~(Self<T> vector) => vector.WithBits(vector, (a, _) => ~a);

    public bool Equals(Self<T> other) => ToArray().AsSpan().SequenceEqual(other.ToArray(), null);

    public override bool Equals(object obj) => obj is Self<T> other && Equals(other);

    public override int GetHashCode() => this[0].GetHashCode();

    public override string ToString() => $"<{string.Join(", ", ToArray())}>";

#if NUMERICS
    public Self(T value) => this = Self.Create(value);

    public Self(T[] values)
        : this(values, 0) { }

    public Self(T[] values, int index)
        : this(values.AsSpan(index)) { }

    public Self(Span<T> values)
        : this((ReadOnlySpan<T>)values) { }

    public Self(ReadOnlySpan<T> values) => this = Self.Create(values);

    public Self(ReadOnlySpan<byte> values) => this = Self.Create(values).As<byte, T>();

    public string ToString(string format, IFormatProvider formatProvider) =>
        $"<{string.Join(", ", Array.ConvertAll(ToArray(), lane => Scratch.Format(lane, format, formatProvider)))}>";

    public void CopyTo(T[] destination) => CopyTo(destination, 0);

    public void CopyTo(T[] destination, int startIndex) => CopyTo(destination.AsSpan(startIndex));

    public void CopyTo(Span<T> destination) => ToArray().CopyTo(destination);

    public void CopyTo(Span<byte> destination) => this.As<T, byte>().ToArray().CopyTo(destination);
#endif
}
