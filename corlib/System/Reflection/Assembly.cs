namespace System.Reflection;

/// <summary>Only its name.</summary>
public class Assembly
{
    internal Assembly(string fullName) => FullName = fullName;

    public string FullName { get; }

    public AssemblyName GetName() => new(FullName);

    public override string ToString() => FullName;

    public override bool Equals(object o) => o is Assembly other && FullName == other.FullName;

    public override int GetHashCode() => FullName.GetHashCode();

    public static bool operator ==(Assembly left, Assembly right) => Equals(left, right);

    public static bool operator !=(Assembly left, Assembly right) => !Equals(left, right);
}

public sealed class AssemblyName : ICloneable
{
    internal AssemblyName(string fullName) => FullName = fullName;

    public string FullName { get; }
    public string Name => FullName.Split(',')[0];

    public object Clone() => MemberwiseClone();

    public override string ToString() => FullName;
}
