namespace System.Threading;

/// <summary>Threads that can be set aside while they wait. See src/engine/runtime/fibers.ts.</summary>
internal static class Fibers
{
    /// <summary>Only a program that sleeps or waits for signals has them.</summary>
    public static extern bool AreUsed
    {
        [MethodImpl(InternalCall)]
        get;
    }

    /// <summary>0 if the calling thread cannot be suspended: it is the first, or it is inside plain code.</summary>
    public static extern int Current
    {
        [MethodImpl(InternalCall)]
        get;
    }

    /// <summary>Calls `Scheduler.Serve`, and returns when that has ended or is suspended.</summary>
    [MethodImpl(InternalCall)]
    public static extern void Start(Action work);

    [MethodImpl(InternalCall)]
    public static extern void Suspend();

    [MethodImpl(InternalCall)]
    public static extern void Resume(int fiber);
}
