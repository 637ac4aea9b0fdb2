namespace System.Numerics;

public partial struct Matrix4x4
{
    public static Matrix4x4 CreateTranslation(Vector3 position) => Identity with { Translation = position };

    public static Matrix4x4 CreateTranslation(float xPosition, float yPosition, float zPosition) =>
        CreateTranslation(new(xPosition, yPosition, zPosition));

    public static Matrix4x4 CreateScale(float xScale, float yScale, float zScale) =>
        new(new Vector3(xScale, 0, 0), new(0, yScale, 0), new(0, 0, zScale));

    public static Matrix4x4 CreateScale(float scale) => CreateScale(scale, scale, scale);

    public static Matrix4x4 CreateScale(Vector3 scales) => CreateScale(scales.X, scales.Y, scales.Z);

    public static Matrix4x4 CreateScale(Vector3 scales, Vector3 centerPoint) =>
        CreateScale(scales) with
        {
            Translation = centerPoint * (Vector3.One - scales),
        };

    public static Matrix4x4 CreateScale(float scale, Vector3 centerPoint) =>
        CreateScale(new Vector3(scale), centerPoint);

    /// <summary>Turns one axis toward another.</summary>
    private static Matrix4x4 Rotation(int from, int to, float radians, Vector3? center = null)
    {
        var (sin, cos) = MathF.SinCos(radians);
        Matrix4x4 m = Identity;
        (m[from, from], m[from, to], m[to, from], m[to, to]) = (cos, sin, -sin, cos);
        if (center is { } point)
        {
            m[3, from] = MathF.FusedMultiplyAdd(point[from], 1 - cos, point[to] * sin);
            m[3, to] = MathF.FusedMultiplyAdd(point[to], 1 - cos, -point[from] * sin);
        }
        return m;
    }

    public static Matrix4x4 CreateRotationX(float radians) => Rotation(1, 2, radians);

    public static Matrix4x4 CreateRotationY(float radians) => Rotation(2, 0, radians);

    public static Matrix4x4 CreateRotationZ(float radians) => Rotation(0, 1, radians);

    public static Matrix4x4 CreateRotationX(float radians, Vector3 centerPoint) => Rotation(1, 2, radians, centerPoint);

    public static Matrix4x4 CreateRotationY(float radians, Vector3 centerPoint) => Rotation(2, 0, radians, centerPoint);

    public static Matrix4x4 CreateRotationZ(float radians, Vector3 centerPoint) => Rotation(0, 1, radians, centerPoint);

    public static Matrix4x4 CreateFromQuaternion(Quaternion quaternion)
    {
        var (x, y, z, w) = (quaternion.X, quaternion.Y, quaternion.Z, quaternion.W);
        return new(
            new Vector3(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (z * x - y * w)),
            new(2 * (x * y - z * w), 1 - 2 * (z * z + x * x), 2 * (y * z + x * w)),
            new(2 * (z * x + y * w), 2 * (y * z - x * w), 1 - 2 * (y * y + x * x))
        );
    }

    public static Matrix4x4 CreateFromAxisAngle(Vector3 axis, float angle) =>
        CreateFromQuaternion(Quaternion.CreateFromAxisAngle(axis, angle));

    public static Matrix4x4 CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromQuaternion(Quaternion.CreateFromYawPitchRoll(yaw, pitch, roll));

    private static Matrix4x4 Axes(Vector3 forward, Vector3 up)
    {
        Vector3 z = Vector3.Normalize(-forward),
            x = Vector3.Normalize(Vector3.Cross(up, z));
        return new(x, Vector3.Cross(z, x), z);
    }

    public static Matrix4x4 CreateWorld(Vector3 position, Vector3 forward, Vector3 up) =>
        Axes(forward, up) with
        {
            Translation = position,
        };

    public static Matrix4x4 CreateLookTo(Vector3 cameraPosition, Vector3 cameraDirection, Vector3 cameraUpVector)
    {
        Matrix4x4 axes = Axes(cameraDirection, cameraUpVector);
        float Along(int row) => Vector3.Dot(Vector3.Of(axes.GetRow(row)), -cameraPosition);
        return Transpose(axes) with { Translation = new(Along(0), Along(1), Along(2)) };
    }

    public static Matrix4x4 CreateLookAt(Vector3 cameraPosition, Vector3 cameraTarget, Vector3 cameraUpVector) =>
        CreateLookTo(cameraPosition, cameraTarget - cameraPosition, cameraUpVector);

    public static Matrix4x4 CreateOrthographic(float width, float height, float zNearPlane, float zFarPlane)
    {
        float range = 1 / (zNearPlane - zFarPlane);
        return CreateScale(2 / width, 2 / height, range) with { M43 = range * zNearPlane };
    }

    public static Matrix4x4 CreateOrthographicOffCenter(
        float left,
        float right,
        float bottom,
        float top,
        float zNearPlane,
        float zFarPlane
    ) =>
        CreateOrthographic(right - left, top - bottom, zNearPlane, zFarPlane) with
        {
            M41 = -(left + right) * (1 / (right - left)),
            M42 = -(top + bottom) * (1 / (top - bottom)),
        };

    private static Matrix4x4 Perspective(float xScale, float yScale, float nearPlaneDistance, float farPlaneDistance)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(nearPlaneDistance, 0);
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(farPlaneDistance, 0);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(nearPlaneDistance, farPlaneDistance);
        float range = float.IsPositiveInfinity(farPlaneDistance)
            ? -1
            : farPlaneDistance / (nearPlaneDistance - farPlaneDistance);
        return CreateScale(xScale, yScale, range) with { M34 = -1, M43 = range * nearPlaneDistance, M44 = 0 };
    }

    public static Matrix4x4 CreatePerspective(
        float width,
        float height,
        float nearPlaneDistance,
        float farPlaneDistance
    ) =>
        Perspective(2 * nearPlaneDistance / width, 2 * nearPlaneDistance / height, nearPlaneDistance, farPlaneDistance);

    public static Matrix4x4 CreatePerspectiveFieldOfView(
        float fieldOfView,
        float aspectRatio,
        float nearPlaneDistance,
        float farPlaneDistance
    )
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(fieldOfView, 0);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(fieldOfView, MathF.PI);
        float height = 1 / MathF.Tan(fieldOfView / 2);
        return Perspective(height / aspectRatio, height, nearPlaneDistance, farPlaneDistance);
    }
}
