using System.Reflection;

namespace System.Runtime.Loader;

/// <summary>There is only the default one.</summary>
public class AssemblyLoadContext
{
    private AssemblyLoadContext() { }

    public static AssemblyLoadContext Default { get; } = new();
    public static AssemblyLoadContext CurrentContextualReflectionContext => null;
    public string Name => "Default";
    public bool IsCollectible => false;

    public static AssemblyLoadContext GetLoadContext(Assembly assembly) => Default;
}
