using System.Linq;

namespace System.Reflection;

/// <summary>All the members that one type shows: its own first, and then each inherited one that none of those hides.</summary>
internal sealed class MemberLists(Type type)
{
    private MemberLists Inherited => type.BaseType?.Lists;
    private IEnumerable<MethodBase> OwnMethods => Members.Methods(type).Select(MethodBase.Of);

    public ConstructorInfo[] Constructors => field ??= [.. OwnMethods.OfType<ConstructorInfo>()];
    public MethodInfo[] Methods => field ??= Join(OwnMethods.OfType<MethodInfo>(), Inherited?.Methods);

    // .NET lists constants after the fields that have storage.
    public FieldInfo[] Fields =>
        field ??= [
            .. Join(Members.Fields(type).Select(handle => new RtFieldInfo(handle)), Inherited?.Fields)
                .OrderBy(each => each.IsLiteral),
        ];

    public PropertyInfo[] Properties =>
        field ??= Join(
            PropertyOrder.Sort(
                type,
                Members.Properties(type).Chunk(3).Select(parts => new RuntimePropertyInfo(parts[0], parts[1], parts[2]))
            ),
            Inherited?.Properties
        );
    public EventInfo[] Events =>
        field ??= Join(
            Members.Events(type).Chunk(3).Select(parts => new RuntimeEventInfo(parts[0], parts[1], parts[2])),
            Inherited?.Events
        );

    private T[] Join<T>(IEnumerable<T> declared, T[] inherited)
        where T : MemberInfo
    {
        List<T> all = [.. declared];
        ILookup<string, T> byName = all.ToLookup(member => member.Name);
        foreach (T member in inherited ?? [])
            if (member.Access != (int)MethodAttributes.Private && !byName[member.Name].Any(own => own.Hides(member)))
                all.Add((T)member.InheritedBy(type));
        return [.. all];
    }
}
