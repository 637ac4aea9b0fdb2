// expand: Self=Matrix3x2 Row=Vector2 Rows=3 Columns=2
// expand: Self=Matrix4x4 Row=Vector4 Rows=4 Columns=4
namespace System.Numerics;

/// <summary>What works row by row.</summary>
public partial struct Self : IEquatable<Self>
{
    public readonly bool IsIdentity => this == Identity;

    public readonly Row GetRow(int index) => RowOf(ref Unsafe.AsRef(in this), index);

    private void SetRow(int index, Row row) => RowOf(ref this, index) = row;

    private static ref Row RowOf(ref Self matrix, int row) =>
        ref Unsafe.Add(
            ref Unsafe.As<Self, Row>(ref matrix),
            (uint)row < Rows ? row : throw new ArgumentOutOfRangeException()
        );

    public Row this[int row]
    {
        readonly get => GetRow(row);
        set => SetRow(row, value);
    }

    public float this[int row, int column]
    {
        readonly get => GetRow(row)[column];
        set
        {
            Row changed = GetRow(row);
            changed[column] = value;
            SetRow(row, changed);
        }
    }

    private static Self NotANumber => default(Self) * float.NaN;

    private readonly Self With(Self other, Func<Row, Row, Row> combine)
    {
        Self result = default;
        for (int i = 0; i < Rows; i++)
            result.SetRow(i, combine(GetRow(i), other.GetRow(i)));
        return result;
    }

    private readonly bool All(Self other, Func<Row, Row, bool> test)
    {
        for (int i = 0; i < Rows; i++)
            if (!test(GetRow(i), other.GetRow(i)))
                return false;
        return true;
    }

    public static Self operator +(Self a, Self b) => a.With(b, Row.Add);

    public static Self operator -(Self a, Self b) => a.With(b, Row.Subtract);

    public static Self operator -(Self a) => a.With(a, (row, _) => -row);

    public static Self operator *(Self a, float b) => a.With(a, (row, _) => row * b);

    public static bool operator ==(Self a, Self b) => a.All(b, (x, y) => x == y);

    public static bool operator !=(Self a, Self b) => !(a == b);

    public static Self Add(Self a, Self b) => a + b;

    public static Self Subtract(Self a, Self b) => a - b;

    public static Self Negate(Self a) => -a;

    public static Self Multiply(Self a, Self b) => a * b;

    public static Self Multiply(Self a, float b) => a * b;

    public static Self Lerp(Self a, Self b, float amount) => a.With(b, (x, y) => Row.Lerp(x, y, amount));

    public readonly bool Equals(Self other) => All(other, (x, y) => x.Equals(y));

    public override readonly bool Equals(object obj) => obj is Self other && Equals(other);

    public override readonly int GetHashCode() => HashCode.Combine(GetRow(0), GetRow(1), GetRow(2), GetRow(Rows - 1));

    public override readonly string ToString()
    {
        var text = new StringBuilder("{");
        for (int row = 0; row < Rows; row++)
        for (int column = 0; column < Columns; column++)
            text.Append(
                $" {(column == 0 ? "{" : "")}M{row + 1}{column + 1}:{this[row, column]}{(column == Columns - 1 ? "}" : "")}"
            );
        return text.Append(" }").ToString();
    }
}
