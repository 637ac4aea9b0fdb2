namespace System.Reflection;

// The classes that a program sees when it asks a member for its type.

internal sealed class RuntimeMethodInfo(object handle) : MethodInfo(handle);

internal sealed class RuntimeConstructorInfo(object handle) : ConstructorInfo(handle);

internal sealed class RtFieldInfo(object handle) : FieldInfo(handle);

internal sealed class RuntimePropertyInfo(object row, object getter, object setter) : PropertyInfo(row, getter, setter);

internal sealed class RuntimeEventInfo(object row, object adder, object remover) : EventInfo(row, adder, remover);

internal sealed class RuntimeParameterInfo(MemberInfo member, int position, Type type, object row)
    : ParameterInfo(member, position, type, row);
