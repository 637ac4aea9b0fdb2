namespace System.Diagnostics;

public class Stopwatch
{
    public static readonly long Frequency = 1_000_000_000;
    public static readonly bool IsHighResolution = true;
    private long _earlier;
    private long? _startedAt;

    public bool IsRunning => _startedAt.HasValue;
    public long ElapsedTicks => _earlier + (_startedAt is { } start ? GetTimestamp() - start : 0);
    public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);
    public long ElapsedMilliseconds => ElapsedTicks / 1_000_000;

    public static long GetTimestamp() => (long)(Threading.Clock.Milliseconds * 1_000_000);

    public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());

    public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
        new((endingTimestamp - startingTimestamp) / 100);

    public static Stopwatch StartNew()
    {
        var watch = new Stopwatch();
        watch.Start();
        return watch;
    }

    public void Start() => _startedAt ??= GetTimestamp();

    public void Stop() => (_earlier, _startedAt) = (ElapsedTicks, null);

    public void Reset() => (_earlier, _startedAt) = (0, null);

    public void Restart()
    {
        Reset();
        Start();
    }

    public override string ToString() => Elapsed.ToString();
}
