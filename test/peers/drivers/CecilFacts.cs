// Prints what Mono.Cecil makes of references and attributes.
// Arguments: the folders to search, joined by colons, then the files.
using System;
using System.IO;
using System.Linq;
using System.Collections.Generic;
using Mono.Cecil;

class FolderResolver(string[] folders) : IAssemblyResolver
{
    readonly Dictionary<string, ModuleDefinition> opened = new();

    public ModuleDefinition Open(string path)
    {
        if (!opened.TryGetValue(path, out var module))
            opened[path] = module = ModuleDefinition.ReadModule(path, new ReaderParameters { AssemblyResolver = this });
        return module;
    }

    public AssemblyDefinition Resolve(AssemblyNameReference name)
    {
        var path = folders
            .SelectMany(folder => new[] { $"{folder}/{name.Name}.exe", $"{folder}/{name.Name}.dll" })
            .FirstOrDefault(File.Exists);
        return path == null ? throw new AssemblyResolutionException(name) : Open(path).Assembly;
    }

    public AssemblyDefinition Resolve(AssemblyNameReference name, ReaderParameters parameters) => Resolve(name);

    public void Dispose() { }
}

static class CecilFacts
{
    static readonly StreamWriter Output = new(Console.OpenStandardOutput());

    static void Main(string[] args)
    {
        var resolver = new FolderResolver(args[0].Split(':'));
        foreach (var path in args.Skip(1))
        {
            var module = resolver.Open(path);
            Output.WriteLine($"file\t{path}");
            foreach (var reference in module.GetTypeReferences().Concat(module.GetMemberReferences()))
                Print("reference", reference, () => reference.Resolve() is MemberReference found
                    ? $"{Path.GetFileName(found.Module.FileName)} {found.MetadataToken.ToInt32()}"
                    : null);
            foreach (var owner in Owners(module).Where(owner => owner.HasCustomAttributes))
                Print("attributes", owner, () => string.Join(" ", owner.CustomAttributes.Select(Describe)));
        }
        Output.Flush();
    }

    // What Cecil cannot work out is left out.
    static void Print(string kind, IMetadataTokenProvider subject, Func<string> fact)
    {
        try
        {
            if (fact() is string text) Output.WriteLine($"{kind}\t{subject.MetadataToken.ToInt32()}\t{text}");
        }
        catch (Exception) { }
    }

    static IEnumerable<ICustomAttributeProvider> Owners(ModuleDefinition module)
    {
        yield return module;
        if (module.Assembly != null) yield return module.Assembly;
        foreach (var type in module.GetTypes())
        {
            ICustomAttributeProvider[] owners = [
                type, .. type.GenericParameters, .. type.Interfaces, .. type.Fields, .. type.Properties, .. type.Events,
                .. type.Methods, .. type.Methods.SelectMany(method => method.Parameters),
            ];
            foreach (var owner in owners) yield return owner;
        }
    }

    static string Describe(CustomAttribute attribute)
    {
        var values = attribute.ConstructorArguments.Select(Value).ToList();
        if (!attribute.IsResolved) throw new NotSupportedException();
        values.AddRange(attribute.Fields.Concat(attribute.Properties).Select(named => $"{named.Name}={Value(named.Argument)}"));
        return $"{Name(attribute.AttributeType)}({string.Join(",", values)})";
    }

    static string Name(TypeReference type) => type.GetElementType().FullName.Replace('/', '+');

    static string Value(CustomAttributeArgument argument) => argument.Value switch
    {
        null => "null",
        CustomAttributeArgument boxed => Value(boxed),
        CustomAttributeArgument[] elements => $"[{string.Join(",", elements.Select(Value))}]",
        TypeReference type => $"typeof {Name(type)}",
        string text => $"'{Uri.EscapeDataString(text)}'",
        bool flag => flag ? "true" : "false",
        char character => $"{(int)character}",
        float or double => double.IsNaN(Convert.ToDouble(argument.Value))
            ? "NaN"
            : $"{BitConverter.DoubleToInt64Bits(Convert.ToDouble(argument.Value))}",
        var integer => $"{integer}",
    };
}
