namespace System.Diagnostics.Tracing;

public enum EventLevel
{
    LogAlways,
    Critical,
    Error,
    Warning,
    Informational,
    Verbose,
}

[Flags]
public enum EventKeywords : long
{
    All = -1,
    None = 0,
}

[Flags]
public enum EventSourceSettings
{
    Default = 0,
    ThrowOnEventWriteErrors = 1,
    EtwManifestEventFormat = 4,
    EtwSelfDescribingEventFormat = 8,
}

/// <summary>Nothing ever listens, so no source is enabled and what is written goes nowhere.</summary>
public class EventSource : IDisposable
{
    protected EventSource() { }

    protected EventSource(bool throwOnEventWriteErrors) { }

    protected EventSource(EventSourceSettings settings) { }

    public EventSource(string eventSourceName) { }

    public EventSource(string eventSourceName, EventSourceSettings config) { }

    public bool IsEnabled() => false;

    public bool IsEnabled(EventLevel level, EventKeywords keywords) => false;

    protected void WriteEvent(int eventId) { }

    protected void WriteEvent(int eventId, int arg1) { }

    protected void WriteEvent(int eventId, int arg1, int arg2) { }

    protected void WriteEvent(int eventId, int arg1, string arg2) { }

    protected void WriteEvent(int eventId, long arg1) { }

    protected void WriteEvent(int eventId, long arg1, string arg2) { }

    protected void WriteEvent(int eventId, string arg1) { }

    protected void WriteEvent(int eventId, string arg1, int arg2) { }

    protected void WriteEvent(int eventId, string arg1, string arg2) { }

    protected void WriteEvent(int eventId, string arg1, string arg2, string arg3) { }

    protected void WriteEvent(int eventId, int arg1, int arg2, int arg3) { }

    protected void WriteEvent(int eventId, long arg1, long arg2) { }

    protected void WriteEvent(int eventId, long arg1, long arg2, long arg3) { }

    protected void WriteEvent(int eventId, string arg1, long arg2) { }

    protected void WriteEvent(int eventId, string arg1, int arg2, int arg3) { }

    protected void WriteEvent(int eventId, byte[] arg1) { }

    protected void WriteEvent(int eventId, params object[] args) { }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) { }
}
