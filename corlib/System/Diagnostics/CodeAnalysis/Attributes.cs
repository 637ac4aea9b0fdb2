namespace System.Diagnostics.CodeAnalysis;

// Only tools read these, but a program that asks a member for all its attributes has them constructed.

public sealed class AllowNullAttribute : Attribute;

public sealed class DisallowNullAttribute : Attribute;

public sealed class MaybeNullAttribute : Attribute;

public sealed class NotNullAttribute : Attribute;

public sealed class DoesNotReturnAttribute : Attribute;

public sealed class SetsRequiredMembersAttribute : Attribute;

public sealed class UnscopedRefAttribute : Attribute;

public sealed class ExcludeFromCodeCoverageAttribute : Attribute
{
    public string Justification { get; set; }
}

public sealed class MaybeNullWhenAttribute(bool returnValue) : Attribute
{
    public bool ReturnValue => returnValue;
}

public sealed class NotNullWhenAttribute(bool returnValue) : Attribute
{
    public bool ReturnValue => returnValue;
}

public sealed class MemberNotNullAttribute(params string[] members) : Attribute
{
    public MemberNotNullAttribute(string member)
        : this([member]) { }

    public string[] Members => members;
}

public sealed class MemberNotNullWhenAttribute(bool returnValue, params string[] members) : Attribute
{
    public MemberNotNullWhenAttribute(bool returnValue, string member)
        : this(returnValue, [member]) { }

    public bool ReturnValue => returnValue;
    public string[] Members => members;
}

[Flags]
public enum DynamicallyAccessedMemberTypes
{
    None = 0,
    PublicParameterlessConstructor = 1,
    PublicConstructors = 3,
    NonPublicConstructors = 4,
    PublicMethods = 8,
    NonPublicMethods = 16,
    PublicFields = 32,
    NonPublicFields = 64,
    PublicNestedTypes = 128,
    NonPublicNestedTypes = 256,
    PublicProperties = 512,
    NonPublicProperties = 1024,
    PublicEvents = 2048,
    NonPublicEvents = 4096,
    Interfaces = 8192,
    NonPublicConstructorsWithInherited = 16388,
    NonPublicMethodsWithInherited = 32784,
    AllMethods = 32792,
    NonPublicFieldsWithInherited = 65600,
    AllFields = 65632,
    NonPublicNestedTypesWithInherited = 131328,
    NonPublicPropertiesWithInherited = 263168,
    AllProperties = 263680,
    NonPublicEventsWithInherited = 528384,
    AllEvents = 530432,
    PublicConstructorsWithInherited = 1048579,
    AllConstructors = 1064967,
    PublicNestedTypesWithInherited = 2097280,
    AllNestedTypes = 2228608,
    All = -1,
}

public sealed class DynamicallyAccessedMembersAttribute(DynamicallyAccessedMemberTypes memberTypes) : Attribute
{
    public DynamicallyAccessedMemberTypes MemberTypes => memberTypes;
}

public sealed class DoesNotReturnIfAttribute(bool parameterValue) : Attribute
{
    public bool ParameterValue => parameterValue;
}

public sealed class DynamicDependencyAttribute : Attribute
{
    public DynamicDependencyAttribute(string memberSignature) => MemberSignature = memberSignature;

    public DynamicDependencyAttribute(string memberSignature, Type type) =>
        (MemberSignature, Type) = (memberSignature, type);

    public DynamicDependencyAttribute(DynamicallyAccessedMemberTypes memberTypes, Type type) =>
        (MemberTypes, Type) = (memberTypes, type);

    public string MemberSignature { get; }
    public DynamicallyAccessedMemberTypes MemberTypes { get; }
    public Type Type { get; }
}

public sealed class ConstantExpectedAttribute : Attribute
{
    public object Min { get; set; }
    public object Max { get; set; }
}
