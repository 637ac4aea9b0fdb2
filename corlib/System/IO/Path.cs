namespace System.IO;

/// <summary>Linux's rules. These only work on text: the guest has no files.</summary>
public static class Path
{
    public static readonly char DirectorySeparatorChar = '/',
        AltDirectorySeparatorChar = '/',
        VolumeSeparatorChar = '/',
        PathSeparator = ':';

    public static char[] GetInvalidPathChars() => ['\0'];

    public static char[] GetInvalidFileNameChars() => ['\0', '/'];

    public static string GetRandomFileName() =>
        Random.Shared.GetString("abcdefghijklmnopqrstuvwxyz012345", 11).Insert(8, ".");

    public static string GetTempPath() => "/tmp/";

    public static bool IsPathRooted(string path) => path is ['/', ..];

    public static bool IsPathFullyQualified(string path) => IsPathRooted(path);

    public static bool EndsInDirectorySeparator(string path) => path is [.., '/'];

    public static string TrimEndingDirectorySeparator(string path) => path is [_, .., '/'] ? path[..^1] : path;

    public static string GetPathRoot(string path) =>
        path is null or "" ? null
        : IsPathRooted(path) ? "/"
        : "";

    public static string GetFileName(string path) => path?[(path.LastIndexOf('/') + 1)..];

    public static string GetFileNameWithoutExtension(string path) => ChangeExtension(GetFileName(path), null);

    public static string GetExtension(string path) =>
        path is null ? null
        : path[DotIn(path)..] is [_, _, ..] extension ? extension
        : "";

    public static bool HasExtension(string path) => GetExtension(path) is [_, ..];

    /// <summary>Where the extension starts, or else the length.</summary>
    private static int DotIn(string path) =>
        path.LastIndexOf('.') is var dot && dot > path.LastIndexOf('/') ? dot : path.Length;

    public static string ChangeExtension(string path, string extension) =>
        path is null or "" ? path : path[..DotIn(path)] + (extension is null or ['.', ..] ? "" : ".") + extension;

    public static string GetDirectoryName(string path)
    {
        if (path is null or "" or "/")
            return null;
        string folder = string.Join(
            '/',
            path[..Math.Max(path.LastIndexOf('/'), 0)].Split('/', StringSplitOptions.RemoveEmptyEntries)
        );
        return GetPathRoot(path) + folder;
    }

    public static string Join(string path1, string path2) =>
        path1 is null or "" or [.., '/'] || path2 is null or "" or ['/', ..] ? path1 + path2 : $"{path1}/{path2}";

    public static string Join(string path1, string path2, string path3) => Join(Join(path1, path2), path3);

    public static string Combine(string path1, string path2)
    {
        Check.NotNull(path1);
        Check.NotNull(path2);
        return IsPathRooted(path2) ? path2 : Join(path1, path2);
    }

    public static string Combine(string path1, string path2, string path3) => Combine(Combine(path1, path2), path3);

    public static string Combine(string path1, string path2, string path3, string path4) =>
        Combine(Combine(path1, path2, path3), path4);

    public static string Combine(params string[] paths) => Combine(paths.AsSpan());

    public static string Combine(params ReadOnlySpan<string> paths) =>
        paths.IsEmpty ? "" : Combine(Combine(paths[..^1]), paths[^1]);

    public static string Join(string path1, string path2, string path3, string path4) =>
        Join(Join(path1, path2, path3), path4);

    public static string Join(params string[] paths) => Join(paths.AsSpan());

    public static string Join(params ReadOnlySpan<string> paths) =>
        paths.IsEmpty ? "" : Join(Join(paths[..^1]), paths[^1]);

    public static ReadOnlySpan<char> GetFileName(ReadOnlySpan<char> path) => GetFileName(Scratch.Of(path));

    public static ReadOnlySpan<char> GetFileNameWithoutExtension(ReadOnlySpan<char> path) =>
        GetFileNameWithoutExtension(Scratch.Of(path));

    public static ReadOnlySpan<char> GetExtension(ReadOnlySpan<char> path) => GetExtension(Scratch.Of(path));

    public static ReadOnlySpan<char> GetDirectoryName(ReadOnlySpan<char> path) => GetDirectoryName(Scratch.Of(path));

    /// <summary>The folders of a path from the root, with no `.` or `..` among them.</summary>
    private static List<string> Steps(string path)
    {
        List<string> steps = [];
        if (!IsPathRooted(path))
            throw Engine.Lacks("a current directory, which a relative path needs");
        foreach (string step in path.Split('/'))
            if (step is not ("" or "." or ".."))
                steps.Add(step);
            else if (step == ".." && steps.Count > 0)
                steps.RemoveAt(steps.Count - 1);
        return steps;
    }

    public static string GetFullPath(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        return "/" + string.Join('/', Steps(path)) is var full && path[^1] == '/' && full != "/" ? full + "/" : full;
    }

    public static string GetFullPath(string path, string basePath) => GetFullPath(Combine(basePath, path));

    public static string GetRelativePath(string relativeTo, string path)
    {
        List<string> from = Steps(relativeTo),
            to = Steps(path);
        int shared = from.Span.CommonPrefixLength(to.Span);
        string route = string.Join('/', [.. Linq.Enumerable.Repeat("..", from.Count - shared), .. to[shared..]]);
        return route == "" ? "."
            : path[^1] == '/' && to.Count > shared ? route + "/"
            : route;
    }
}
