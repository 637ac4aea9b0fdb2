using System.Linq;
using System.Reflection;

namespace System;

// The members of a class-library type are this library's, which are not all of .NET's.
public abstract partial class Type
{
    private const BindingFlags Usual = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
    internal const BindingFlags Everything = Usual | BindingFlags.NonPublic;
    internal const BindingFlags Declared = Everything | BindingFlags.DeclaredOnly;

    internal MemberLists Lists => ((RuntimeType)this)._members ??= new(this);
    public ConstructorInfo TypeInitializer => Array.Find(Lists.Constructors, each => each.IsStatic);
    public static Binder DefaultBinder => null;

    private static T[] Matching<T>(T[] members, BindingFlags flags)
        where T : MemberInfo => Array.FindAll(members, member => member.Matches(flags));

    private static StringComparison ComparisonFor(BindingFlags flags) =>
        (flags & BindingFlags.IgnoreCase) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    private static T[] Named<T>(T[] members, string name, BindingFlags flags)
        where T : MemberInfo
    {
        Check.NotNull(name);
        return Array.FindAll(members, member =>
            member.Name.Equals(name, ComparisonFor(flags)) && member.Matches(flags)
        );
    }

    /// <summary>The first, provided that it stands in front of all the others.</summary>
    private static T Only<T>(T[] members, Func<T, T, bool> hides)
        where T : MemberInfo
    {
        T first = members.FirstOrDefault();
        return members.Skip(1).All(other => other.DeclaringType != first.DeclaringType && hides(first, other))
            ? first
            : throw Binding.Ambiguous(first);
    }

    public FieldInfo[] GetFields() => GetFields(Usual);

    public FieldInfo[] GetFields(BindingFlags bindingAttr) => Matching(Lists.Fields, bindingAttr);

    public FieldInfo GetField(string name) => GetField(name, Usual);

    public FieldInfo GetField(string name, BindingFlags bindingAttr) =>
        Named(Lists.Fields, name, bindingAttr).FirstOrDefault();

    public EventInfo[] GetEvents() => GetEvents(Usual);

    public EventInfo[] GetEvents(BindingFlags bindingAttr) => Matching(Lists.Events, bindingAttr);

    public EventInfo GetEvent(string name) => GetEvent(name, Usual);

    public EventInfo GetEvent(string name, BindingFlags bindingAttr) =>
        Named(Lists.Events, name, bindingAttr).FirstOrDefault();

    public PropertyInfo[] GetProperties() => GetProperties(Usual);

    public PropertyInfo[] GetProperties(BindingFlags bindingAttr) => Matching(Lists.Properties, bindingAttr);

    public PropertyInfo GetProperty(string name) => GetProperty(name, Usual);

