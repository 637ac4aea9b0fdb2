namespace System.Reflection;

public sealed class AssemblyName : ICloneable
{
    private byte[] _publicKeyToken;

    public AssemblyName() { }

    public AssemblyName(string assemblyName)
    {
        ArgumentException.ThrowIfNullOrEmpty(assemblyName);
        string[] parts = assemblyName.Split(',', StringSplitOptions.TrimEntries);
        Name = parts[0];
        foreach (string part in parts[1..])
        {
            if (part.Split('=', StringSplitOptions.TrimEntries) is not [var key, var value])
                throw new IO.FileLoadException("The given assembly name was invalid.");
            switch (key.ToLowerInvariant())
            {
                case "version":
                    Version = new(value);
                    break;
                case "culture":
                    CultureName = value == "neutral" ? "" : value;
                    break;
                case "publickeytoken":
                    _publicKeyToken = value == "null" ? [] : Convert.FromHexString(value);
                    break;
            }
        }
    }

    public string Name { get; set; }
    public Version Version { get; set; }
    public string CultureName { get; set; }

    public CultureInfo CultureInfo
    {
        get => CultureName is null ? null : CultureInfo.GetCultureInfo(CultureName);
        set => CultureName = value?.Name;
    }

    public string FullName =>
        Name
        + (Version is null ? "" : $", Version={Version}")
        + (CultureName is null ? "" : $", Culture={(CultureName == "" ? "neutral" : CultureName)}")
        + (
            _publicKeyToken is null
                ? ""
                : $", PublicKeyToken={(_publicKeyToken is [] ? "null" : Convert.ToHexString(_publicKeyToken).ToLowerInvariant())}"
        );

    public byte[] GetPublicKeyToken() => _publicKeyToken;

    public void SetPublicKeyToken(byte[] publicKeyToken) => _publicKeyToken = publicKeyToken;

    public object Clone() => MemberwiseClone();

    public override string ToString() => FullName;

    public static bool ReferenceMatchesDefinition(AssemblyName reference, AssemblyName definition) =>
        string.Equals(reference.Name, definition.Name, StringComparison.OrdinalIgnoreCase);
}
