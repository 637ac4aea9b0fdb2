using System.Threading;

namespace System;

/// <summary>JavaScript frees the garbage, whenever it likes. Only a collection that is asked for can be observed.</summary>
public static class GC
{
    private static readonly Queue<object> Unfinalized = Engine.Uncounted<Queue<object>>();
    private static int s_collections,
        s_middleCollections,
        s_fullCollections;

    /// <summary>Clears weak references, and gives the objects to finalise. Null if the program has no use for that.</summary>
    [MethodImpl(InternalCall)]
    private static extern object[] FindDead(int generation);

    [MethodImpl(InternalCall)]
    private static extern object DoubtfulFinalizable();

    [MethodImpl(InternalCall)]
    private static extern int GenerationOf(object obj);

    [MethodImpl(InternalCall)]
    private static extern void SetFinalizable(object obj, bool isFinalizable);

    [MethodImpl(InternalCall)]
    private static extern void RunFinalizer(object obj);

    [MethodImpl(InternalCall)]
    internal static extern bool IsCalledByFramework();

    internal static Exception LacksCertainty(object obj) =>
        Engine.Lacks(
            $"a way to tell whether GC.Collect freed a {obj.GetType()}, which only a temporary of a running method holds. "
                + "Make and drop it in a method of its own"
        );

    [MethodImpl(InternalCall)]
    public static extern long GetAllocatedBytesForCurrentThread();

    public static long GetTotalAllocatedBytes(bool precise = false) => GetAllocatedBytesForCurrentThread();

    /// <summary>The program never sees anything collected.</summary>
    public static long GetTotalMemory(bool forceFullCollection) => GetAllocatedBytesForCurrentThread();

    public static int GetGeneration(object obj)
    {
        Check.NotNull(obj);
        return GenerationOf(obj);
    }

    public static int GetGeneration(WeakReference wo) =>
        GetGeneration(wo.Target ?? throw new ArgumentNullException(nameof(wo)));

    public static int MaxGeneration => 2;

    public static void Collect() => Collect(MaxGeneration);

    public static void Collect(int generation)
    {
        Check.NotBelowZero(generation);
        s_collections++;
        s_middleCollections += generation >= 1 ? 1 : 0;
        s_fullCollections += generation >= 2 ? 1 : 0;
        if (FindDead(generation) is not { Length: > 0 } dead)
            return;
        // .NET promises no order. This is the one that it mostly takes.
        Unfinalized.Enqueue(dead[0]);
        for (int i = dead.Length - 1; i > 0; i--)
            Unfinalized.Enqueue(dead[i]);
        Scheduler.Post(RunFinalizers);
    }

    private static void RunFinalizers()
    {
        while (Unfinalized.TryDequeue(out object obj))
            RunFinalizer(obj);
    }

    public static void Collect(int generation, GCCollectionMode mode) => Collect(generation);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect(generation);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting) =>
        Collect(generation);

    public static void WaitForPendingFinalizers()
    {
        if (DoubtfulFinalizable() is { } obj)
            throw LacksCertainty(obj);
        if (Unfinalized.Count > 0)
            Scheduler.RunApart(RunFinalizers);
    }

    public static void KeepAlive(object obj) { }

    public static void SuppressFinalize(object obj)
    {
        Check.NotNull(obj);
        SetFinalizable(obj, false);
    }

    public static void ReRegisterForFinalize(object obj)
    {
        Check.NotNull(obj);
        SetFinalizable(obj, true);
    }

    public static void AddMemoryPressure(long bytesAllocated) =>
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);

    public static void RemoveMemoryPressure(long bytesAllocated) =>
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);

    public static T[] AllocateArray<T>(int length, bool pinned = false) => new T[length];

    public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => new T[length];

    public static int CollectionCount(int generation)
    {
        Check.NotBelowZero(generation);
        return generation switch
        {
            0 => s_collections,
            1 => s_middleCollections,
            2 => s_fullCollections,
            _ => 0,
        };
    }
}

public enum GCCollectionMode
{
    Default,
    Forced,
    Optimized,
    Aggressive,
}
