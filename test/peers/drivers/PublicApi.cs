// Prints a line for each visible type of some assemblies, and for its base, interfaces and members.
using System;
using System.Collections.Immutable;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

foreach (string path in args)
{
    using var image = new PEReader(File.OpenRead(path));
    MetadataReader reader = image.GetMetadataReader();
    var spelling = new Spelling(reader);
    bool IsVisible(TypeDefinition type) =>
        (type.Attributes & TypeAttributes.VisibilityMask) is TypeAttributes.Public
        || (
            (type.Attributes & TypeAttributes.VisibilityMask) is TypeAttributes.NestedPublic
            && IsVisible(reader.GetTypeDefinition(type.GetDeclaringType()))
        );
    foreach (TypeDefinitionHandle handle in reader.TypeDefinitions)
    {
        TypeDefinition type = reader.GetTypeDefinition(handle);
        if (!IsVisible(type))
            continue;
        void Print(string kind, string text) => Console.WriteLine($"{spelling.Of(handle)}\t{kind}\t{text}");
        var variances = type.GetGenericParameters()
            .Select(each => reader.GetGenericParameter(each).Attributes & GenericParameterAttributes.VarianceMask);
        Print("type", string.Join(",", variances));
        if (!type.BaseType.IsNil)
            Print("base", spelling.Of(type.BaseType));
        foreach (var each in type.GetInterfaceImplementations())
            Print("interface", spelling.Of(reader.GetInterfaceImplementation(each).Interface));
        foreach (MethodDefinition method in type.GetMethods().Select(reader.GetMethodDefinition))
            if ((method.Attributes & MethodAttributes.MemberAccessMask) >= MethodAttributes.Family)
                Print(
                    "member",
                    reader.GetString(method.Name)
                        + spelling.GetFunctionPointerType(method.DecodeSignature(spelling, null))
                );
        foreach (FieldDefinition field in type.GetFields().Select(reader.GetFieldDefinition))
        {
            if ((field.Attributes & FieldAttributes.FieldAccessMask) < FieldAttributes.Family)
                continue;
            string value = field.GetDefaultValue().IsNil
                ? ""
                : Convert.ToHexString(reader.GetBlobBytes(reader.GetConstant(field.GetDefaultValue()).Value));
            Print("member", $"{reader.GetString(field.Name)} {field.DecodeSignature(spelling, null)} {value}");
        }
    }
}

class Spelling(MetadataReader reader) : ISignatureTypeProvider<string, object>
{
    public string Of(EntityHandle handle) =>
        handle.Kind switch
        {
            HandleKind.TypeDefinition => GetTypeFromDefinition(reader, (TypeDefinitionHandle)handle, 0),
            HandleKind.TypeReference => GetTypeFromReference(reader, (TypeReferenceHandle)handle, 0),
            _ => GetTypeFromSpecification(reader, null, (TypeSpecificationHandle)handle, 0),
        };

    public string GetTypeFromDefinition(MetadataReader _, TypeDefinitionHandle handle, byte kind)
    {
        TypeDefinition type = reader.GetTypeDefinition(handle);
        return $"{(type.IsNested ? Of(type.GetDeclaringType()) : reader.GetString(type.Namespace))}.{reader.GetString(type.Name)}";
    }

    public string GetTypeFromReference(MetadataReader _, TypeReferenceHandle handle, byte kind)
    {
        TypeReference type = reader.GetTypeReference(handle);
        return $"{(type.Namespace.IsNil ? Of(type.ResolutionScope) : reader.GetString(type.Namespace))}.{reader.GetString(type.Name)}";
    }

    public string GetTypeFromSpecification(
        MetadataReader _,
        object context,
        TypeSpecificationHandle handle,
        byte kind
    ) => reader.GetTypeSpecification(handle).DecodeSignature(this, context);

    public string GetFunctionPointerType(MethodSignature<string> method) =>
        $"`{method.GenericParameterCount}({string.Join(",", method.ParameterTypes)}) {method.ReturnType}{(method.Header.IsInstance ? "" : " static")}";

    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();

    public string GetSZArrayType(string element) => element + "[]";

    public string GetArrayType(string element, ArrayShape shape) => $"{element}[{shape.Rank}]";

    public string GetByReferenceType(string element) => element + "&";

    public string GetPointerType(string element) => element + "*";

    public string GetPinnedType(string element) => element;

    public string GetModifiedType(string modifier, string type, bool isRequired) => $"{type} mod({modifier})";

    public string GetGenericInstantiation(string generic, ImmutableArray<string> arguments) =>
        $"{generic}<{string.Join(",", arguments)}>";

    public string GetGenericTypeParameter(object context, int index) => $"!{index}";

    public string GetGenericMethodParameter(object context, int index) => $"!!{index}";
}
