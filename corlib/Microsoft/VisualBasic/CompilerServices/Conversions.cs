namespace Microsoft.VisualBasic.CompilerServices;

/// <summary>`CStr`, `CInt` and the other conversions that are more than one instruction.</summary>
public sealed class Conversions
{
    private Conversions() { }

    public static string ToString(bool Value) => Value.ToString();

    public static string ToString(byte Value) => Value.ToString();

    public static string ToString(char Value) => Value.ToString();

    public static string ToString(short Value) => Value.ToString();

    public static string ToString(int Value) => Value.ToString();

    public static string ToString(uint Value) => Value.ToString();

    public static string ToString(long Value) => Value.ToString();

    public static string ToString(ulong Value) => Value.ToString();

    public static string ToString(float Value) => Value.ToString();

    public static string ToString(double Value) => Value.ToString();

    public static string ToString(decimal Value) => Value.ToString();

    public static string ToString(object Value) =>
        Value switch
        {
            null => null,
            Enum constant => constant.ToString("D"),
            IConvertible and not DateTime => Value.ToString(),
            _ => throw Lacks(Value),
        };

    public static char ToChar(string Value) => string.IsNullOrEmpty(Value) ? '\0' : Value[0];

    public static double ToDouble(string Value) => Read<double>(Value, "Double");

    public static decimal ToDecimal(string Value) => Read<decimal>(Value, "Decimal");

    public static int ToInteger(string Value) => checked((int)Math.Round(Read<double>(Value, "Integer")));

    public static long ToLong(string Value) => Convert.ToInt64(Read<decimal>(Value, "Long"));

    public static bool ToBoolean(string Value) =>
        bool.TryParse(Value, out bool result) ? result : Read<double>(Value ?? "", "Boolean") != 0;

    public static double ToDouble(object Value) =>
        Value is null or string ? ToDouble((string)Value) : Convert.ToDouble(Number(Value));

    public static decimal ToDecimal(object Value) =>
        Value is null or string ? ToDecimal((string)Value) : Convert.ToDecimal(Number(Value));

    public static int ToInteger(object Value) => checked((int)ToLong(Value));

    public static long ToLong(object Value) =>
        Value is null or string ? ToLong((string)Value) : Convert.ToInt64(Number(Value));

    public static bool ToBoolean(object Value) => Value is string text ? ToBoolean(text) : ToDouble(Value) != 0;

    public static T ToGenericParameter<T>(object Value) =>
        Value is null ? default
        : Value is T same ? same
        : throw Lacks(Value);

    private static object Number(object value) =>
        value is bool truth ? (truth ? -1 : 0)
        : Convert.GetTypeCode(value) is >= TypeCode.SByte and <= TypeCode.Decimal ? value
        : throw Lacks(value);

    private static Exception Lacks(object value) =>
        Engine.Lacks($"this Visual Basic conversion of a {value.GetType()}");

    private static T Read<T>(string text, string typeName)
        where T : INumberBase<T>
    {
        if (text is null)
            return T.Zero;
        if (text.TrimStart().StartsWith('&'))
            throw Engine.Lacks("Visual Basic's conversion of &H and &O text");
        return T.TryParse(text, NumberStyles.Any, null, out T value)
            ? value
            : throw new InvalidCastException($"Conversion from string \"{text}\" to type '{typeName}' is not valid.");
    }
}
