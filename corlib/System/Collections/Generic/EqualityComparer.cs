namespace System.Collections.Generic;

public abstract class EqualityComparer<T> : IEqualityComparer, IEqualityComparer<T>
{
    public static EqualityComparer<T> Default { get; } = (EqualityComparer<T>)Engine.Uncounted(Choose());

    private static Type Choose() =>
        typeof(T) == typeof(string) ? typeof(StringEqualityComparer)
        : typeof(IEquatable<T>).IsAssignableFrom(typeof(T))
            ? Engine.Instantiate(typeof(GenericEqualityComparer<>), typeof(T))
        : Nullable.GetUnderlyingType(typeof(T)) is { } value
            ? Engine.Instantiate(typeof(NullableEqualityComparer<>), value)
        : typeof(T).IsEnum ? typeof(EnumEqualityComparer<T>)
        : typeof(ObjectEqualityComparer<T>);

    public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null)
    {
        Check.NotNull(equals);
        return new DelegateEqualityComparer<T>(equals, getHashCode);
    }

    public abstract bool Equals(T x, T y);
    public abstract int GetHashCode(T obj);

    bool IEqualityComparer.Equals(object x, object y) =>
        x == y || (x is not null && y is not null && Equals(Equality.Cast<T>(x), Equality.Cast<T>(y)));

    int IEqualityComparer.GetHashCode(object obj) => obj is null ? 0 : GetHashCode(Equality.Cast<T>(obj));
}

/// <summary>The default equality, with no call for the commonest keys.</summary>
internal static class Equality
{
    public static bool Equal<T>(T x, T y) =>
        typeof(T) == typeof(int) ? (int)(object)x == (int)(object)y
        : typeof(T) == typeof(long) ? (long)(object)x == (long)(object)y
        : typeof(T) == typeof(char) ? (char)(object)x == (char)(object)y
        : typeof(T) == typeof(byte) ? (byte)(object)x == (byte)(object)y
        : typeof(T) == typeof(string) ? (string)(object)x == (string)(object)y
        : EqualityComparer<T>.Default.Equals(x, y);

    public static T Cast<T>(object value) =>
        value is T typed
            ? typed
            : throw new ArgumentException("Type of argument is not compatible with the generic comparer.");
}

internal sealed class GenericEqualityComparer<T> : EqualityComparer<T>
    where T : IEquatable<T>
{
    public override bool Equals(T x, T y) => x is null ? y is null : y is not null && x.Equals(y);

    public override int GetHashCode(T obj) => obj?.GetHashCode() ?? 0;
}

internal sealed class StringEqualityComparer : EqualityComparer<string>, ISpanComparer
{
    public override bool Equals(string x, string y) => x == y;

    public override int GetHashCode(string obj) => obj?.GetHashCode() ?? 0;
}

/// <summary>Lets a comparer of strings take spans as well.</summary>
internal interface ISpanComparer : IEqualityComparer<string>, IAlternateEqualityComparer<ReadOnlySpan<char>, string>
{
    private IEqualityComparer<string> OfStrings => this;

    bool IAlternateEqualityComparer<ReadOnlySpan<char>, string>.Equals(ReadOnlySpan<char> alternate, string other) =>
        OfStrings.Equals(Scratch.Of(alternate), other);

    int IAlternateEqualityComparer<ReadOnlySpan<char>, string>.GetHashCode(ReadOnlySpan<char> alternate) =>
        OfStrings.GetHashCode(Scratch.Of(alternate));

    string IAlternateEqualityComparer<ReadOnlySpan<char>, string>.Create(ReadOnlySpan<char> alternate) =>
        alternate.ToString();
}

internal sealed class NullableEqualityComparer<T> : EqualityComparer<T?>
    where T : struct
{
    public override bool Equals(T? x, T? y) => Nullable.Equals(x, y);

    public override int GetHashCode(T? obj) => obj.GetHashCode();
}

internal sealed class EnumEqualityComparer<T> : EqualityComparer<T>
{
    public override bool Equals(T x, T y) => Enum.BitsAt(ref x) == Enum.BitsAt(ref y);

    public override int GetHashCode(T obj) => obj.GetHashCode();
}

internal sealed class ObjectEqualityComparer<T> : EqualityComparer<T>
{
    public override bool Equals(T x, T y) => x is null ? y is null : y is not null && x.Equals(y);

    public override int GetHashCode(T obj) => obj?.GetHashCode() ?? 0;
}

internal sealed class DelegateEqualityComparer<T>(Func<T, T, bool> equals, Func<T, int> getHashCode)
    : EqualityComparer<T>
{
    public override bool Equals(T x, T y) => equals(x, y);

    public override int GetHashCode(T obj) =>
        getHashCode is null ? throw new NotSupportedException() : getHashCode(obj);
}

public sealed class ReferenceEqualityComparer : IEqualityComparer<object>, IEqualityComparer
{
    private ReferenceEqualityComparer() { }

    public static ReferenceEqualityComparer Instance { get; } = new();

    public new bool Equals(object x, object y) => x == y;

    public int GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
}
