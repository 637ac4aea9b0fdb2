using System.Linq;

namespace System.Reflection;

public partial class CustomAttributeData
{
    /// <summary>Null for an attribute that is only a flag.</summary>
    private readonly object _row;

    internal CustomAttributeData(object row)
        : this(Rows.AttributeType(row)) => _row = row;

    internal CustomAttributeData(Type type) => AttributeType = type;

    public virtual Type AttributeType { get; }

    public virtual ConstructorInfo Constructor =>
        field ??= _row is null
            ? AttributeType.GetConstructor([])
            : (ConstructorInfo)MethodBase.Of(Rows.AttributeConstructor(_row));

    public virtual IList<CustomAttributeTypedArgument> ConstructorArguments =>
        Constructor.ParameterTypes.Zip(Arguments(), CustomAttributeTypedArgument.Of).ToList().AsReadOnly();

    public virtual IList<CustomAttributeNamedArgument> NamedArguments =>
        Settings(Arguments())
            .Select(each => new CustomAttributeNamedArgument(
                each.Member,
                CustomAttributeTypedArgument.Of(
                    (each.Member as FieldInfo)?.FieldType ?? ((PropertyInfo)each.Member).PropertyType,
                    each.Value
                )
            ))
            .OrderByDescending(argument => argument.IsField)
            .ToList()
            .AsReadOnly();

    private object[] Arguments() => _row is null ? [] : Rows.AttributeArguments(_row);

    private IEnumerable<(MemberInfo Member, object Value)> Settings(object[] arguments)
    {
        for (int i = Constructor.ParameterTypes.Length; i < arguments.Length; i += 2)
            yield return (
                AttributeType
                    .GetMember((string)arguments[i], MemberTypes.Field | MemberTypes.Property, Type.Everything)
                    .FirstOrDefault()
                    ?? throw Engine.Lacks($"{AttributeType}::{arguments[i]}"),
                arguments[i + 1]
            );
    }

    internal object Construct()
    {
        ConstructorInfo constructor = Constructor;
        object[] arguments = Arguments();
        object attribute = constructor.Invoke(
            BindingFlags.DoNotWrapExceptions,
            null,
            arguments[..constructor.ParameterTypes.Length],
            null
        );
        foreach (var (member, value) in Settings(arguments))
            if (member is FieldInfo variable)
                variable.SetValue(attribute, value);
            else
                ((PropertyInfo)member).SetValue(attribute, value);
        return attribute;
    }

    public override string ToString()
    {
        IEnumerable<string> named = NamedArguments.Select(argument => argument.ToString());
        return $"[{AttributeType.FullName}({string.Join(", ", ConstructorArguments.Select(argument => argument.ToString()).Concat(named))})]";
    }
}

public readonly struct CustomAttributeTypedArgument(Type argumentType, object value)
    : IEquatable<CustomAttributeTypedArgument>
{
    public Type ArgumentType => argumentType;
    public object Value => value;

    /// <summary>An enum shows as its number, and an array as a list of arguments.</summary>
    internal static CustomAttributeTypedArgument Of(Type declared, object value)
    {
        Type type =
            declared != typeof(object) ? declared
            : value is Type ? typeof(Type)
            : value?.GetType() ?? typeof(string);
        return new(
            type,
            value switch
            {
                Enum => Convert.ChangeType(value, Type.GetTypeCode(type)),
                Array items => items
                    .Cast<object>()
                    .Select(item => Of(type.GetElementType(), item))
                    .ToList()
                    .AsReadOnly(),
                _ => value,
            }
        );
    }

    public bool Equals(CustomAttributeTypedArgument other) =>
        argumentType == other.ArgumentType && value == other.Value;

    public override string ToString() => Spell(false);

    internal string Spell(bool isTypeKnown) =>
        value switch
        {
            string => $"\"{value}\"",
            char => $"'{value}'",
            Type type => $"typeof({type.FullName})",
            IList<CustomAttributeTypedArgument> items when argumentType.GetElementType() is var element =>
                $"new {(element.IsEnum ? element.FullName : element.Name)}[{items.Count}] {{ {string.Join(", ", items.Select(item => item.Spell(element != typeof(object))))} }}",
            _ => (isTypeKnown ? "" : $"({(argumentType.IsEnum ? argumentType.FullName : argumentType.Name)})")
                + (value ?? "null"),
        };
}

public readonly struct CustomAttributeNamedArgument(MemberInfo memberInfo, CustomAttributeTypedArgument typedArgument)
    : IEquatable<CustomAttributeNamedArgument>
{
    public MemberInfo MemberInfo => memberInfo;
    public string MemberName => memberInfo.Name;
    public bool IsField => memberInfo is FieldInfo;
    public CustomAttributeTypedArgument TypedValue => typedArgument;

    public bool Equals(CustomAttributeNamedArgument other) =>
        memberInfo == other.MemberInfo && typedArgument.Equals(other.TypedValue);

    public override string ToString() =>
        $"{MemberName} = {typedArgument.Spell(((memberInfo as FieldInfo)?.FieldType ?? ((PropertyInfo)memberInfo).PropertyType) != typeof(object))}";
}