    public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) =>
        Only(Named(Lists.Properties, name, bindingAttr), (_, _) => false);

    public PropertyInfo GetProperty(string name, Type returnType) =>
        Only(Returning(returnType, name, Usual), (_, _) => false);

    public PropertyInfo GetProperty(string name, Type[] types) => GetProperty(name, null, types);

    public PropertyInfo GetProperty(string name, Type returnType, Type[] types) =>
        GetProperty(name, Usual, null, returnType, types, null);

    public PropertyInfo GetProperty(
        string name,
        BindingFlags bindingAttr,
        Binder binder,
        Type returnType,
        Type[] types,
        ParameterModifier[] modifiers
    ) =>
        Binding.ForTypes(Returning(returnType, name, bindingAttr), property => property.IndexTypes, types, bindingAttr);

    private PropertyInfo[] Returning(Type type, string name, BindingFlags flags) =>
        Array.FindAll(Named(Lists.Properties, name, flags), property => type is null || property.PropertyType == type);

    public MethodInfo[] GetMethods() => GetMethods(Usual);

    public MethodInfo[] GetMethods(BindingFlags bindingAttr) => Matching(Lists.Methods, bindingAttr);

    public MethodInfo GetMethod(string name) => GetMethod(name, Usual);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr)
    {
        MethodInfo[] found = Named(Lists.Methods, name, bindingAttr);
        return FirstOverloads.Of(found) is { } first
            ? throw Binding.Ambiguous(first)
            : Only(found, (lower, upper) => lower.ParameterTypes.SequenceEqual(upper.ParameterTypes));
    }

    public MethodInfo GetMethod(string name, int genericParameterCount, Type[] types) =>
        GetMethod(name, genericParameterCount, Usual, types);

    public MethodInfo GetMethod(string name, int genericParameterCount, BindingFlags bindingAttr, Type[] types) =>
        Binding.ForTypes(
            Named(Lists.Methods, name, bindingAttr)
                .Where(method => method.GetGenericArguments().Length == genericParameterCount),
            method => method.ParameterTypes,
            types,
            bindingAttr
        );

    public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, Usual, types);

    public MethodInfo GetMethod(string name, Type[] types, ParameterModifier[] modifiers) => GetMethod(name, types);

    public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Type[] types) =>
        Binding.ForTypes(Named(Lists.Methods, name, bindingAttr), method => method.ParameterTypes, types, bindingAttr);

    public MethodInfo GetMethod(
        string name,
        BindingFlags bindingAttr,
        Binder binder,
        Type[] types,
        ParameterModifier[] modifiers
    ) => GetMethod(name, bindingAttr, types);

    public MethodInfo GetMethod(
        string name,
        BindingFlags bindingAttr,
        Binder binder,
        CallingConventions callConvention,
        Type[] types,
        ParameterModifier[] modifiers
    ) => GetMethod(name, bindingAttr, types);

    public ConstructorInfo[] GetConstructors() => GetConstructors(BindingFlags.Public | BindingFlags.Instance);

    public ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) => Matching(Lists.Constructors, bindingAttr);

    public ConstructorInfo GetConstructor(Type[] types) =>
        GetConstructor(BindingFlags.Public | BindingFlags.Instance, types);

    public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Type[] types) =>
        Binding.ForTypes(GetConstructors(bindingAttr), method => method.ParameterTypes, types, bindingAttr);

    public ConstructorInfo GetConstructor(
        BindingFlags bindingAttr,
        Binder binder,
        Type[] types,
        ParameterModifier[] modifiers
    ) => GetConstructor(bindingAttr, types);

    public ConstructorInfo GetConstructor(
        BindingFlags bindingAttr,
        Binder binder,
        CallingConventions callConvention,
        Type[] types,
        ParameterModifier[] modifiers
    ) => GetConstructor(bindingAttr, types);

    [MethodImpl(InternalCall)]
    private extern Type[] NestedTypes();

    public Type[] GetNestedTypes() => GetNestedTypes(Usual);

    public Type[] GetNestedTypes(BindingFlags bindingAttr) =>
        Array.FindAll(NestedTypes(), type =>
            (bindingAttr & (type.IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic)) != 0
        );

    public Type GetNestedType(string name) => GetNestedType(name, Usual);

    public Type GetNestedType(string name, BindingFlags bindingAttr) =>
        Array.Find(GetNestedTypes(bindingAttr), type => type.Name.Equals(name, ComparisonFor(bindingAttr)));

    public MemberInfo[] GetMembers() => GetMembers(Usual);

    public MemberInfo[] GetMembers(BindingFlags bindingAttr) =>
        [
            .. GetMethods(bindingAttr),
            .. GetConstructors(bindingAttr),
            .. GetProperties(bindingAttr),
            .. GetEvents(bindingAttr),
            .. GetFields(bindingAttr),
            .. GetNestedTypes(bindingAttr),
        ];

    public MemberInfo[] GetMember(string name) => GetMember(name, Usual);

    public MemberInfo[] GetMember(string name, BindingFlags bindingAttr) =>
        GetMember(name, MemberTypes.All, bindingAttr);

    public MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr)
    {
        Check.NotNull(name);
        StringComparison comparison = ComparisonFor(bindingAttr);
        MemberInfo[] found = FindMembers(
            type,
            bindingAttr,
            (member, _) =>
                name.EndsWith('*')
                    ? member.Name.StartsWith(name[..^1], comparison)
                    : member.Name.Equals(name, comparison),
            null
        );
        return type switch
        {
            MemberTypes.Method => found.Cast<MethodInfo>().ToArray(),
            MemberTypes.Property => found.Cast<PropertyInfo>().ToArray(),
            MemberTypes.Field => found.Cast<FieldInfo>().ToArray(),
            _ => found,
        };
    }

    public MemberInfo[] FindMembers(
        MemberTypes memberType,
        BindingFlags bindingAttr,
        MemberFilter filter,
        object filterCriteria
    ) =>
        Array.FindAll(GetMembers(bindingAttr), member =>
            (member.MemberType & memberType) != 0 && filter?.Invoke(member, filterCriteria) != false
        );

    public MemberInfo[] GetDefaultMembers() =>
        this.GetCustomAttribute<DefaultMemberAttribute>() is { } named ? GetMember(named.MemberName) : [];

    public MemberInfo GetMemberWithSameMetadataDefinitionAs(MemberInfo member) =>
        Array.Find(GetMembers(Everything | BindingFlags.FlattenHierarchy), member.HasSameMetadataDefinitionAs)
        ?? BaseType?.GetMemberWithSameMetadataDefinitionAs(member)
        ?? throw new ArgumentException(
            $"A MemberInfo that matches '{member.Name}' could not be found.",
            nameof(member)
        );

    public Type GetInterface(string name) => GetInterface(name, false);

    public Type GetInterface(string name, bool ignoreCase)
    {
        Check.NotNull(name);
        StringComparison comparison = ComparisonFor(ignoreCase ? BindingFlags.IgnoreCase : default);
        return Only(
            Array.FindAll(GetInterfaces(), type =>
                name.Equals(type.Name, comparison) || name.Equals($"{type.Namespace}.{type.Name}", comparison)
            ),
            (_, _) => false
        );
    }

    public Type[] FindInterfaces(TypeFilter filter, object filterCriteria) =>
        Array.FindAll(GetInterfaces(), type => filter(type, filterCriteria));

    public InterfaceMapping GetInterfaceMap(Type interfaceType)
    {
        if (!interfaceType.IsInterface || !interfaceType.IsAssignableFrom(this))
            throw new ArgumentException("Interface not found.");
        MethodInfo[] methods = Array.FindAll(interfaceType.GetMethods(Declared), method => method.IsVirtual);
        MethodInfo[] targets = Array.ConvertAll(methods, method => new RuntimeMethodInfo(
            Members.Override(this, method.Handle)
        ));
        return new()
        {
            InterfaceType = interfaceType,
            TargetType = this,
            InterfaceMethods = methods,
            TargetMethods = targets,
        };
    }

    public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args) =>
        InvokeMember(name, invokeAttr, binder, target, args, null);

    public object InvokeMember(
        string name,
        BindingFlags invokeAttr,
        Binder binder,
        object target,
        object[] args,
        CultureInfo culture
    )
    {
        bool Wants(BindingFlags action) => (invokeAttr & action) != 0;
        if (Wants(BindingFlags.CreateInstance))
            return Activator.CreateInstance(this, invokeAttr, binder, args, culture);
        if (!Wants(Everything))
            invokeAttr |= Usual;
        args ??= [];
        if (Wants(BindingFlags.GetField | BindingFlags.SetField) && GetField(name, invokeAttr) is { } variable)
        {
            if (Wants(BindingFlags.GetField))
                return variable.GetValue(target);
            variable.SetValue(target, args[0]);
            return null;
        }
        IEnumerable<MethodInfo> accessors = Named(Lists.Properties, name, invokeAttr)
            .Select(property =>
                Wants(BindingFlags.GetProperty) ? property.GetMethod
                : Wants(BindingFlags.SetProperty) ? property.SetMethod
                : null
            );
        MethodInfo[] methods =
        [
            .. Wants(BindingFlags.InvokeMethod) ? Named(Lists.Methods, name, invokeAttr) : [],
            .. accessors.OfType<MethodInfo>(),
        ];
        MethodInfo chosen = Binding.ForValues(methods, ref args)
            ?? throw new MissingMethodException($"Method '{FullName}.{name}' not found.");
        return chosen.Invoke(target, invokeAttr, binder, args, culture);
    }
}
