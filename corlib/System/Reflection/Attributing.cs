using System.Linq;

namespace System.Reflection;

public interface ICustomAttributeProvider
{
    object[] GetCustomAttributes(bool inherit);
    object[] GetCustomAttributes(Type attributeType, bool inherit);
    bool IsDefined(Type attributeType, bool inherit);
}

internal interface IAttributed : ICustomAttributeProvider
{
    object Row { get; }
}

/// <summary>Finds and constructs custom attributes.</summary>
internal static class Attributing
{
    /// <summary>Those that metadata keeps as flags, and reflection shows all the same.</summary>
    private static IEnumerable<Type> FlagsOf(IAttributed element)
    {
        if (
            element is Type { Row: not null, IsGenericParameter: false } type
            && (type.Attributes & TypeAttributes.Serializable) != 0
        )
            yield return typeof(SerializableAttribute);
        if (element is FieldInfo { IsNotSerialized: true })
            yield return typeof(NonSerializedAttribute);
        if (element is ParameterInfo { IsIn: true })
            yield return typeof(InAttribute);
        if (element is ParameterInfo { IsOut: true })
            yield return typeof(OutAttribute);
        if (element is ParameterInfo { IsOptional: true })
            yield return typeof(OptionalAttribute);
    }

    public static CustomAttributeData[] DataOf(IAttributed element) => [.. All(element, typeof(object))];

    private static IEnumerable<CustomAttributeData> All(IAttributed element, Type wanted) =>
        FlagsOf(element)
            .Where(wanted.IsAssignableFrom)
            .Select(type => new CustomAttributeData(type))
            .Concat(Written(element, wanted));

    private static IEnumerable<CustomAttributeData> Written(IAttributed element, Type wanted)
    {
        foreach (object row in element.Row is null ? [] : Rows.Attributes(element.Row))
            if (wanted == typeof(object) || wanted == typeof(Attribute) || Rows.AttributeFits(row, wanted))
                yield return new(row);
    }

    /// <summary>By name, as the attributes that a compiler embeds in each assembly have to be found.</summary>
    public static CustomAttributeData Named(IAttributed element, string fullName) =>
        element.Row is not null
        && Array.Find(Rows.Attributes(element.Row), row => Rows.AttributeName(row) == fullName) is { } found
            ? new(found)
            : null;

    private static IAttributed AncestorOf(IAttributed element) =>
        element switch
        {
            MemberInfo member => member.Ancestor,
            ParameterInfo { Member.Ancestor: MethodInfo above } parameter => parameter.Position < 0
                ? above.ReturnParameter
                : above.GetParameters()[parameter.Position],
            _ => null,
        };

    private static List<CustomAttributeData> Find(IAttributed element, Type attributeType, bool inherit)
    {
        Check.NotNull(element);
        Check.NotNull(attributeType);
        List<CustomAttributeData> found = [.. All(element, attributeType)];
        while (inherit && (element = AncestorOf(element)) is not null)
            foreach (CustomAttributeData above in Written(element, attributeType))
            {
                var usage = (AttributeUsageAttribute)
                    Written(above.AttributeType, typeof(AttributeUsageAttribute)).FirstOrDefault()?.Construct()
                    ?? new(AttributeTargets.All);
                if (
                    usage.Inherited
                    && (usage.AllowMultiple || !found.Exists(own => own.AttributeType == above.AttributeType))
                )
                    found.Add(above);
            }
        return found;
    }

    public static bool Has(IAttributed element, Type attributeType, bool inherit) =>
        Find(element, attributeType, inherit).Count > 0;

    public static object[] Make(IAttributed element, Type attributeType, bool inherit)
    {
        List<CustomAttributeData> found = Find(element, attributeType, inherit);
        var made = (object[])
            Array.CreateInstance(
                attributeType.ContainsGenericParameters ? typeof(Attribute) : attributeType,
                found.Count
            );
        for (int i = 0; i < made.Length; i++)
            made[i] = found[i].Construct();
        return made;
    }

    public static Attribute Only(Attribute[] found) =>
        found.Length > 1
            ? throw new AmbiguousMatchException($"Multiple custom attributes of the same type '{found[0]}' found.")
            : found.FirstOrDefault();
}
