// expand: Self=Vector2
// expand: Self=Vector3 HAS_Z
// expand: Self=Vector4 HAS_Z HAS_W
namespace System.Numerics;

/// <summary>`Make` takes all four coordinates, and drops those that the type lacks.</summary>
public partial struct Self : IEquatable<Self>, IFormattable
{
    public float X,
        Y;
#if HAS_W
    public float Z,
        W;

    public Self(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

    public Self(Vector3 value, float w)
        : this(value.X, value.Y, value.Z, w) { }

    public Self(Vector2 value, float z, float w)
        : this(value.X, value.Y, z, w) { }

    public static Self Create(float x, float y, float z, float w) => new(x, y, z, w);

    public static Self UnitW => Make(0, 0, 0, 1);

    private static Self Make(float x, float y, float z, float w) => new(x, y, z, w);

    private readonly float[] Parts => [X, Y, Z, W];
#elif HAS_Z
    public float Z;

    public Self(float x, float y, float z) => (X, Y, Z) = (x, y, z);

    public Self(Vector2 value, float z)
        : this(value.X, value.Y, z) { }

    private readonly float W => 0;
    private readonly float[] Parts => [X, Y, Z];

    private static Self Make(float x, float y, float z, float _) => new(x, y, z);

    public static Self Create(float x, float y, float z) => new(x, y, z);

    public static Self Cross(Self a, Self b) =>
        new(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);
#else

    public Self(float x, float y) => (X, Y) = (x, y);

    public static Self Create(float x, float y) => new(x, y);

    public static float Cross(Self a, Self b) => a.X * b.Y - a.Y * b.X;

    private readonly float Z => 0;
    private readonly float W => 0;
    private readonly float[] Parts => [X, Y];

    private static Self Make(float x, float y, float z, float w) => new(x, y);
#endif

    public Self(float value) => this = Make(value, value, value, value);

    public Self(ReadOnlySpan<float> values) =>
        this =
            values.Length >= Count
                ? MemoryMarshal.Cast<float, Self>(values)[0]
                : throw new ArgumentOutOfRangeException(nameof(values));

    public static Self Create(float value) => new(value);

    private static int Count => Unsafe.SizeOf<Self>() / sizeof(float);

    public float this[int index]
    {
        readonly get => Unsafe.Add(ref Unsafe.AsRef(in X), Checked(index));
        set => Unsafe.Add(ref X, Checked(index)) = value;
    }

    private static int Checked(int index) =>
        (uint)index < Count ? index : throw new ArgumentOutOfRangeException(nameof(index));

    public readonly void CopyTo(float[] array) => CopyTo(array, 0);

    public readonly void CopyTo(float[] array, int index) => CopyTo(array.AsSpan(index));

    public readonly void CopyTo(Span<float> destination) => Parts.CopyTo(destination);

    public static Self Zero => default;
    public static Self One => new(1);
    public static Self UnitX => Make(1, 0, 0, 0);
    public static Self UnitY => Make(0, 1, 0, 0);
#if HAS_Z
    public static Self UnitZ => Make(0, 0, 1, 0);
#endif

    public static Self operator +(Self a, Self b) => Make(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W);

    public static Self operator -(Self a, Self b) => Make(a.X - b.X, a.Y - b.Y, a.Z - b.Z, a.W - b.W);

    public static Self operator *(Self a, Self b) => Make(a.X * b.X, a.Y * b.Y, a.Z * b.Z, a.W * b.W);

    public static Self operator /(Self a, Self b) => Make(a.X / b.X, a.Y / b.Y, a.Z / b.Z, a.W / b.W);

    public static Self operator *(Self a, float b) => a * new Self(b);

    public static Self operator *(float a, Self b) => b * a;

    public static Self operator /(Self a, float b) => a / new Self(b);

    public static Self operator -(Self a) => Make(-a.X, -a.Y, -a.Z, -a.W);

    public static bool operator ==(Self a, Self b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z && a.W == b.W;

    public static bool operator !=(Self a, Self b) => !(a == b);

    public static Self Add(Self a, Self b) => a + b;

    public static Self Subtract(Self a, Self b) => a - b;

    public static Self Multiply(Self a, Self b) => a * b;

    public static Self Multiply(Self a, float b) => a * b;

    public static Self Divide(Self a, float b) => a / b;

    public static Self Multiply(float a, Self b) => a * b;

    public static Self Divide(Self a, Self b) => a / b;

    private Self Each(Func<float, float> map) => Make(map(X), map(Y), map(Z), map(W));

    public static Self SquareRoot(Self value) => value.Each(MathF.Sqrt);

    public static Self Round(Self vector) => vector.Each(MathF.Round);

    public static Self Truncate(Self vector) => vector.Each(MathF.Truncate);

    public static float Sum(Self value) => Dot(value, One);

    public static Self FusedMultiplyAdd(Self a, Self b, Self c) =>
        Make(
            MathF.FusedMultiplyAdd(a.X, b.X, c.X),
            MathF.FusedMultiplyAdd(a.Y, b.Y, c.Y),
            MathF.FusedMultiplyAdd(a.Z, b.Z, c.Z),
            MathF.FusedMultiplyAdd(a.W, b.W, c.W)
        );

    public static Self MultiplyAddEstimate(Self a, Self b, Self c) => FusedMultiplyAdd(a, b, c);

    /// <summary>This plus a multiple of another, rounded once, as on hardware that fuses the two.</summary>
    internal readonly Self Plus(Self other, float times) => FusedMultiplyAdd(other, new(times), this);

    public static Self Negate(Self a) => -a;

    public static Self Abs(Self a) => Make(Math.Abs(a.X), Math.Abs(a.Y), Math.Abs(a.Z), Math.Abs(a.W));

    public static Self Min(Self a, Self b) =>
        Make(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Min(a.Z, b.Z), Math.Min(a.W, b.W));

    public static Self Max(Self a, Self b) => -Min(-a, -b);

    public static Self Clamp(Self value, Self min, Self max) => Min(Max(value, min), max);

    public static Self Lerp(Self a, Self b, float amount) =>
        Make(
            float.Lerp(a.X, b.X, amount),
            float.Lerp(a.Y, b.Y, amount),
            float.Lerp(a.Z, b.Z, amount),
            float.Lerp(a.W, b.W, amount)
        );

    public static float Dot(Self a, Self b) => a.X * b.X + a.Y * b.Y + (a.Z * b.Z + a.W * b.W);

    public static float Distance(Self a, Self b) => (a - b).Length();

    public static float DistanceSquared(Self a, Self b) => (a - b).LengthSquared();

    public static Self Normalize(Self value) => value / value.Length();

#if !HAS_W
    public static Self Reflect(Self vector, Self normal) => vector.Plus(normal, -2 * Dot(vector, normal));
#endif

    public readonly float Length() => MathF.Sqrt(LengthSquared());

    public readonly float LengthSquared() => Dot(this, this);

    public readonly bool Equals(Self other) =>
        X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z) && W.Equals(other.W);

    public override readonly bool Equals(object obj) => obj is Self other && Equals(other);

    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z, W);

    public override readonly string ToString() => ToString(null, null);

    public readonly string ToString(string format) => ToString(format, null);

    public readonly string ToString(string format, IFormatProvider formatProvider) =>
        $"<{string.Join(NumberFormatInfo.GetInstance(formatProvider).NumberGroupSeparator + " ", Array.ConvertAll(Parts, part => part.ToString(format, formatProvider)))}>";
}
