namespace System.Runtime.Serialization;

// Types that implement these must load, though nothing here serialises them.

public interface ISerializable
{
    void GetObjectData(SerializationInfo info, StreamingContext context);
}

public interface IDeserializationCallback
{
    void OnDeserialization(object sender);
}

public sealed class SerializationInfo
{
    private SerializationInfo() { }
}

public readonly struct StreamingContext;
