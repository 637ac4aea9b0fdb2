namespace System.Reflection;

public class MethodBody
{
    private readonly object _method;

    private MethodBody(object method) => _method = method;

    internal static MethodBody Of(object method) => Exists(method) ? new(method) : null;

    [MethodImpl(InternalCall)]
    internal static extern MethodImplAttributes ImplementationFlags(object method);

    [MethodImpl(InternalCall)]
    private static extern bool Exists(object method);

    [MethodImpl(InternalCall)]
    private static extern int MaxStack(object method);

    [MethodImpl(InternalCall)]
    private static extern bool ZeroesLocals(object method);

    [MethodImpl(InternalCall)]
    private static extern Type[] Locals(object method);

    [MethodImpl(InternalCall)]
    private static extern byte[] Code(object method);

    public virtual int MaxStackSize => MaxStack(_method);
    public virtual bool InitLocals => ZeroesLocals(_method);
    public virtual IList<LocalVariableInfo> LocalVariables =>
        Array.AsReadOnly([.. Linq.Enumerable.Select(Locals(_method), (type, i) => new LocalVariableInfo(type, i))]);

    public virtual byte[] GetILAsByteArray() => Code(_method);
}

public class LocalVariableInfo
{
    internal LocalVariableInfo(Type type, int index) => (LocalType, LocalIndex) = (type, index);

    public virtual Type LocalType { get; }
    public virtual int LocalIndex { get; }

    public override string ToString() => $"{LocalType} ({LocalIndex})";
}
