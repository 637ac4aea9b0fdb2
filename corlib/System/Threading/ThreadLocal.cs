namespace System.Threading;

public class ThreadLocal<T>(Func<T> valueFactory, bool trackAllValues) : IDisposable
{
    private readonly Dictionary<Thread, T> _values = [];

    public ThreadLocal()
        : this(null, false) { }

    public ThreadLocal(bool trackAllValues)
        : this(null, trackAllValues) { }

    public ThreadLocal(Func<T> valueFactory)
        : this(valueFactory, false) { }

    public bool IsValueCreated => _values.ContainsKey(Thread.CurrentThread);

    public T Value
    {
        get =>
            _values.TryGetValue(Thread.CurrentThread, out T value)
                ? value
                : Value = valueFactory is null ? default : valueFactory();
        set => _values[Thread.CurrentThread] = value;
    }

    public IList<T> Values =>
        trackAllValues
            ? new List<T>(_values.Values)
            : throw new InvalidOperationException(
                "The ThreadLocal object is not tracking values. To use the Values property, use a ThreadLocal constructor that accepts the trackAllValues parameter and set the parameter to true."
            );

    public void Dispose() => _values.Clear();

    public override string ToString() => Value.ToString();
}
