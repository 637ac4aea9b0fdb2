namespace System.Reflection;

public partial class EventInfo
{
    public override MemberTypes MemberType => MemberTypes.Event;
    public Type EventHandlerType => AddMethod.ParameterTypes[0];

    public void AddEventHandler(object target, Delegate handler) => AddMethod.Invoke(target, [handler]);

    public void RemoveEventHandler(object target, Delegate handler) => RemoveMethod.Invoke(target, [handler]);

    public override string ToString() => $"{Members.Spell(EventHandlerType)} {Name}";
}
