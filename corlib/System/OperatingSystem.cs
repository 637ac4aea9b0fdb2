namespace System;

/// <summary>The guest is on Linux.</summary>
public sealed class OperatingSystem : ICloneable
{
    internal OperatingSystem() { }

    public PlatformID Platform => PlatformID.Unix;

    public static bool IsLinux() => true;

    public static bool IsAndroid() => false;

    public static bool IsBrowser() => false;

    public static bool IsFreeBSD() => false;

    public static bool IsIOS() => false;

    public static bool IsMacCatalyst() => false;

    public static bool IsMacOS() => false;

    public static bool IsTvOS() => false;

    public static bool IsWasi() => false;

    public static bool IsWindows() => false;

    public static bool IsWindowsVersionAtLeast(int major, int minor = 0, int build = 0, int revision = 0) => false;

    public object Clone() => new OperatingSystem();
}

public enum PlatformID
{
    Win32S,
    Win32Windows,
    Win32NT,
    WinCE,
    Unix,
    Xbox,
    MacOSX,
    Other,
}
