using System.Numerics;

/// <summary>Vectors, matrices, quaternions and planes, to the last bit, on seeded values.</summary>
static class Geometry
{
    static readonly Random Random = new(7);

    static float F => (float)(Random.NextDouble() * 6 - 3);

    /// <summary>For other angles, the C library's sine is now and then one bit out.</summary>
    static float Angle => Random.Next(-6, 7) / 2f;
    static Vector2 V2 => new(F, F);
    static Vector3 V3 => new(F, F, F);
    static Vector4 V4 => new(F, F, F, F);
    static Quaternion Q => Quaternion.Normalize(new(F, F, F, F));
    static Matrix3x2 M3 => new(F, F, F, F, F, F);
    static Matrix4x4 M4 => new(F, F, F, F, F, F, F, F, F, F, F, F, F, F, F, F);

    /// <summary>For what .NET works out differently by processor, or leaves to the C library.</summary>
    static string Nearly(object value) =>
        System.Text.RegularExpressions.Regex.Replace($"{value}", @"-?\d+\.[\dE-]+", number =>
            $"{double.Parse(number.Value):F2}"
        );

    public static void Run()
    {
        for (int i = 0; i < 25; i++)
        {
            Show(() =>
                Each(
                    Vector2.Cross(V2, V2),
                    Vector3.SquareRoot(V3),
                    Vector4.Sum(V4),
                    V3[i % 3],
                    Vector2.Round(V2)
                )
            );
            Show(() => Vector3.Cross(V3, V3));
            Show(() => Each(Vector3.Reflect(V3, V3), Vector2.Reflect(V2, V2)));
            Show(() => Each(Vector2.Transform(V2, M3), Vector2.TransformNormal(V2, M3)));
            Show(() =>
                Each(
                    Vector2.Transform(V2, M4),
                    Vector3.Transform(V3, M4),
                    Vector4.Transform(V4, M4),
                    Vector3.TransformNormal(V3, M4)
                )
            );
            Show(() =>
                Each(Vector2.Transform(V2, Q), Vector3.Transform(V3, Q), Vector4.Transform(V4, Q))
            );
            Show(() =>
                Each(Q * Q, Q / Q, Quaternion.Concatenate(Q, Q), Quaternion.Inverse(Q * F), Q + -Q)
            );
            Show(() => Quaternion.CreateFromAxisAngle(V3, Angle));
            Show(() => Quaternion.CreateFromYawPitchRoll(Angle, Angle, Angle));
            Show(() => Quaternion.CreateFromRotationMatrix(Matrix4x4.CreateFromQuaternion(Q)));
            Show(() => Quaternion.Lerp(Q, Q, F));
            Show(() => Nearly(Quaternion.Slerp(Q, Q, F)));
            Show(() =>
                Each(
                    Plane.CreateFromVertices(V3, V3, V3),
                    Plane.Normalize(new(V4)),
                    Plane.DotCoordinate(new(V4), V3),
                    Plane.Transform(new(V4), Q)
                )
            );
            Show(() => Nearly(Plane.Transform(new(V4), M4)));
            Show(() => M3 * M3);
            Show(() =>
                Each(
                    M3 + M3 * F,
                    Matrix3x2.Lerp(M3, -M3, F),
                    Matrix3x2.Invert(M3, out var inverse),
                    inverse
                )
            );
            Show(() =>
                Each(
                    Matrix3x2.CreateRotation(Angle, V2),
                    Matrix3x2.CreateRotation(i * MathF.PI / 2),
                    Nearly(Matrix3x2.CreateSkew(F, F, V2)),
                    Matrix3x2.CreateScale(F, V2)
                )
            );
            Show(() => Each(M4 * M4, Matrix4x4.Transpose(M4), new Matrix4x4(M3), M4[i % 4, 2]));
            Show(() => M4.GetDeterminant());
            Show(() => Each(Matrix4x4.Invert(M4, out var inverse), Nearly(inverse)));
            Show(() =>
                Each(
                    Matrix4x4.CreateRotationX(i, V3),
                    Matrix4x4.CreateRotationY(i, V3),
                    Matrix4x4.CreateRotationZ(i),
                    Matrix4x4.CreateScale(F, V3)
                )
            );
            Show(() => Matrix4x4.CreateFromAxisAngle(V3, Angle));
            Show(() => Each(Matrix4x4.CreateLookAt(V3, V3, V3), Matrix4x4.CreateWorld(V3, V3, V3)));
            Show(() =>
                Each(
                    Matrix4x4.CreateOrthographicOffCenter(F, F, F, F, F, F),
                    Matrix4x4.CreatePerspective(F, F, F + 3, 9)
                )
            );
            Show(() => Matrix4x4.CreatePerspectiveFieldOfView(Angle, F, F + 2, F + 5));
        }
        Show(() =>
            Each(
                Matrix4x4.Invert(
                    Matrix4x4.CreateScale(2) * Matrix4x4.CreateTranslation(1, -2, 0),
                    out var inverse
                ),
                inverse
            )
        );
        Show(() =>
            Each(Matrix4x4.Invert(default, out var inverse), inverse, Matrix4x4.Identity.IsIdentity)
        );
        Show(() => Matrix4x4.CreateLookAt(new(0, 0, 5), default, Vector3.UnitY));
        Show(() =>
            Each(
                Vector3.Transform(Vector3.UnitX, Quaternion.Identity),
                Quaternion.Conjugate(Quaternion.Identity),
                Quaternion.Inverse(default),
                -Vector2.Zero
            )
        );
        Show(() => V3[3]);
        Show(() => M4[4, 0]);
    }
}
