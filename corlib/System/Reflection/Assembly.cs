using System.IO;

namespace System.Reflection;

public partial class Assembly
{
    private static readonly Dictionary<object, Assembly> Known = [];

    private Assembly(object row) => Row = row;

    internal static Assembly Of(object row) =>
        row is null ? null : CollectionsMarshal.GetValueRefOrAddDefault(Known, row, out _) ??= new(row);

    private static Assembly OfCaller(int depth) => MethodBase.Of(Members.Caller(depth))?.DeclaringType.Assembly;

    public static Assembly GetExecutingAssembly() => OfCaller(0) ?? GetEntryAssembly();

    public static Assembly GetCallingAssembly() => OfCaller(1) ?? GetEntryAssembly();

    public static Assembly GetEntryAssembly() => Of(Assemblies.Entry());

    public static Assembly GetAssembly(Type type) => type.Assembly;

    public static Assembly Load(string assemblyString) => Load(new AssemblyName(assemblyString));

    public static Assembly LoadWithPartialName(string partialName) => Of(Assemblies.Load(partialName));

    public static Assembly Load(AssemblyName assemblyRef) =>
        Of(Assemblies.Load(assemblyRef.FullName))
        ?? throw new FileNotFoundException(
            $"Could not load file or assembly '{assemblyRef}'. The system cannot find the file specified.\n",
            assemblyRef.FullName
        );

    internal object Row { get; }
    public string FullName => Assemblies.FullName(Row);
    public MethodInfo EntryPoint => (MethodInfo)MethodBase.Of(Assemblies.EntryPoint(Row));
    public Module ManifestModule => field ??= new(this);
    public IEnumerable<Module> Modules => GetModules();
    public IEnumerable<TypeInfo> DefinedTypes => Array.ConvertAll(GetTypes(), type => (TypeInfo)type);
    public IEnumerable<Type> ExportedTypes => GetExportedTypes();
    public string ImageRuntimeVersion => Assemblies.MetadataVersion(Row);
    public bool IsDynamic => false;
    public bool IsCollectible => false;
    public bool ReflectionOnly => false;

    /// <summary>Empty, as for any assembly that was not loaded from a file: the guest has none.</summary>
    public string Location => "";

    public AssemblyName GetName() => new(FullName);

    public AssemblyName[] GetReferencedAssemblies() =>
        Array.ConvertAll(Assemblies.References(Row), name => new AssemblyName(name));

    public Module[] GetModules() => [ManifestModule];

    public Module[] GetModules(bool getResourceModules) => GetModules();

    public Type[] GetTypes() => Assemblies.Types(Row);

    public Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);

    public Type GetType(string name) => GetType(name, false);

    public Type GetType(string name, bool throwOnError) => GetType(name, throwOnError, false);

    public Type GetType(string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return Find(name, throwOnError, ignoreCase, anywhere: false);
    }

    internal Type Find(string name, bool throws, bool ignoreCase, bool anywhere)
    {
        bool IsAlike(Type type) => name.Equals(type.FullName, StringComparison.OrdinalIgnoreCase);
        Type found = Assemblies.Find(Row, name, anywhere);
        if (found is null && ignoreCase)
            found = Array.Find(
                [.. GetTypes(), .. anywhere ? typeof(object).Assembly.GetExportedTypes() : []],
                (Predicate<Type>)IsAlike
            );
        return found is null && throws
            ? throw new TypeLoadException($"Could not resolve type '{name}' in assembly '{FullName}'.")
            : found;
    }

    public object CreateInstance(string typeName) =>
        GetType(typeName) is { } type ? Activator.CreateInstance(type) : null;

    public string[] GetManifestResourceNames() => Assemblies.ResourceNames(Row);

    public ManifestResourceInfo GetManifestResourceInfo(string resourceName) =>
        Array.IndexOf(GetManifestResourceNames(), resourceName) < 0
            ? null
            : new(null, null, ResourceLocation.Embedded | ResourceLocation.ContainedInManifestFile);

    public Stream GetManifestResourceStream(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return Assemblies.Resource(Row, name) is { } bytes ? new MemoryStream(bytes, false) : null;
    }

    public Stream GetManifestResourceStream(Type type, string name) =>
        GetManifestResourceStream(type?.Namespace is { } space ? $"{space}.{name}" : name);

    public override string ToString() => FullName;
}
