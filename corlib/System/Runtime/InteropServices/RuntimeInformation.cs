namespace System.Runtime.InteropServices;

public enum Architecture
{
    X86,
    X64,
    Arm,
    Arm64,
    Wasm,
}

public readonly struct OSPlatform : IEquatable<OSPlatform>
{
    private readonly string _name;

    private OSPlatform(string name) => _name = name;

    public static OSPlatform FreeBSD => new("FREEBSD");
    public static OSPlatform Linux => new("LINUX");
    public static OSPlatform OSX => new("OSX");
    public static OSPlatform Windows => new("WINDOWS");

    public static OSPlatform Create(string osPlatform) => new(osPlatform);

    public bool Equals(OSPlatform other) => string.Equals(_name, other._name, StringComparison.OrdinalIgnoreCase);

    public override string ToString() => _name ?? "";
}

public static class RuntimeInformation
{
    public static string FrameworkDescription => $".NET {Environment.Version}";
    public static string RuntimeIdentifier => "linux-x64";
    public static Architecture OSArchitecture => Architecture.X64;
    public static Architecture ProcessArchitecture => Architecture.X64;

    public static bool IsOSPlatform(OSPlatform osPlatform) => osPlatform.Equals(OSPlatform.Linux);
}

/// <summary>No object is one of COM's.</summary>
public abstract class ComWrappers
{
    private ComWrappers() { }

    public static bool TryGetComInstance(object obj, out nint unknown) => Result.None(out unknown);
}
