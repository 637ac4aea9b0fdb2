namespace System.Security;

public sealed class SecurityElement
{
    private SecurityElement() { }

    public static string Escape(string str) =>
        str
            ?.Replace("&", "&amp;")
            .Replace("<", "&lt;")
            .Replace(">", "&gt;")
            .Replace("\"", "&quot;")
            .Replace("'", "&apos;");
}
