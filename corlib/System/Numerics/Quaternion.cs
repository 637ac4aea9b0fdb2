namespace System.Numerics;

public struct Quaternion(float x, float y, float z, float w) : IEquatable<Quaternion>
{
    /// <summary>Closer than this, two rotations are mixed along a straight line.</summary>
    private const float NearlyOne = 1 - 1e-6f;
    private const float LeastInvertible = 1.1920929e-7f;

    public float X = x,
        Y = y,
        Z = z,
        W = w;

    public Quaternion(Vector3 vectorPart, float scalarPart)
        : this(vectorPart.X, vectorPart.Y, vectorPart.Z, scalarPart) { }

    internal Quaternion(Vector4 parts)
        : this(parts.X, parts.Y, parts.Z, parts.W) { }

    internal readonly Vector4 Parts => new(X, Y, Z, W);
    public static Quaternion Zero => default;
    public static Quaternion Identity => new(0, 0, 0, 1);
    public readonly bool IsIdentity => this == Identity;

    public float this[int index]
    {
        readonly get => Parts[index];
        set => Unsafe.As<Quaternion, Vector4>(ref this)[index] = value;
    }

    public static Quaternion CreateFromAxisAngle(Vector3 axis, float angle) =>
        new(axis * MathF.Sin(angle / 2), MathF.Cos(angle / 2));

    public static Quaternion CreateFromYawPitchRoll(float yaw, float pitch, float roll)
    {
        var (sy, cy) = MathF.SinCos(yaw / 2);
        var (sp, cp) = MathF.SinCos(pitch / 2);
        var (sr, cr) = MathF.SinCos(roll / 2);
        return new(
            cy * sp * cr + sy * cp * sr,
            sy * cp * cr - cy * sp * sr,
            cy * cp * sr - sy * sp * cr,
            cy * cp * cr + sy * sp * sr
        );
    }

    /// <summary>The largest part comes from the diagonal, and the others from dividing by it.</summary>
    public static Quaternion CreateFromRotationMatrix(Matrix4x4 matrix)
    {
        Matrix4x4 m = matrix;
        float trace = m.M11 + m.M22 + m.M33;
        var (largest, square, parts) =
            trace > 0 ? (3, trace + 1, new Vector4(m.M23 - m.M32, m.M31 - m.M13, m.M12 - m.M21, 0))
            : m.M11 >= m.M22 && m.M11 >= m.M33
                ? (0, 1 + m.M11 - m.M22 - m.M33, new Vector4(0, m.M12 + m.M21, m.M13 + m.M31, m.M23 - m.M32))
            : m.M22 > m.M33
                ? (1, 1 + m.M22 - m.M11 - m.M33, new Vector4(m.M12 + m.M21, 0, m.M23 + m.M32, m.M31 - m.M13))
            : (2, 1 + m.M33 - m.M11 - m.M22, new Vector4(m.M13 + m.M31, m.M23 + m.M32, 0, m.M12 - m.M21));
        float root = MathF.Sqrt(square);
        parts *= 0.5f / root;
        parts[largest] = root / 2;
        return new(parts);
    }

    public static Quaternion operator +(Quaternion a, Quaternion b) => new(a.Parts + b.Parts);

    public static Quaternion operator -(Quaternion a, Quaternion b) => new(a.Parts - b.Parts);

    public static Quaternion operator -(Quaternion a) => new(-a.Parts);

    public static Quaternion operator *(Quaternion a, float b) => new(a.Parts * b);

    public static Quaternion operator *(Quaternion a, Quaternion b) =>
        new(
            b.Parts * a.W
                + new Vector4(b.W, -b.Z, b.Y, -b.X) * a.X
                + new Vector4(b.Z, b.W, -b.X, -b.Y) * a.Y
                + new Vector4(-b.Y, b.X, b.W, -b.Z) * a.Z
        );

    public static Quaternion operator /(Quaternion a, Quaternion b) => a * Inverse(b);

    public static bool operator ==(Quaternion a, Quaternion b) => a.Parts == b.Parts;

    public static bool operator !=(Quaternion a, Quaternion b) => !(a == b);

    public static Quaternion Add(Quaternion a, Quaternion b) => a + b;

    public static Quaternion Subtract(Quaternion a, Quaternion b) => a - b;

    public static Quaternion Negate(Quaternion a) => -a;

    public static Quaternion Multiply(Quaternion a, Quaternion b) => a * b;

    public static Quaternion Multiply(Quaternion a, float b) => a * b;

    public static Quaternion Divide(Quaternion a, Quaternion b) => a / b;

    public static Quaternion Concatenate(Quaternion first, Quaternion second) => second * first;

    public static Quaternion Conjugate(Quaternion value) => new(-value.X, -value.Y, -value.Z, value.W);

    public static Quaternion Inverse(Quaternion value) =>
        value.LengthSquared() <= LeastInvertible ? Zero : new(Conjugate(value).Parts / value.LengthSquared());

    public static Quaternion Normalize(Quaternion value) => new(Vector4.Normalize(value.Parts));

    public static float Dot(Quaternion a, Quaternion b) => Vector4.Dot(a.Parts, b.Parts);

    public static Quaternion Lerp(Quaternion a, Quaternion b, float amount) =>
        Normalize(new(Vector4.Lerp(a.Parts, Dot(a, b) >= 0 ? b.Parts : -b.Parts, amount)));

    public static Quaternion Slerp(Quaternion a, Quaternion b, float amount)
    {
        float cosine = Dot(a, b),
            angle = MathF.Acos(MathF.Abs(cosine));
        float Weight(float share) =>
            MathF.Abs(cosine) > NearlyOne ? share : MathF.Sin(share * angle) * (1 / MathF.Sin(angle));
        return a * Weight(1 - amount) + b * (cosine < 0 ? -Weight(amount) : Weight(amount));
    }

    public readonly float Length() => Parts.Length();

    public readonly float LengthSquared() => Parts.LengthSquared();

    public readonly bool Equals(Quaternion other) => Parts.Equals(other.Parts);

    public override readonly bool Equals(object obj) => obj is Quaternion other && Equals(other);

    public override readonly int GetHashCode() => Parts.GetHashCode();

    public override readonly string ToString() => $"{{X:{X} Y:{Y} Z:{Z} W:{W}}}";
}
