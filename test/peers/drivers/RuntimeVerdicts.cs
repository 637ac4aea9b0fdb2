// Loads each type in a range of TypeDef rows, compiles its methods, and prints one verdict a type.
// Arguments: an assembly, the first row, the last row.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

Module module = Assembly.LoadFrom(args[0]).ManifestModule;
for (int row = int.Parse(args[1]); row <= int.Parse(args[2]); row++)
{
    try
    {
        Type type = module.ResolveType(0x02000000 | row);
        foreach (MethodBase method in type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared)))
        {
            if (method.IsAbstract || method.ContainsGenericParameters) continue;
            RuntimeHelpers.PrepareMethod(method.MethodHandle);
            // Some faults are compiled into a throw.
            if (method.Name == "Run" && method.GetParameters().Length == 0 && !((MethodInfo)method).ReturnType.IsByRef) method.Invoke(null, null);
        }
        Console.WriteLine("accepted");
    }
    catch (Exception error)
    {
        Console.WriteLine((error.InnerException ?? error).GetType().Name);
    }
}
