using System.Runtime.Serialization;

namespace System;

public class Exception : ISerializable
{
    private readonly string _message;
    private IDictionary _data;
    private string _source;

    // An exception is 120 bytes in .NET.
    private readonly object _padding1,
        _padding2,
        _padding3,
        _padding4,
        _padding5,
        _padding6,
        _padding7;

    private readonly int _padding8;

    public Exception() { }

    public Exception(string message) => _message = message;

    public Exception(string message, Exception innerException)
    {
        _message = message;
        InnerException = innerException;
    }

    protected Exception(SerializationInfo info, StreamingContext context) => throw Engine.Lacks("binary serialisation");

    public Exception InnerException { get; }
    public int HResult { get; set; } = unchecked((int)0x80131500);
    public virtual string HelpLink { get; set; }
    public virtual string Message => _message ?? $"Exception of type '{GetType()}' was thrown.";
    public virtual IDictionary Data => _data ??= new Dictionary<object, object>();
    public Reflection.MethodBase TargetSite => Reflection.MethodBase.Of(Reflection.Members.Thrower(this));
    public virtual string StackTrace => Frames();

    public virtual string Source
    {
        get => _source ??= TargetSite?.DeclaringType.Assembly.GetName().Name;
        set => _source = value;
    }

    [MethodImpl(InternalCall)]
    private extern string Frames();

    public new Type GetType() => base.GetType();

    public virtual Exception GetBaseException()
    {
        Exception cause = this;
        while (cause.InnerException is not null)
            cause = cause.InnerException;
        return cause;
    }

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context) =>
        throw Engine.Lacks("binary serialisation");

    public override string ToString()
    {
        string text = GetType().ToString();
        if (Message is { Length: > 0 } message)
            text = Scratch.Join(text, ": ", message);
        if (InnerException is not null)
            text = Scratch.Join(
                text,
                "\n ---> ",
                Scratch.Join(InnerException.ToString(), "\n   --- End of inner exception stack trace ---")
            );
        return Scratch.Keep(StackTrace is { } frames ? Scratch.Join(text, "\n", frames) : text);
    }
}
