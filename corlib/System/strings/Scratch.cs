namespace System;

/// <summary>Implemented by built-in values, so that formatting one allocates nothing.</summary>
internal interface ITextFormattable
{
    /// <summary>Gives scratch text.</summary>
    string Format(string format, IFormatProvider provider);
}

/// <summary>
/// Strings and arrays that are not counted as allocations. They stand for what .NET keeps on the stack or in a pool.
/// A program gets one only through `Keep`.
/// </summary>
internal static class Scratch
{
    /// <summary>A counted string with the same text.</summary>
    [MethodImpl(InternalCall)]
    public static extern string Keep(string text);

    [MethodImpl(InternalCall)]
    public static extern string Of(char value);

    [MethodImpl(InternalCall)]
    public static extern string Of(ReadOnlySpan<char> value);

    [MethodImpl(InternalCall)]
    public static extern string Join(string left, string right);

    [MethodImpl(InternalCall)]
    public static extern string Slice(string text, int start, int length);

    [MethodImpl(InternalCall)]
    public static extern string Repeat(char value, int count);

    [MethodImpl(InternalCall)]
    public static extern string Replace(string text, string oldValue, string newValue);

    /// <summary>By simple case mapping, which keeps the length.</summary>
    [MethodImpl(InternalCall)]
    public static extern string Upper(string text);

    [MethodImpl(InternalCall)]
    public static extern string Lower(string text);

    [MethodImpl(InternalCall)]
    public static extern T[] Array<T>(int length);

    /// <summary>The original itself if the text is unchanged.</summary>
    public static string Keep(string text, string original) => text == original ? original : Keep(text);

    public static T[] Copy<T>(ReadOnlySpan<T> items)
    {
        T[] copy = Array<T>(items.Length);
        items.CopyTo(copy);
        return copy;
    }

    public static string Join(string first, string second, string third) => Join(Join(first, second), third);

    /// <summary>A negative width aligns to the left.</summary>
    public static string Align(string text, int width, char padding = ' ') =>
        width > text.Length ? Join(Repeat(padding, width - text.Length), text)
        : -width > text.Length ? Join(text, Repeat(padding, -width - text.Length))
        : text;

    public static bool TryCopy(string text, Span<char> destination, out int charsWritten) =>
        text.TryCopyTo(destination) ? Result.Some(text.Length, out charsWritten) : Result.None(out charsWritten);

    public static string OfUtf8(ReadOnlySpan<byte> bytes) => Encoding.Decode(Encoding.Utf8Page, bytes);

    public static bool TryCopy(string text, Span<byte> utf8Destination, out int bytesWritten)
    {
        Span<byte> bytes = Encoding.Encode(Encoding.Utf8Page, text);
        return bytes.TryCopyTo(utf8Destination)
            ? Result.Some(bytes.Length, out bytesWritten)
            : Result.None(out bytesWritten);
    }

    /// <summary>A value as a hole in a format shows it. Never null.</summary>
    public static string Format<T>(T value, string format = null, IFormatProvider provider = null)
    {
        if (typeof(T) == typeof(string))
            return (string)(object)value ?? "";
        if (default(T) is Enum)
            return EnumText.Format(typeof(T), Enum.BitsAt(ref value), format);
        if (value is ITextFormattable)
            return ((ITextFormattable)value).Format(format, provider);
        if (value is ISpanFormattable)
            return FormatIntoSpan(value, format, provider);
        return (value is IFormattable ? ((IFormattable)value).ToString(format, provider) : value?.ToString()) ?? "";
    }

    private static string FormatIntoSpan<T>(T value, string format, IFormatProvider provider)
    {
        for (int room = 256; ; room *= 2)
        {
            Span<char> buffer = Array<char>(room);
            if (((ISpanFormattable)value).TryFormat(buffer, out int length, format, provider))
                return Of(buffer[..length]);
        }
    }
}
