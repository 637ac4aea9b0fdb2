namespace System.Runtime.CompilerServices;

public abstract class CustomConstantAttribute : Attribute
{
    public abstract object Value { get; }
}

public sealed class DateTimeConstantAttribute(long ticks) : CustomConstantAttribute
{
    public override object Value => new DateTime(ticks);
}
