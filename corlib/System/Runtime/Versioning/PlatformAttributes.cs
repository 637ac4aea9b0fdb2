namespace System.Runtime.Versioning;

public abstract class OSPlatformAttribute : Attribute
{
    private protected OSPlatformAttribute(string platformName) => PlatformName = platformName;

    public string PlatformName { get; }
}

public sealed class TargetPlatformAttribute(string platformName) : OSPlatformAttribute(platformName);

public sealed class SupportedOSPlatformAttribute(string platformName) : OSPlatformAttribute(platformName);

public sealed class UnsupportedOSPlatformAttribute(string platformName) : OSPlatformAttribute(platformName);
