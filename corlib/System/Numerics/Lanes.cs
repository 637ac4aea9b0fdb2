namespace System.Numerics;

/// <summary>The arithmetic of a vector's elements, whose type has no constraint that would give it.</summary>
internal abstract class Lanes<T>
{
    public static readonly Lanes<T> Of =
        (Lanes<T>)Engine.Uncounted(Engine.Instantiate(typeof(NumberLanes<>), typeof(T)));

    public abstract T One { get; }

    public abstract T Add(T left, T right);
    public abstract T Subtract(T left, T right);
    public abstract T Multiply(T left, T right);
    public abstract T Divide(T left, T right);
    public abstract T Min(T left, T right);
    public abstract T Max(T left, T right);
    public abstract T Negate(T value);
    public abstract T Abs(T value);
    public abstract T Sqrt(T value);
    public abstract T FromIndex(int index);
    public abstract bool AreEqual(T left, T right);
    public abstract bool IsLess(T left, T right);
}

internal sealed class NumberLanes<T> : Lanes<T>
    where T : INumber<T>
{
    public override T One => T.One;

    public override T Add(T left, T right) => left + right;

    public override T Subtract(T left, T right) => left - right;

    public override T Multiply(T left, T right) => left * right;

    public override T Divide(T left, T right) => left / right;

    public override T Min(T left, T right) => T.Min(left, right);

    public override T Max(T left, T right) => T.Max(left, right);

    public override T Negate(T value) => -value;

    /// <summary>The least integer stays as it is.</summary>
    public override T Abs(T value) => T.IsNegative(value) ? -value : value;

    public override T Sqrt(T value) => T.CreateTruncating(Math.Sqrt(double.CreateTruncating(value)));

    public override T FromIndex(int index) => T.CreateTruncating(index);

    public override bool AreEqual(T left, T right) => left == right;

    public override bool IsLess(T left, T right) => left < right;
}
