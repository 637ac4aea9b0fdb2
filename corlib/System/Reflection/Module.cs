namespace System.Reflection;

/// <summary>An assembly shows as one module.</summary>
public partial class Module
{
    internal Module(Assembly assembly) => Assembly = assembly;

    internal object Row => Assemblies.MainModule(Assembly.Row);
    public Assembly Assembly { get; }
    public string ScopeName => Rows.Name(Row);
    public string Name => ScopeName;

    public Type[] GetTypes() => Assembly.GetTypes();

    public override string ToString() => ScopeName;
}
