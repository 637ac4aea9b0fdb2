using System.Linq;

namespace System.Reflection;

/// <summary>Only the default one exists, so a parameter of this type is never looked at.</summary>
public abstract class Binder
{
    private protected Binder() { }
}

public readonly struct ParameterModifier;

/// <summary>Chooses among overloads, and checks what reflection puts together.</summary>
internal static class Binding
{
    private static bool Takes(Type[] wanted, Type[] given) =>
        given.Length == wanted.Length
        && given
            .Zip(wanted, (from, to) => to.IsAssignableFrom(from) || (to.IsPrimitive && Widening.IsAllowed(from, to)))
            .All(fits => fits);

    /// <summary>The one whose parameters fit all the others'. Of two alike the first, if it is a derived type's.</summary>
    private static T MostSpecific<T>(T[] all, Func<T, Type[]> typesOf)
        where T : MemberInfo
    {
        T[] best = Array.FindAll(all, one => all.All(other => Takes(typesOf(other), typesOf(one))));
        return all is [] ? null
            : best is [_] || (best is [var first, var second, ..] && first.DeclaringType != second.DeclaringType)
                ? best[0]
            : throw Ambiguous(all[0]);
    }

    public static Exception Ambiguous(MemberInfo first) => Ambiguous($"{first.DeclaringType} {first}");

    public static Exception Ambiguous(string first) =>
        new AmbiguousMatchException($"Ambiguous match found for '{first}'.");

    public static T ForTypes<T>(IEnumerable<T> members, Func<T, Type[]> typesOf, Type[] types, BindingFlags flags)
        where T : MemberInfo
    {
        Check.NotNull(types);
        foreach (Type type in types)
            Check.NotNull(type, nameof(types));
        bool isExact = (flags & BindingFlags.ExactBinding) != 0;
        return MostSpecific(
            members
                .Where(member => isExact ? typesOf(member).SequenceEqual(types) : Takes(typesOf(member), types))
                .ToArray(),
            typesOf
        );
    }

    /// <summary>If only a `params` overload fits, the last arguments are gathered into its array.</summary>
    public static T ForValues<T>(T[] methods, ref object[] arguments)
        where T : MethodBase
    {
        object[] given = arguments;
        bool Fits(T method, object[] values) =>
            values?.Length == method.ParameterTypes.Length
            && values.Zip(method.ParameterTypes, Members.Fits).All(fits => fits);
        T chosen = MostSpecific(Array.FindAll(methods, method => Fits(method, given)), method => method.ParameterTypes);
        if (
            chosen is null
            && (chosen = Array.Find(methods, method => Fits(method, Gathered(method, given)))) is not null
        )
            arguments = Gathered(chosen, given);
        return chosen;
    }

    private static object[] Gathered(MethodBase method, object[] given)
    {
        if (
            method.GetParameters() is not [.., var last]
            || last.Position > given.Length
            || !last.IsDefined(typeof(ParamArrayAttribute))
        )
            return null;
        Type element = last.ParameterType.GetElementType();
        object[] rest = given[last.Position..];
        if (!rest.All(value => Members.Fits(value, element)))
            return null;
        Array array = Array.CreateInstance(element, rest.Length);
        for (int i = 0; i < rest.Length; i++)
            array.SetValue(rest[i], i);
        return [.. given[..last.Position], array];
    }

    public static void CheckConstraints(object instance, MemberInfo generic, Type[] parameters, Type[] arguments)
    {
        if (Members.BrokenConstraint(instance) is >= 0 and var at)
            throw new ArgumentException(
                $"GenericArguments[{at}], '{arguments[at]}', on '{generic}' violates the constraint of type '{parameters[at]}'."
            );
    }

    /// <summary>A value can be passed on as it is, with no conversion.</summary>
    private static bool PassesAs(Type from, Type to) =>
        from == to
        || (from.IsValueType ? Underlying(from) == Underlying(to) : !from.IsByRef && to.IsAssignableFrom(from));

    private static Type Underlying(Type type) => type.IsEnum ? type.GetEnumUnderlyingType() : type;

    public static Delegate NewDelegate(Type type, MethodInfo method, object target, bool mayClose, bool throws)
    {
        Check.NotNull(type);
        Check.NotNull(method);
        if (type.BaseType != typeof(MulticastDelegate))
            throw new ArgumentException("Type must derive from Delegate.", nameof(type));
        MethodInfo invoke = type.GetMethod("Invoke");
        Type owner = method.DeclaringType;
        Type[] wanted = method.IsStatic
            ? method.ParameterTypes
            : [owner.IsValueType ? owner.MakeByRefType() : owner, .. method.ParameterTypes];
        Type[] given = invoke.ParameterTypes;
        bool isClosed = mayClose && wanted.Length == given.Length + 1;
        bool fits = isClosed
            ? !wanted[0].IsValueType
                && (target is null || (method.IsStatic ? wanted[0] : owner).IsInstanceOfType(target))
            : target is null && wanted.Length == given.Length;
        if (
            fits
            && !method.ContainsGenericParameters
            && PassesAs(method.ReturnType, invoke.ReturnType)
            && given.Zip(wanted[^given.Length..], PassesAs).All(passes => passes)
        )
            return Members.Bind(
                type,
                target is null || method.IsStatic ? method.Handle : Members.Override(target.GetType(), method.Handle),
                target
            );
        return throws
            ? throw new ArgumentException(
                "Cannot bind to the target method because its signature is not compatible with that of the delegate type."
            )
            : null;
    }
}

public struct InterfaceMapping
{
    public Type InterfaceType,
        TargetType;
    public MethodInfo[] InterfaceMethods,
        TargetMethods;
}
