namespace System;

/// <summary>JavaScript collects the garbage, whenever it likes, and no finaliser ever runs.</summary>
public static class GC
{
    [MethodImpl(InternalCall)]
    public static extern long GetAllocatedBytesForCurrentThread();

    public static long GetTotalAllocatedBytes(bool precise = false) => GetAllocatedBytesForCurrentThread();

    /// <summary>The program never sees anything collected.</summary>
    public static long GetTotalMemory(bool forceFullCollection) => GetAllocatedBytesForCurrentThread();

    public static int GetGeneration(object obj)
    {
        Check.NotNull(obj);
        return 0;
    }

    public static int MaxGeneration => 2;

    public static void Collect() { }

    public static void Collect(int generation) => Check.NotBelowZero(generation);

    public static void Collect(int generation, GCCollectionMode mode) => Collect(generation);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect(generation);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting) =>
        Collect(generation);

    public static void WaitForPendingFinalizers() { }

    public static void KeepAlive(object obj) { }

    public static void SuppressFinalize(object obj) => Check.NotNull(obj);

    public static void ReRegisterForFinalize(object obj) => Check.NotNull(obj);

    public static void AddMemoryPressure(long bytesAllocated) =>
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);

    public static void RemoveMemoryPressure(long bytesAllocated) =>
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bytesAllocated);

    public static T[] AllocateArray<T>(int length, bool pinned = false) => new T[length];

    public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => new T[length];

    public static int CollectionCount(int generation) => 0;
}

public enum GCCollectionMode
{
    Default,
    Forced,
    Optimized,
    Aggressive,
}
