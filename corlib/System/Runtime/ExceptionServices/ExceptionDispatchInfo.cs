namespace System.Runtime.ExceptionServices;

[Diagnostics.StackTraceHidden]
public sealed class ExceptionDispatchInfo
{
    private ExceptionDispatchInfo(Exception source) => SourceException = source;

    public Exception SourceException { get; }

    [MethodImpl(InternalCall)]
    private static extern void Rethrow(Exception source);

    public static ExceptionDispatchInfo Capture(Exception source)
    {
        Check.NotNull(source);
        return new(source);
    }

    public static void Throw(Exception source)
    {
        Check.NotNull(source);
        Rethrow(source);
    }

    public void Throw() => Rethrow(SourceException);

    /// <summary>The trace begins where the exception is thrown.</summary>
    public static Exception SetCurrentStackTrace(Exception source) =>
        source ?? throw new ArgumentNullException(nameof(source));
}
