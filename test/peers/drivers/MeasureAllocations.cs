// Prints the bytes that one call of each pattern in an assembly allocates, after warm-up.
using System;
using System.Linq;
using System.Reflection;

static class MeasureAllocations
{
    const int Calls = 1000;

    static void Main(string[] args)
    {
        var patterns = Assembly.LoadFrom(args[0]).GetExportedTypes()
            .Where(type => type.Namespace == "Patterns")
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly));
        foreach (MethodInfo pattern in patterns.OrderBy(method => method.MetadataToken))
        {
            var call = (Action)Delegate.CreateDelegate(typeof(Action), pattern);
            for (int i = 0; i < Calls; i++) call();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < Calls; i++) call();
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Console.WriteLine(pattern.DeclaringType.Name + "::" + pattern.Name + " " + (bytes + Calls - 1) / Calls);
        }
    }
}
