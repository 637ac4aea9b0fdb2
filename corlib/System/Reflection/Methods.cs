using System.Linq;

namespace System.Reflection;

public class ParameterInfo
{
    internal ParameterInfo() { }

    public string Name { get; internal init; }
    public Type ParameterType { get; internal init; }
    public int Position { get; internal init; }

    public override string ToString() => $"{Members.Spell(ParameterType)} {Name}";
}

public abstract partial class MethodBase : MemberInfo
{
    private protected MethodBase(object handle) => Handle = handle;

    internal override object Handle { get; }
    internal Type[] ParameterTypes => field ??= Members.Signature(Handle)[1..];
    public override string Name => Members.Name(Handle);
    public override Type DeclaringType => Members.Owner(Handle);
    public bool IsPublic => Access == PublicAccess;
    public bool IsPrivate => Access == PrivateAccess;
    public bool IsStatic => (Flags & StaticFlag) != 0;
    public bool IsVirtual => (Flags & 0x40) != 0;
    internal bool IsOverride => IsVirtual && (Flags & 0x100) == 0;
    public bool IsAbstract => (Flags & 0x400) != 0;
    public bool IsSpecialName => (Flags & 0x800) != 0;
    public bool IsGenericMethod => GetGenericArguments().Length > 0;
    public bool IsGenericMethodDefinition => GetGenericArguments().Any(type => type.IsGenericParameter);

    public Type[] GetGenericArguments() => Members.TypeArguments(Handle);

    public ParameterInfo[] GetParameters() =>
        ParameterTypes
            .Select(
                (type, i) =>
                    new ParameterInfo
                    {
                        Name = Members.ParameterName(Handle, i),
                        ParameterType = type,
                        Position = i,
                    }
            )
            .ToArray();

    public object Invoke(object obj, object[] parameters)
    {
        if (IsGenericMethodDefinition || DeclaringType.ContainsGenericParameters)
            throw new InvalidOperationException(
                "Late bound operations cannot be performed on types or methods for which ContainsGenericParameters is true."
            );
        if (!IsStatic && !DeclaringType.IsInstanceOfType(obj))
            throw new TargetException(
                obj is null
                    ? "Non-static method requires a target."
                    : $"Object type {DeclaringType} does not match target type {obj.GetType()}."
            );
        if ((parameters?.Length ?? 0) != ParameterTypes.Length)
            throw new TargetParameterCountException("Parameter count mismatch.");
        object[] arguments = ParameterTypes.Select((type, i) => Members.Coerce(parameters[i], type)).ToArray();
        object result;
        try
        {
            result = Members.Call(Handle, IsStatic ? null : obj, arguments);
        }
        catch (Exception cause)
        {
            throw new TargetInvocationException(cause);
        }
        for (int i = 0; i < arguments.Length; i++)
            if (ParameterTypes[i].IsByRef)
                parameters[i] = arguments[i];
        return result;
    }

    public override string ToString() =>
        $"{Members.Spell(Members.Signature(Handle)[0])} {Name}{(IsGenericMethod ? $"[{string.Join(',', GetGenericArguments().Select(type => type.Name))}]" : "")}({string.Join(", ", ParameterTypes.Select(Members.Spell))})";

    /// <summary>Of the overloads that accept some arguments, the one whose parameters fit all the others'.</summary>
    internal static T MostSpecific<T>(IEnumerable<T> overloads)
        where T : MethodBase
    {
        T[] all = overloads.ToArray();
        return all.Length == 0
            ? null
            : Array.Find(all, one => all.All(other => other.Takes(one.ParameterTypes)))
                ?? throw new AmbiguousMatchException($"Ambiguous match found for '{all[0].DeclaringType} {all[0]}'.");
    }

    internal bool Takes(Type[] types) =>
        types.Length == ParameterTypes.Length
        && types
            .Zip(ParameterTypes, (given, wanted) => wanted.IsAssignableFrom(given) || Widening.IsAllowed(given, wanted))
            .All(fits => fits);
}

public partial class MethodInfo : MethodBase
{
    internal MethodInfo(object handle)
        : base(handle) { }

    public override MemberTypes MemberType => MemberTypes.Method;
    public Type ReturnType => Members.Signature(Handle)[0];

    internal override MemberInfo Ancestor =>
        IsOverride
            ? DeclaringType
                .BaseType?.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .FirstOrDefault(Hides)
            : null;

    internal bool Hides(MethodInfo other) =>
        IsOverride && other.IsVirtual && Name == other.Name && ToString() == other.ToString();

    public MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        Check.NotNull(typeArguments);
        if (!IsGenericMethodDefinition)
            throw new InvalidOperationException(
                $"{this} is not a GenericMethodDefinition. MakeGenericMethod may only be called on a method for which MethodBase.IsGenericMethodDefinition is true."
            );
        return GetGenericArguments().Length is var count && count == typeArguments.Length
            ? new(Members.Instantiate(Handle, typeArguments))
            : throw new ArgumentException(
                $"The type or method has {count} generic parameter(s), but {typeArguments.Length} generic argument(s) were provided. A generic argument must be provided for each generic parameter."
            );
    }
}

public partial class ConstructorInfo : MethodBase
{
    internal ConstructorInfo(object handle)
        : base(handle) { }

    public override MemberTypes MemberType => MemberTypes.Constructor;

    public object Invoke(object[] parameters)
    {
        if (DeclaringType == typeof(string))
            throw Engine.Lacks("constructing a string by reflection");
        object instance = RuntimeHelpers.GetUninitializedObject(DeclaringType);
        Invoke(instance, parameters);
        return instance;
    }
}
