using System.Reflection;

namespace System.Resources;

/// <summary>Reads the neutral culture's `.resources`, which the assembly itself holds.</summary>
public class ResourceManager(string baseName, Assembly assembly)
{
    private ResourceSet Neutral =>
        field ??= new(assembly.GetManifestResourceStream($"{baseName}.resources") ?? throw NotEmbedded());

    public ResourceManager(Type resourceSource)
        : this(resourceSource.FullName, resourceSource.Assembly) { }

    public virtual string BaseName => baseName;

    public virtual string GetString(string name) => GetString(name, null);

    public virtual string GetString(string name, CultureInfo culture) => Neutral.GetString(name);

    public virtual object GetObject(string name) => GetObject(name, null);

    public virtual object GetObject(string name, CultureInfo culture) => Neutral.GetObject(name);

    public virtual ResourceSet GetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents) => Neutral;

    private Exception NotEmbedded() =>
        new MissingManifestResourceException(
            $"Could not find the resource \"{baseName}.resources\" among the resources \"{string.Join("\", \"", assembly.GetManifestResourceNames())}\" embedded in the assembly \"{assembly.GetName().Name}\", nor among the resources in any satellite assemblies for the specified culture. Perhaps the resources were embedded with an incorrect name."
        );
}
