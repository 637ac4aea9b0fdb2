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
