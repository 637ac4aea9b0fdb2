namespace System.Numerics;

public partial struct Vector2
{
    public static Vector2 Transform(Vector2 position, Matrix3x2 matrix) =>
        TransformNormal(position, matrix) + matrix.Translation;

    public static Vector2 TransformNormal(Vector2 normal, Matrix3x2 matrix) =>
        (matrix.GetRow(0) * normal.X).Plus(matrix.GetRow(1), normal.Y);

    public static Vector2 Transform(Vector2 position, Matrix4x4 matrix) => Of(Vector4.Transform(position, matrix));

    public static Vector2 TransformNormal(Vector2 normal, Matrix4x4 matrix) => Of(matrix.Mix(new(normal, 0)));

    public static Vector2 Transform(Vector2 value, Quaternion rotation) => Of(Vector4.Transform(value, rotation));

    private static Vector2 Of(Vector4 vector) => new(vector.X, vector.Y);
}

public partial struct Vector3
{
    public static Vector3 Transform(Vector3 position, Matrix4x4 matrix) => Of(Vector4.Transform(position, matrix));

    public static Vector3 TransformNormal(Vector3 normal, Matrix4x4 matrix) => Of(matrix.Mix(normal));

    public static Vector3 Transform(Vector3 value, Quaternion rotation) => Of(Vector4.Transform(value, rotation));

    internal static Vector3 Of(Vector4 vector) => new(vector.X, vector.Y, vector.Z);
}

public partial struct Vector4
{
    public static Vector4 Transform(Vector2 position, Matrix4x4 matrix) => Transform(new Vector3(position, 0), matrix);

    public static Vector4 Transform(Vector3 position, Matrix4x4 matrix) => matrix.Mix(position) + matrix.GetRow(3);

    public static Vector4 Transform(Vector4 vector, Matrix4x4 matrix) =>
        matrix.Mix(Vector3.Of(vector)).Plus(matrix.GetRow(3), vector.W);

    public static Vector4 Transform(Vector2 value, Quaternion rotation) =>
        Transform(new Vector4(value, 0, 1), rotation);

    public static Vector4 Transform(Vector3 value, Quaternion rotation) => Transform(new Vector4(value, 1), rotation);

    public static Vector4 Transform(Vector4 value, Quaternion rotation) =>
        (rotation * (new Quaternion(value) * Quaternion.Conjugate(rotation))).Parts;
}
