namespace System.Reflection;

public enum NullabilityState
{
    Unknown,
    NotNull,
    Nullable,
}

public sealed class NullabilityInfo
{
    internal NullabilityInfo() { }

    public Type Type { get; internal set; }
    public NullabilityState ReadState { get; internal set; }
    public NullabilityState WriteState { get; internal set; }
    public NullabilityInfo ElementType { get; internal set; }
    public NullabilityInfo[] GenericTypeArguments { get; internal set; }
}

/// <summary>Reads what the C# compiler records: one flag for each reference type in a type, or one for all of them.</summary>
public sealed class NullabilityInfoContext
{
    private const string Compiler = "System.Runtime.CompilerServices.",
        Analysis = "System.Diagnostics.CodeAnalysis.";

    public NullabilityInfo Create(FieldInfo fieldInfo) => Read(fieldInfo, fieldInfo, fieldInfo.FieldType);

    public NullabilityInfo Create(ParameterInfo parameterInfo) =>
        Read(parameterInfo, parameterInfo.Member, parameterInfo.ParameterType);

    public NullabilityInfo Create(PropertyInfo propertyInfo)
    {
        NullabilityInfo info = Read(propertyInfo, propertyInfo, propertyInfo.PropertyType);
        if (propertyInfo.GetMethod is { } getter)
            Adjust(info, getter.ReturnParameter);
        else
            info.ReadState = NullabilityState.Unknown;
        if (propertyInfo.SetMethod is { } setter)
            Adjust(info, setter.GetParameters()[^1]);
        else
            info.WriteState = NullabilityState.Unknown;
        return info;
    }

    private static NullabilityInfo Read(IAttributed element, MemberInfo scope, Type type)
    {
        CustomAttributeData flags = Attributing.Named(element, Compiler + "NullableAttribute");
        for (; flags is null && scope is not null; scope = scope.DeclaringType)
            flags = Attributing.Named(scope, Compiler + "NullableContextAttribute");
        object all = flags?.ConstructorArguments[0].Value;
        int at = 0;
        NullabilityInfo info = Walk(type.IsByRef ? type.GetElementType() : type, () =>
            (NullabilityState)
                (byte)(
                    all is IList<CustomAttributeTypedArgument> each
                        ? each[Math.Min(at++, each.Count - 1)].Value
                        : all ?? (byte)0
                )
        );
        Adjust(info, element);
        return info;
    }

    private static NullabilityInfo Walk(Type type, Func<NullabilityState> next)
    {
        Type plain = Nullable.GetUnderlyingType(type) ?? type;
        NullabilityState state = !plain.IsValueType || plain.IsGenericType ? next() : default;
        if (type.IsValueType)
            state = plain == type ? NullabilityState.NotNull : NullabilityState.Nullable;
        return new()
        {
            Type = type,
            ReadState = state,
            WriteState = state,
            ElementType = type.IsArray ? Walk(type.GetElementType(), next) : null,
            GenericTypeArguments = Array.ConvertAll(plain.GenericTypeArguments, argument => Walk(argument, next)),
        };
    }

    private static void Adjust(NullabilityInfo info, IAttributed element)
    {
        bool Has(string name) => Attributing.Named(element, $"{Analysis}{name}Attribute") is not null;
        bool canBeNull = !info.Type.IsValueType || Nullable.GetUnderlyingType(info.Type) is not null;
        if (Has("NotNull"))
            info.ReadState = NullabilityState.NotNull;
        else if (canBeNull && (Has("MaybeNull") || Has("MaybeNullWhen")))
            info.ReadState = NullabilityState.Nullable;
        if (Has("DisallowNull"))
            info.WriteState = NullabilityState.NotNull;
        else if (canBeNull && Has("AllowNull"))
            info.WriteState = NullabilityState.Nullable;
    }
}
