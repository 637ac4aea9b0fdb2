namespace System;

/// <summary>What the class library asks of the engine as a whole.</summary>
internal static class Engine
{
    /// <summary>Stops the run by name. It never returns: `throw` it for the compiler's sake.</summary>
    [MethodImpl(InternalCall)]
    public static extern Exception Lacks(string what);

    /// <summary>Milliseconds since 1970.</summary>
    [MethodImpl(InternalCall)]
    public static extern double Now();

    [MethodImpl(InternalCall)]
    public static extern int RandomSeed();

    [MethodImpl(InternalCall)]
    public static extern void Write(bool toError, string text);

    /// <summary>The next piece of standard input as scratch text, or null at its end.</summary>
    [MethodImpl(InternalCall)]
    public static extern string Read();

    /// <summary>Counts an object that .NET allocates at this point and we do not.</summary>
    [MethodImpl(InternalCall)]
    public static extern void Count<T>(int bytes);

    /// <summary>A generic class over a type argument whose constraint C# cannot prove.</summary>
    [MethodImpl(InternalCall)]
    public static extern Type Instantiate(Type definition, Type argument);

    /// <summary>A constructed object that is made once and lasts, so that no program should be charged for it.</summary>
    [MethodImpl(InternalCall)]
    public static extern object Uncounted(Type type);

    public static T Uncounted<T>() => (T)Uncounted(typeof(T));
}
