// Reads an assembly with Mono.Cecil and writes it again; with a third argument, with everything made public.
using Mono.Cecil;

using var module = ModuleDefinition.ReadModule(args[0]);
if (args.Length > 2) Publicize(module);
module.Write(args[1]);

static void Publicize(ModuleDefinition module)
{
    foreach (var type in module.GetTypes())
    {
        if (type.IsNested) type.IsNestedPublic = true;
        else if (type.Name != "<Module>") type.IsPublic = true;
        foreach (var method in type.Methods) method.IsPublic = true;
        foreach (var field in type.Fields) field.IsPublic = true;
    }
}
