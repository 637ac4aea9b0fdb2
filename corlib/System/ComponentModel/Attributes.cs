namespace System.ComponentModel;

public class DefaultValueAttribute(object value) : Attribute
{
    private object _value = value;

    public DefaultValueAttribute(bool value)
        : this((object)value) { }

    public DefaultValueAttribute(char value)
        : this((object)value) { }

    public DefaultValueAttribute(byte value)
        : this((object)value) { }

    public DefaultValueAttribute(short value)
        : this((object)value) { }

    public DefaultValueAttribute(int value)
        : this((object)value) { }

    public DefaultValueAttribute(uint value)
        : this((object)value) { }

    public DefaultValueAttribute(long value)
        : this((object)value) { }

    public DefaultValueAttribute(ulong value)
        : this((object)value) { }

    public DefaultValueAttribute(float value)
        : this((object)value) { }

    public DefaultValueAttribute(double value)
        : this((object)value) { }

    public DefaultValueAttribute(string value)
        : this((object)value) { }

    public DefaultValueAttribute(Type type, string value)
        : this(
            type.IsEnum ? Enum.Parse(type, value, true)
            : type == typeof(TimeSpan) ? TimeSpan.Parse(value)
            : Type.GetTypeCode(type) != TypeCode.Object ? Convert.ChangeType(value, type, CultureInfo.InvariantCulture)
            : throw Engine.Lacks($"a default value of {type} that is given as text")
        ) { }

    public virtual object Value => _value;

    protected void SetValue(object value) => _value = value;
}

public enum EditorBrowsableState
{
    Always,
    Never,
    Advanced,
}

public sealed class EditorBrowsableAttribute(EditorBrowsableState state) : Attribute
{
    public EditorBrowsableState State => state;
}
