// Reads an assembly with Mono.Cecil and writes it again.
using Mono.Cecil;

using var module = ModuleDefinition.ReadModule(args[0]);
module.Write(args[1]);
