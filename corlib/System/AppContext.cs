using System.Reflection;

namespace System;

/// <summary>It starts empty: a `runtimeconfig.json` is not read.</summary>
public static class AppContext
{
    private static Dictionary<string, object> s_data;

    public static string BaseDirectory => "";

    public static object GetData(string name)
    {
        Check.NotNull(name);
        return s_data?.GetValueOrDefault(name);
    }

    public static void SetData(string name, object data)
    {
        Check.NotNull(name);
        (s_data ??= [])[name] = data;
    }

    public static void SetSwitch(string switchName, bool isEnabled) => SetData(switchName, isEnabled);

    public static bool TryGetSwitch(string switchName, out bool isEnabled)
    {
        ArgumentException.ThrowIfNullOrEmpty(switchName);
        object value = GetData(switchName);
        return value is bool chosen
            ? Result.Some(chosen, out isEnabled)
            : bool.TryParse(value as string, out isEnabled);
    }
}

public sealed class AppDomain
{
    private AppDomain() { }

    public static AppDomain CurrentDomain { get; } = new();
    public string BaseDirectory => AppContext.BaseDirectory;
    public string FriendlyName => Assembly.GetEntryAssembly().GetName().Name;
    public bool IsFullyTrusted => true;
    public bool IsHomogenous => true;

    public object GetData(string name) => AppContext.GetData(name);

    public void SetData(string name, object data) => AppContext.SetData(name, data);

    /// <summary>The class library, the program, and those of the program's references that are found.</summary>
    public Assembly[] GetAssemblies()
    {
        Assembly program = Assembly.GetEntryAssembly();
        HashSet<Assembly> all = [typeof(object).Assembly, program];
        foreach (AssemblyName name in program.GetReferencedAssemblies())
            if (Assembly.Of(Assemblies.Load(name.FullName)) is { } found)
                all.Add(found);
        return [.. all];
    }
}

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
