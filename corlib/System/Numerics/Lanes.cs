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
}
