namespace System;

/// <summary>The two endings of a `Try` method, as expressions.</summary>
internal static class Result
{
    public static bool Some<T>(T value, out T result)
    {
        result = value;
        return true;
    }

    public static bool None<T>(out T result)
    {
        result = default;
        return false;
    }
}
