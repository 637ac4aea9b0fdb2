namespace System.Numerics;

public struct Plane(Vector3 normal, float d) : IEquatable<Plane>
{
    public Vector3 Normal = normal;
    public float D = d;

    public Plane(float x, float y, float z, float d)
        : this(new Vector3(x, y, z), d) { }

    public Plane(Vector4 value)
        : this(Vector3.Of(value), value.W) { }

    internal readonly Vector4 Parts => new(Normal, D);

    public static Plane CreateFromVertices(Vector3 point1, Vector3 point2, Vector3 point3)
    {
        var normal = Vector3.Normalize(Vector3.Cross(point2 - point1, point3 - point1));
        return new(normal, -Vector3.Dot(normal, point1));
    }

    public static float Dot(Plane plane, Vector4 value) => Vector4.Dot(plane.Parts, value);

    public static float DotCoordinate(Plane plane, Vector3 value) => Dot(plane, new(value, 1));

    public static float DotNormal(Plane plane, Vector3 value) => Vector3.Dot(plane.Normal, value);

    public static Plane Normalize(Plane value) => new(value.Parts / value.Normal.Length());

    public static Plane Transform(Plane plane, Matrix4x4 matrix)
    {
        Matrix4x4.Invert(matrix, out Matrix4x4 inverse);
        return new(Vector4.Transform(plane.Parts, Matrix4x4.Transpose(inverse)));
    }

    public static Plane Transform(Plane plane, Quaternion rotation) => new(Vector4.Transform(plane.Parts, rotation));

    public static bool operator ==(Plane a, Plane b) => a.Parts == b.Parts;

    public static bool operator !=(Plane a, Plane b) => !(a == b);

    public readonly bool Equals(Plane other) => Parts.Equals(other.Parts);

    public override readonly bool Equals(object obj) => obj is Plane other && Equals(other);

    public override readonly int GetHashCode() => Parts.GetHashCode();

    public override readonly string ToString() => $"{{Normal:{Normal} D:{D}}}";
}
