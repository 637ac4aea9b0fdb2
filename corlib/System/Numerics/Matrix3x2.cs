namespace System.Numerics;

public partial struct Matrix3x2(float m11, float m12, float m21, float m22, float m31, float m32)
{
    /// <summary>A rotation within this many radians of a right angle is exactly that.</summary>
    private const float Snap = 0.001f * MathF.PI / 180;

    public float M11 = m11,
        M12 = m12,
        M21 = m21,
        M22 = m22,
        M31 = m31,
        M32 = m32;

    private Matrix3x2(Vector2 x, Vector2 y, Vector2 z)
        : this(x.X, x.Y, y.X, y.Y, z.X, z.Y) { }

    public static Matrix3x2 Identity => CreateScale(1);

    public Vector2 Translation
    {
        readonly get => new(M31, M32);
        set => (M31, M32) = (value.X, value.Y);
    }

    public static Matrix3x2 CreateTranslation(float xPosition, float yPosition) =>
        new(1, 0, 0, 1, xPosition, yPosition);

    public static Matrix3x2 CreateTranslation(Vector2 position) => CreateTranslation(position.X, position.Y);

    public static Matrix3x2 CreateScale(float xScale, float yScale) => new(xScale, 0, 0, yScale, 0, 0);

    public static Matrix3x2 CreateScale(float scale) => CreateScale(scale, scale);

    public static Matrix3x2 CreateScale(Vector2 scales) => CreateScale(scales.X, scales.Y);

    public static Matrix3x2 CreateScale(Vector2 scales, Vector2 centerPoint) =>
        CreateScale(scales) with
        {
            Translation = centerPoint * (Vector2.One - scales),
        };

    public static Matrix3x2 CreateScale(float scale, Vector2 centerPoint) =>
        CreateScale(new Vector2(scale), centerPoint);

    public static Matrix3x2 CreateScale(float xScale, float yScale, Vector2 centerPoint) =>
        CreateScale(new Vector2(xScale, yScale), centerPoint);

    public static Matrix3x2 CreateSkew(float radiansX, float radiansY) =>
        new(1, MathF.Tan(radiansY), MathF.Tan(radiansX), 1, 0, 0);

    public static Matrix3x2 CreateSkew(float radiansX, float radiansY, Vector2 centerPoint) =>
        CreateSkew(radiansX, radiansY) with
        {
            Translation = new(-centerPoint.Y * MathF.Tan(radiansX), -centerPoint.X * MathF.Tan(radiansY)),
        };

    public static Matrix3x2 CreateRotation(float radians)
    {
        radians = MathF.IEEERemainder(radians, 2 * MathF.PI);
        float quarters = MathF.Round(radians / (MathF.PI / 2));
        var (sin, cos) =
            !(MathF.Abs(radians - quarters * (MathF.PI / 2)) < Snap) ? MathF.SinCos(radians)
            : quarters % 2 == 0 ? (0, 1 - MathF.Abs(quarters))
            : (quarters, 0);
        return new(cos, sin, -sin, cos, 0, 0);
    }

    public static Matrix3x2 CreateRotation(float radians, Vector2 centerPoint)
    {
        Matrix3x2 turn = CreateRotation(radians);
        var (x, y, sin, cos) = (centerPoint.X, centerPoint.Y, turn.M12, turn.M11);
        return turn with { Translation = new(x * (1 - cos) + y * sin, y * (1 - cos) - x * sin) };
    }

    public static Matrix3x2 operator *(Matrix3x2 a, Matrix3x2 b)
    {
        Vector2 Turned(float x, float y) => new(x * b.M11 + y * b.M21, x * b.M12 + y * b.M22);
        return new(Turned(a.M11, a.M12), Turned(a.M21, a.M22), Turned(a.M31, a.M32) + b.Translation);
    }

    public readonly float GetDeterminant() => M11 * M22 - M21 * M12;

    public static bool Invert(Matrix3x2 matrix, out Matrix3x2 result)
    {
        var (m, determinant) = (matrix, matrix.GetDeterminant());
        bool isSingular = MathF.Abs(determinant) < float.Epsilon;
        result = isSingular
            ? NotANumber
            : new Matrix3x2(m.M22, -m.M12, -m.M21, m.M11, m.M21 * m.M32 - m.M31 * m.M22, m.M31 * m.M12 - m.M11 * m.M32)
                * (1 / determinant);
        return !isSingular;
    }
}
