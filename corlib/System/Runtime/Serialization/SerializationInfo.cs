namespace System.Runtime.Serialization;

public readonly struct SerializationEntry
{
    public string Name { get; internal init; }
    public object Value { get; internal init; }
    public Type ObjectType { get; internal init; }
}

public sealed class SerializationInfo(Type type, IFormatterConverter converter)
{
    private readonly Dictionary<string, SerializationEntry> _entries = [];

    public Type ObjectType { get; private set; } = type;
    public int MemberCount => _entries.Count;

    public void SetType(Type type) => ObjectType = type;

    public void AddValue(string name, bool value) => AddValue(name, (object)value);

    public void AddValue(string name, int value) => AddValue(name, (object)value);

    public void AddValue(string name, long value) => AddValue(name, (object)value);

    public void AddValue(string name, double value) => AddValue(name, (object)value);

    public void AddValue(string name, object value) => AddValue(name, value, value?.GetType() ?? typeof(object));

    public void AddValue(string name, object value, Type type)
    {
        if (
            !_entries.TryAdd(
                name,
                new()
                {
                    Name = name,
                    Value = value,
                    ObjectType = type,
                }
            )
        )
            throw new SerializationException("Cannot add the same member twice to a SerializationInfo object.");
    }

    public object GetValue(string name, Type type) =>
        !_entries.TryGetValue(name, out SerializationEntry entry)
            ? throw new SerializationException($"Member '{name}' was not found.")
        : entry.Value is null || type.IsAssignableFrom(entry.ObjectType) ? entry.Value
        : converter.Convert(entry.Value, type);

    public bool GetBoolean(string name) => (bool)GetValue(name, typeof(bool));

    public int GetInt32(string name) => (int)GetValue(name, typeof(int));

    public long GetInt64(string name) => (long)GetValue(name, typeof(long));

    public double GetDouble(string name) => (double)GetValue(name, typeof(double));

    public string GetString(string name) => (string)GetValue(name, typeof(string));

    public SerializationInfoEnumerator GetEnumerator() => new(_entries.Values.GetEnumerator());
}

public sealed class SerializationInfoEnumerator : IEnumerator
{
    private readonly IEnumerator<SerializationEntry> _entries;

    internal SerializationInfoEnumerator(IEnumerator<SerializationEntry> entries) => _entries = entries;

    public SerializationEntry Current => _entries.Current;
    object IEnumerator.Current => Current;
    public string Name => Current.Name;
    public object Value => Current.Value;
    public Type ObjectType => Current.ObjectType;

    public bool MoveNext() => _entries.MoveNext();

    public void Reset() => _entries.Reset();
}
