namespace System.Runtime;

public enum GCLatencyMode
{
    Batch,
    Interactive,
    LowLatency,
    SustainedLowLatency,
    NoGCRegion,
}

public static class GCSettings
{
    public static bool IsServerGC => false;
    public static GCLatencyMode LatencyMode { get; set; } = GCLatencyMode.Interactive;
}
