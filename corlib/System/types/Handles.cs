namespace System;

public readonly struct RuntimeTypeHandle : IEquatable<RuntimeTypeHandle>
{
    internal readonly RuntimeType _type;

    internal RuntimeTypeHandle(RuntimeType type) => _type = type;

    public nint Value => _type is null ? 0 : 8 * (nint)_type.Number();

    public bool Equals(RuntimeTypeHandle handle) => _type == handle._type;

    public override bool Equals(object obj) => obj is RuntimeTypeHandle other && Equals(other);

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(_type);
}

public readonly struct RuntimeMethodHandle : IEquatable<RuntimeMethodHandle>
{
    internal readonly object _method;

    internal RuntimeMethodHandle(object method) => _method = method;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(_method);

    public bool Equals(RuntimeMethodHandle handle) => _method == handle._method;
}

public readonly struct RuntimeFieldHandle : IEquatable<RuntimeFieldHandle>
{
    internal readonly object _field;

    internal RuntimeFieldHandle(object field) => _field = field;

    public bool Equals(RuntimeFieldHandle handle) => _field == handle._field;
}

// Never made: it names what .NET allocates for a field's handle.
internal sealed class RuntimeFieldInfoStub;

public readonly ref struct RuntimeArgumentHandle
{
    private readonly object[] _arguments;
}

public ref struct TypedReference
{
    private readonly ref byte _value;
    private readonly RuntimeType _type;

    [MethodImpl(InternalCall)]
    public static extern object ToObject(TypedReference value);

    public static Type GetTargetType(TypedReference value) => value._type;

    public static RuntimeTypeHandle TargetTypeToken(TypedReference value) => new(value._type);

    public override int GetHashCode() => _type?.GetHashCode() ?? 0;
}
