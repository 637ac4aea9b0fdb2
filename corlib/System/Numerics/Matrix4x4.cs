namespace System.Numerics;

public partial struct Matrix4x4(
    float m11,
    float m12,
    float m13,
    float m14,
    float m21,
    float m22,
    float m23,
    float m24,
    float m31,
    float m32,
    float m33,
    float m34,
    float m41,
    float m42,
    float m43,
    float m44
)
{
    public float M11 = m11,
        M12 = m12,
        M13 = m13,
        M14 = m14,
        M21 = m21,
        M22 = m22,
        M23 = m23,
        M24 = m24,
        M31 = m31,
        M32 = m32,
        M33 = m33,
        M34 = m34,
        M41 = m41,
        M42 = m42,
        M43 = m43,
        M44 = m44;

    private Matrix4x4(Vector4 x, Vector4 y, Vector4 z, Vector4 w)
        : this(x.X, x.Y, x.Z, x.W, y.X, y.Y, y.Z, y.W, z.X, z.Y, z.Z, z.W, w.X, w.Y, w.Z, w.W) { }

    private Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 translation = default)
        : this(new Vector4(x, 0), new(y, 0), new(z, 0), new(translation, 1)) { }

    public Matrix4x4(Matrix3x2 value)
        : this(new Vector3(value.GetRow(0), 0), new(value.GetRow(1), 0), Vector3.UnitZ, new(value.Translation, 0)) { }

    public static Matrix4x4 Identity => CreateScale(1);

    public Vector3 Translation
    {
        readonly get => new(M41, M42, M43);
        set => (M41, M42, M43) = (value.X, value.Y, value.Z);
    }

    /// <summary>The first three rows, in these amounts.</summary>
    internal readonly Vector4 Mix(Vector3 amounts) =>
        (GetRow(0) * amounts.X).Plus(GetRow(1), amounts.Y).Plus(GetRow(2), amounts.Z);

    public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) =>
        new(
            Vector4.Transform(a.GetRow(0), b),
            Vector4.Transform(a.GetRow(1), b),
            Vector4.Transform(a.GetRow(2), b),
            Vector4.Transform(a.GetRow(3), b)
        );

    public static Matrix4x4 Transpose(Matrix4x4 matrix)
    {
        Vector4 Column(int i) => new(matrix[0, i], matrix[1, i], matrix[2, i], matrix[3, i]);
        return new(Column(0), Column(1), Column(2), Column(3));
    }

    /// <summary>The determinant of what is left without a row and a column, with its sign.</summary>
    private readonly float Cofactor(int row, int column)
    {
        Vector3 Rest(Vector4 v) => new(column == 0 ? v.Y : v.X, column <= 1 ? v.Z : v.Y, column <= 2 ? v.W : v.Z);
        Vector3 a = Rest(GetRow(row == 0 ? 1 : 0)),
            b = Rest(GetRow(row <= 1 ? 2 : 1)),
            c = Rest(GetRow(row <= 2 ? 3 : 2));
        float minor = a.X * (b.Y * c.Z - b.Z * c.Y) - a.Y * (b.X * c.Z - b.Z * c.X) + a.Z * (b.X * c.Y - b.Y * c.X);
        return (row + column) % 2 == 0 ? minor : -minor;
    }

    public readonly float GetDeterminant() =>
        M11 * Cofactor(0, 0) + M12 * Cofactor(0, 1) + M13 * Cofactor(0, 2) + M14 * Cofactor(0, 3);

    /// <summary>Adding zero takes the sign off a cofactor that is zero.</summary>
    public static bool Invert(Matrix4x4 matrix, out Matrix4x4 result)
    {
        float determinant = matrix.GetDeterminant();
        result = NotANumber;
        if (MathF.Abs(determinant) < float.Epsilon)
            return false;
        for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            result[row, column] = (matrix.Cofactor(column, row) + 0f) * (1 / determinant);
        return true;
    }
}
