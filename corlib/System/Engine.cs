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

    /// <summary>A secret one cannot be guessed from others, unless the host has fixed the seed.</summary>
    [MethodImpl(InternalCall)]
    public static extern int RandomWord(bool isSecret);

    [MethodImpl(InternalCall)]
    public static extern void Write(bool toError, string text);

    /// <summary>The next piece of standard input as scratch text, or null at its end.</summary>
    [MethodImpl(InternalCall)]
    public static extern string Read();

    /// <summary>Ends the run past every handler.</summary>
    [MethodImpl(InternalCall)]
    public static extern void Exit(int status);

    /// <summary>What to call when the entry point has returned, with null, or has let an exception out.</summary>
    [MethodImpl(InternalCall)]
    public static extern void AtEnd(Action<Exception> action);

    /// <summary>Puts away the `[ThreadStatic]` fields of one thread, and brings out another's.</summary>
    [MethodImpl(InternalCall)]
    public static extern void SwitchThread(int from, int to);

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

/// <summary>What the method allocates is in no count. It must also be marked `NoInlining`, and must not wait.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class UncountedAttribute : Attribute;
