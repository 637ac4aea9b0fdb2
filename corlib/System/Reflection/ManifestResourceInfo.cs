namespace System.Reflection;

[Flags]
public enum ResourceLocation
{
    Embedded = 1,
    ContainedInAnotherAssembly = 2,
    ContainedInManifestFile = 4,
}

public class ManifestResourceInfo(
    Assembly containingAssembly,
    string containingFileName,
    ResourceLocation resourceLocation
)
{
    public virtual Assembly ReferencedAssembly => containingAssembly;
    public virtual string FileName => containingFileName;
    public virtual ResourceLocation ResourceLocation => resourceLocation;
}
