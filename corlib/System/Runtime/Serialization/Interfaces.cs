namespace System.Runtime.Serialization;

// Serialisers of other libraries use these. The class library's own types do not serialise themselves.

public interface ISerializable
{
    void GetObjectData(SerializationInfo info, StreamingContext context);
}

public interface IDeserializationCallback
{
    void OnDeserialization(object sender);
}

public interface IFormatterConverter
{
    object Convert(object value, Type type);
}

[Flags]
public enum StreamingContextStates
{
    CrossProcess = 1,
    CrossMachine = 2,
    File = 4,
    Persistence = 8,
    Remoting = 16,
    Other = 32,
    Clone = 64,
    CrossAppDomain = 128,
    All = 255,
}

public readonly struct StreamingContext(StreamingContextStates state, object additional)
{
    public StreamingContext(StreamingContextStates state)
        : this(state, null) { }

    public object Context => additional;
    public StreamingContextStates State => state;
}

public sealed class OnSerializingAttribute : Attribute;

public sealed class OnSerializedAttribute : Attribute;

public sealed class OnDeserializingAttribute : Attribute;

public sealed class OnDeserializedAttribute : Attribute;

public sealed class OptionalFieldAttribute : Attribute
{
    public int VersionAdded { get; set; } = 1;
}
