// expand: Put=Write PutIf=WriteIf
// expand: Put=WriteLine PutIf=WriteLineIf
namespace System.Diagnostics;

public static partial class Debug
{
    public static void Put(string message) => s_provider?.Put(message);

    public static void Put(object value) => Put(value?.ToString());

    public static void Put(string message, string category) =>
        Put(category is null ? message : $"{category}: {message}");

    public static void Put(object value, string category) => Put(value?.ToString(), category);

    public static void PutIf(bool condition, string message) => PutIf(condition, message, null);

    public static void PutIf(bool condition, object value) => PutIf(condition, value, null);

    public static void PutIf(bool condition, string message, string category) =>
        PutIf(condition, (object)message, category);

    public static void PutIf(bool condition, object value, string category)
    {
        if (condition)
            Put(value, category);
    }

    public static void PutIf(
        bool condition,
        [InterpolatedStringHandlerArgument(nameof(condition))] ref WriteIfInterpolatedStringHandler message
    ) => PutIf(condition, message.Text);
}
