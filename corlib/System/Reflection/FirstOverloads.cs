namespace System.Reflection;

/// <summary>When a method's name is ambiguous, .NET's message shows the overload that it declares first.</summary>
internal static partial class FirstOverloads
{
    /// <summary>For all the public overloads that a type of this library has of one name. Null if the table has no other.</summary>
    public static string Of(MethodInfo[] found)
    {
        if (found is not [{ IsPublic: true } ours, ..] || ours.DeclaringType.Assembly != typeof(object).Assembly)
            return null;
        Type owner = ours.DeclaringType.IsGenericType
            ? ours.DeclaringType.GetGenericTypeDefinition()
            : ours.DeclaringType;
        MethodInfo[] all = Array.FindAll(owner.GetMethods(), method => method.Name == ours.Name);
        string line = found.Length < all.Length ? null : LineFor($"{owner} ", $" {ours.Name}");
        if (line is null || owner == ours.DeclaringType)
            return line;
        return
            Array.Find(all, method => line == $"{owner} {method}") is { } open
            && Array.Find(found, open.HasSameMetadataDefinitionAs) is { } closed
            ? $"{closed.DeclaringType} {closed}"
            : line;
    }

    private static string[] Lines => field ??= Scratch.OfUtf8(Table).Split('\n');

    private static string LineFor(string owner, string name) =>
        Array.Find(Lines, line =>
            line.StartsWith(owner, StringComparison.Ordinal) && (line.Contains(name + "(") || line.Contains(name + "["))
        );
}
