using System.Linq;
using System.Reflection;

namespace System;

// The members of a class-library type are this library's, which are not all of .NET's.
public abstract partial class Type
{
    private const BindingFlags Usual = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    public Assembly Assembly => new(Members.AssemblyName(this));
    public override MemberTypes MemberType => IsNested ? MemberTypes.NestedType : MemberTypes.TypeInfo;
    internal override MemberInfo Ancestor => BaseType;

    /// <summary>This type's members first, and then each base type's that no earlier one hides.</summary>
    private T[] Gather<T>(BindingFlags flags, Func<Type, IEnumerable<T>> declaredBy, Func<T, T, bool> hides)
        where T : MemberInfo
    {
        List<T> found = [];
        for (Type type = this; type is not null; type = (flags & BindingFlags.DeclaredOnly) == 0 ? type.BaseType : null)
            found.AddRange(
                declaredBy(type)
                    .Where(member =>
                        member.Matches(flags, type != this) && !found.Exists(lower => hides(lower, member))
                    )
                    .ToArray()
            );
        return found.ToArray();
    }

    private static IEnumerable<T> Named<T>(T[] members, string name, BindingFlags flags)
        where T : MemberInfo
    {
        Check.NotNull(name);
        return members.Where(member =>
            member.Name.Equals(
                name,
                (flags & BindingFlags.IgnoreCase) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal
            )
        );
    }

    private static T Only<T>(IEnumerable<T> members, Func<T, T, bool> hides)
        where T : MemberInfo
    {
        T first = members.FirstOrDefault();
        return members.Skip(1).All(other => other.DeclaringType != first.DeclaringType && hides(first, other))
            ? first
            : throw new AmbiguousMatchException($"Ambiguous match found for '{first.DeclaringType} {first}'.");
    }

    private static bool IsConstructor(object method) => Members.Name(method) is ".ctor" or ".cctor";

    public FieldInfo[] GetFields() => GetFields(Usual);

    public FieldInfo[] GetFields(BindingFlags bindingAttr) =>
        Gather(bindingAttr, type => Members.Fields(type).Select(handle => new FieldInfo(handle)), (_, _) => false);

    public FieldInfo GetField(string name) => GetField(name, Usual);

    public FieldInfo GetField(string name, BindingFlags bindingAttr) =>
        Named(GetFields(bindingAttr), name, bindingAttr).FirstOrDefault();

    public PropertyInfo[] GetProperties() => GetProperties(Usual);

    public PropertyInfo[] GetProperties(BindingFlags bindingAttr) =>
        Gather(
            bindingAttr,
            type =>
                Members
                    .Properties(type)
                    .Chunk(3)
                    .Select(parts => new PropertyInfo((string)parts[0], parts[1], parts[2])),
            (lower, upper) => lower.ToString() == upper.ToString()
        );

    public PropertyInfo GetProperty(string name) => GetProperty(name, Usual);

    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) =>
        Only(Named(GetProperties(bindingAttr), name, bindingAttr), (_, _) => false);

    public MethodInfo[] GetMethods() => GetMethods(Usual);

    public MethodInfo[] GetMethods(BindingFlags bindingAttr) =>
        Gather(
            bindingAttr,
            type =>
                Members.Methods(type).Where(handle => !IsConstructor(handle)).Select(handle => new MethodInfo(handle)),
            (lower, upper) => lower.Hides(upper)
        );

    public MethodInfo GetMethod(string name) => GetMethod(name, Usual);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr) =>
        Only(Named(GetMethods(bindingAttr), name, bindingAttr), (lower, upper) =>
            lower.ParameterTypes.SequenceEqual(upper.ParameterTypes)
        );

    public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, Usual, types);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Type[] types) =>
        MethodBase.MostSpecific(Named(GetMethods(bindingAttr), name, bindingAttr).Where(method => method.Takes(types)));

    public ConstructorInfo[] GetConstructors() => GetConstructors(BindingFlags.Public | BindingFlags.Instance);

    public ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) =>
        Gather(
            bindingAttr | BindingFlags.DeclaredOnly,
            type => Members.Methods(type).Where(IsConstructor).Select(handle => new ConstructorInfo(handle)),
            (_, _) => false
        );

    public ConstructorInfo GetConstructor(Type[] types) =>
        MethodBase.MostSpecific(GetConstructors().Where(constructor => constructor.Takes(types)));
}
