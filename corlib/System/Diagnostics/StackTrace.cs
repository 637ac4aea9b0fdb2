using System.Reflection;

namespace System.Diagnostics;

/// <summary>A site is an opaque object for one instruction of one method.</summary>
internal static class Sites
{
    /// <summary>Those that an exception passed or, for null, the running ones from the program's innermost on.</summary>
    [MethodImpl(InternalCall)]
    public static extern object[] Of(Exception exception);

    [MethodImpl(InternalCall)]
    public static extern object Method(object site);

    [MethodImpl(InternalCall)]
    public static extern int Offset(object site);

    [MethodImpl(InternalCall)]
    public static extern string File(object site);

    [MethodImpl(InternalCall)]
    public static extern int Line(object site);

    [MethodImpl(InternalCall)]
    public static extern int Column(object site);

    /// <summary>Its line in a trace, or null if it is hidden.</summary>
    [MethodImpl(InternalCall)]
    public static extern string Describe(object site, bool showsSource);
}

public class StackFrame
{
    public const int OFFSET_UNKNOWN = -1;

    /// <summary>Null past the outermost frame.</summary>
    private readonly object _site;
    private readonly bool _hasSource;

    internal StackFrame(object site, bool needFileInfo) =>
        (_site, _hasSource) = (site, needFileInfo && site is not null);

    public StackFrame()
        : this(0, false) { }

    public StackFrame(bool needFileInfo)
        : this(0, needFileInfo) { }

    public StackFrame(int skipFrames)
        : this(skipFrames, false) { }

    public StackFrame(int skipFrames, bool needFileInfo)
        : this(
            Sites.Of(null) is var sites && (uint)skipFrames < (uint)sites.Length ? sites[skipFrames] : null,
            needFileInfo
        ) { }

    internal string Line => _site is null ? null : Sites.Describe(_site, _hasSource);

    public virtual MethodBase GetMethod() => _site is null ? null : MethodBase.Of(Sites.Method(_site));

    public virtual int GetILOffset() => _site is null ? OFFSET_UNKNOWN : Sites.Offset(_site);

    public virtual string GetFileName() => _hasSource ? Sites.File(_site) : null;

    public virtual int GetFileLineNumber() => _hasSource ? Sites.Line(_site) : 0;

    public virtual int GetFileColumnNumber() => _hasSource ? Sites.Column(_site) : 0;

    /// <summary>There is no native code, so the offset is that of the CIL.</summary>
    public override string ToString() =>
        _site is null
            ? "<null>\n"
            : $"{GetMethod().Name} at offset {GetILOffset()} in file:line:column {GetFileName() ?? "<filename unknown>"}:{GetFileLineNumber()}:{GetFileColumnNumber()}\n";
}

public class StackTrace
{
    public const int METHODS_TO_SKIP = 0;

    private readonly StackFrame[] _frames;

    private StackTrace(object[] sites, int skipFrames, bool needFileInfo)
    {
        Check.NotBelowZero(skipFrames);
        _frames = Array.ConvertAll(sites[Math.Min(skipFrames, sites.Length)..], site => new StackFrame(
            site,
            needFileInfo
        ));
    }

    public StackTrace()
        : this(0, false) { }

    public StackTrace(bool fNeedFileInfo)
        : this(0, fNeedFileInfo) { }

    public StackTrace(int skipFrames)
        : this(skipFrames, false) { }

    public StackTrace(int skipFrames, bool fNeedFileInfo)
        : this(Sites.Of(null), skipFrames, fNeedFileInfo) { }

    public StackTrace(Exception e)
        : this(e, 0, false) { }

    public StackTrace(Exception e, bool fNeedFileInfo)
        : this(e, 0, fNeedFileInfo) { }

    public StackTrace(Exception e, int skipFrames)
        : this(e, skipFrames, false) { }

    public StackTrace(Exception e, int skipFrames, bool fNeedFileInfo)
        : this(Sites.Of(e ?? throw new ArgumentNullException(nameof(e))), skipFrames, fNeedFileInfo) { }

    public StackTrace(StackFrame frame) => _frames = [frame];

    public StackTrace(IEnumerable<StackFrame> frames) => _frames = [.. frames];

    public virtual int FrameCount => _frames.Length;

    public virtual StackFrame GetFrame(int index) => (uint)index < (uint)_frames.Length ? _frames[index] : null;

    public virtual StackFrame[] GetFrames() => [.. _frames];

    public override string ToString() =>
        string.Join('\n', Array.FindAll(Array.ConvertAll(_frames, frame => frame?.Line), line => line is not null))
        + "\n";
}

public static class StackFrameExtensions
{
    public static bool HasMethod(this StackFrame stackFrame) => stackFrame.GetMethod() is not null;

    public static bool HasILOffset(this StackFrame stackFrame) => stackFrame.GetILOffset() != StackFrame.OFFSET_UNKNOWN;

    public static bool HasSource(this StackFrame stackFrame) => stackFrame.GetFileName() is not null;
}
