// expand: Space=Runtime.Intrinsics Self=Vector64 Words=1 Mask=uint
// expand: Space=Runtime.Intrinsics Self=Vector128 Words=2 Mask=uint
// expand: Space=Runtime.Intrinsics Self=Vector256 Words=4 Mask=uint
// expand: Space=Runtime.Intrinsics Self=Vector512 Words=8 Mask=ulong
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

    public static Self<T> Add<T>(Self<T> left, Self<T> right) => left + right;

    public static Self<T> Subtract<T>(Self<T> left, Self<T> right) => left - right;

    public static Self<T> Multiply<T>(Self<T> left, Self<T> right) => left * right;

    public static Self<T> Divide<T>(Self<T> left, Self<T> right) => left / right;

    public static Self<T> BitwiseAnd<T>(Self<T> left, Self<T> right) => left & right;

    public static Self<T> BitwiseOr<T>(Self<T> left, Self<T> right) => left | right;

    public static Self<T> AndNot<T>(Self<T> left, Self<T> right) => left & ~right;

    public static Self<T> Abs<T>(Self<T> vector) => vector.Each(Lanes<T>.Of.Abs);

    public static Self<T> Equals<T>(Self<T> left, Self<T> right) => left.Where(right, Lanes<T>.Of.AreEqual);

    public static Self<T> LessThan<T>(Self<T> left, Self<T> right) => left.Where(right, Lanes<T>.Of.IsLess);

    public static Self<T> LessThanOrEqual<T>(Self<T> left, Self<T> right) =>
        LessThan(left, right) | Equals(left, right);

    public static Self<T> GreaterThan<T>(Self<T> left, Self<T> right) => LessThan(right, left);

    public static Self<T> GreaterThanOrEqual<T>(Self<T> left, Self<T> right) => LessThanOrEqual(right, left);

    public static bool EqualsAll<T>(Self<T> left, Self<T> right) => left == right;

    public static bool EqualsAny<T>(Self<T> left, Self<T> right) => !Equals(left, right).As<T, ulong>().Equals(default);

    public static Self<T> ConditionalSelect<T>(Self<T> condition, Self<T> left, Self<T> right) =>
        (left & condition) | AndNot(right, condition);

    public static T ToScalar<T>(this Self<T> vector) => vector[0];

    public static Self<T> WithElement<T>(this Self<T> vector, int index, T value) =>
        (uint)index < Self<T>.Count
            ? Self<T>.Of(i => i == index ? value : vector[i])
            : throw new ArgumentOutOfRangeException(nameof(index));

#if NUMERICS
    public static Self<T> SquareRoot<T>(Self<T> value) => value.Each(Lanes<T>.Of.Sqrt);
#else
    public static Self<T> Sqrt<T>(Self<T> vector) => vector.Each(Lanes<T>.Of.Sqrt);

    public static Self<T> Create<T>(T[] values) => Create<T>(values.AsSpan());

    public static Self<T> Create<T>(T[] values, int index) => Create<T>(values.AsSpan(index));

    public static Mask ExtractMostSignificantBits<T>(this Self<T> vector)
    {
        Mask bits = 0;
        byte[] bytes = vector.As<T, byte>().ToArray();
        for (int end = bytes.Length; end > 0; end -= Unsafe.SizeOf<T>())
            bits = (bits << 1) | (uint)(bytes[end - 1] >> 7);
        return bits;
    }

    public static void CopyTo<T>(this Self<T> vector, T[] destination) => vector.CopyTo(destination.AsSpan());

    public static void CopyTo<T>(this Self<T> vector, T[] destination, int startIndex) =>
        vector.CopyTo(destination.AsSpan(startIndex));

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
    public static Self<T> Indices => Of(Lanes<T>.Of.FromIndex);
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

    internal Self<T> Each(Func<T, T> map) => With(this, (lane, _) => map(lane));

    /// <summary>All bits are set in the lanes that pass.</summary>
    internal Self<T> Where(Self<T> other, Func<T, T, bool> test)
    {
        T[] left = ToArray(),
            right = other.ToArray();
        return Self<byte>
            .Of(at => at / Unsafe.SizeOf<T>() is var i && test(left[i], right[i]) ? byte.MaxValue : byte.MinValue)
            .As<byte, T>();
    }

    private Self<T> WithBits(Self<T> other, Func<ulong, ulong, ulong> combine) =>
        this.As<T, ulong>().With(other.As<T, ulong>(), combine).As<ulong, T>();

    public static Self<T> operator +(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Add);

    public static Self<T> operator -(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Subtract);

    public static Self<T> operator *(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Multiply);

    public static Self<T> operator *(Self<T> left, T right) => left * Self.Create(right);

    public static Self<T> operator /(Self<T> left, Self<T> right) => left.With(right, Lanes<T>.Of.Divide);

    public static Self<T> operator *(T left, Self<T> right) => right * left;

    public static Self<T> operator /(Self<T> left, T right) => left / Self.Create(right);

    public static Self<T> operator -(Self<T> vector) => vector.Each(Lanes<T>.Of.Negate);

    public static bool operator ==(Self<T> left, Self<T> right) =>
        (~Self.Equals(left, right)).As<T, ulong>().Equals(default);

    public static bool operator !=(Self<T> left, Self<T> right) => !(left == right);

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
