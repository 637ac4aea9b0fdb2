// expand: Input=string
// expand: Input=ReadOnlySpan<char> SPAN

namespace System;

public abstract partial class Enum
{
    private static ulong ParseBits(Type enumType, Input value, bool ignoreCase)
    {
#if !SPAN
        Check.NotNull(value);
#endif
        return EnumText.Parse(enumType, value, ignoreCase);
    }

    public static object Parse(Type enumType, Input value) => Parse(enumType, value, false);

    public static object Parse(Type enumType, Input value, bool ignoreCase) =>
        ToObject(enumType, ParseBits(enumType, value, ignoreCase));

    public static TEnum Parse<TEnum>(Input value)
        where TEnum : struct => Parse<TEnum>(value, false);

    public static TEnum Parse<TEnum>(Input value, bool ignoreCase)
        where TEnum : struct => FromBits<TEnum>(ParseBits(typeof(TEnum), value, ignoreCase));

    public static bool TryParse(Type enumType, Input value, out object result) =>
        TryParse(enumType, value, false, out result);

    public static bool TryParse(Type enumType, Input value, bool ignoreCase, out object result) =>
        EnumText.Read(enumType, value, ignoreCase, out ulong bits) == ParseOutcome.Parsed
            ? Result.Some(ToObject(enumType, bits), out result)
            : Result.None(out result);

    public static bool TryParse<TEnum>(Input value, out TEnum result)
        where TEnum : struct => TryParse(value, false, out result);

    public static bool TryParse<TEnum>(Input value, bool ignoreCase, out TEnum result)
        where TEnum : struct =>
        EnumText.Read(typeof(TEnum), value, ignoreCase, out ulong bits) == ParseOutcome.Parsed
            ? Result.Some(FromBits<TEnum>(bits), out result)
            : Result.None(out result);
}
