namespace System;

public sealed partial class String
{
    public static string Concat(string str0, string str1) =>
        IsNullOrEmpty(str0) ? str1 ?? ""
        : IsNullOrEmpty(str1) ? str0
        : Scratch.Keep(Scratch.Join(str0, str1));

    public static string Concat(string str0, string str1, string str2) =>
        IsNullOrEmpty(str2) ? Concat(str0, str1) : Concat(Glue(str0, str1), str2);

    public static string Concat(string str0, string str1, string str2, string str3) =>
        IsNullOrEmpty(str2) ? Concat(str0, str1, str3) : Concat(Glue(str0, str1), str2, str3);

    /// <summary>Scratch text, unless one side is all of it.</summary>
    private static string Glue(string left, string right) =>
        IsNullOrEmpty(left) ? right
        : IsNullOrEmpty(right) ? left
        : Scratch.Join(left, right);

    public static string Concat(object arg0) => arg0?.ToString() ?? "";

    public static string Concat(object arg0, object arg1) => Concat(arg0?.ToString(), arg1?.ToString());

    public static string Concat(object arg0, object arg1, object arg2) =>
        Concat(arg0?.ToString(), arg1?.ToString(), arg2?.ToString());

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) =>
        Concat(str0, str1, default, default);

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2) =>
        Concat(str0, str1, str2, default);

    public static string Concat(
        ReadOnlySpan<char> str0,
        ReadOnlySpan<char> str1,
        ReadOnlySpan<char> str2,
        ReadOnlySpan<char> str3
    ) =>
        Scratch.Keep(
            Scratch.Join(Scratch.Join(Scratch.Of(str0), Scratch.Of(str1)), Scratch.Of(str2), Scratch.Of(str3))
        );

    public static string Concat(params string[] values)
    {
        Check.NotNull(values);
        return JoinSpan<string>("", values);
    }

    public static string Concat(params ReadOnlySpan<string> values) => JoinSpan("", values);

    public static string Concat(params object[] args)
    {
        Check.NotNull(args);
        return Concat((ReadOnlySpan<object>)args);
    }

    public static string Concat(params ReadOnlySpan<object> args)
    {
        if (args.Length > 1)
            Engine.Count<string[]>(24 + 8 * args.Length);
        return JoinSpan("", args);
    }

    public static string Concat(IEnumerable<string> values) => JoinItems("", values);

    public static string Concat<T>(IEnumerable<T> values) => JoinItems("", values);

    public static string Join(char separator, params string[] value) => Join(Scratch.Of(separator), value);

    public static string Join(char separator, params object[] values) => Join(Scratch.Of(separator), values);

    public static string Join(char separator, params ReadOnlySpan<string> value) =>
        JoinSpan(Scratch.Of(separator), value);

    public static string Join(char separator, params ReadOnlySpan<object> values) =>
        JoinSpan(Scratch.Of(separator), values);

    public static string Join(char separator, string[] value, int startIndex, int count) =>
        Join(Scratch.Of(separator), value, startIndex, count);

    public static string Join<T>(char separator, IEnumerable<T> values) => Join(Scratch.Of(separator), values);

    public static string Join(string separator, params string[] value)
    {
        Check.NotNull(value);
        return JoinSpan<string>(separator, value);
    }

    public static string Join(string separator, params object[] values)
    {
        Check.NotNull(values);
        return JoinSpan<object>(separator, values);
    }

    public static string Join(string separator, params ReadOnlySpan<string> value) => JoinSpan(separator, value);

    public static string Join(string separator, params ReadOnlySpan<object> values) => JoinSpan(separator, values);

    public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);

    public static string Join(string separator, string[] value, int startIndex, int count)
    {
        Check.NotNull(value);
        Check.NotBelowZero(startIndex);
        Check.NotBelowZero(count);
        Check.AtMost(startIndex, value.Length - count);
        return JoinSpan(separator, new ReadOnlySpan<string>(value, startIndex, count));
    }

    public static string Join<T>(string separator, IEnumerable<T> values)
    {
        if (typeof(T) == typeof(string) && values is List<T> or T[])
            return JoinSpan<T>(
                separator,
                values is T[] array ? new ReadOnlySpan<T>(array) : CollectionsMarshal.AsSpan((List<T>)values)
            );
        return JoinItems(separator, values);
    }

    private static string JoinItems<T>(string separator, IEnumerable<T> values)
    {
        Check.NotNull(values);
        using IEnumerator<T> items = values.GetEnumerator();
        if (!items.MoveNext())
            return "";
        T first = items.Current;
        string text = ItemText(first);
        if (!items.MoveNext())
            return typeof(T).IsValueType && first is ISpanFormattable ? first.ToString() : text;
        do text = Scratch.Join(text, separator ?? "", ItemText(items.Current));
        while (items.MoveNext());
        return Scratch.Keep(text);
    }

    private static string ItemText<T>(T item) =>
        typeof(T).IsValueType && item is ISpanFormattable ? Scratch.Format(item) : item?.ToString() ?? "";

    private static string JoinSpan<T>(string separator, ReadOnlySpan<T> values)
    {
        if (values.IsEmpty)
            return "";
        string text = values[0]?.ToString() ?? "";
        for (int i = 1; i < values.Length; i++)
            text = Scratch.Join(text, separator ?? "", ItemText(values[i]));
        return values.Length == 1 ? text : Scratch.Keep(text);
    }

    public static string Format(string format, object arg0) => Format(null, format, [arg0]);

    public static string Format(string format, object arg0, object arg1) => Format(null, format, [arg0, arg1]);

    public static string Format(string format, object arg0, object arg1, object arg2) =>
        Format(null, format, [arg0, arg1, arg2]);

    public static string Format(string format, params object[] args) => Format((IFormatProvider)null, format, args);

    public static string Format(string format, params ReadOnlySpan<object> args) => Format(null, format, args);

    public static string Format(IFormatProvider provider, string format, object arg0) =>
        Format(provider, format, [arg0]);

    public static string Format(IFormatProvider provider, string format, object arg0, object arg1) =>
        Format(provider, format, [arg0, arg1]);

    public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        Format(provider, format, [arg0, arg1, arg2]);

    public static string Format(IFormatProvider provider, string format, params object[] args) =>
        Format(provider, format, CompositeFormatting.Arguments(format, args));

    public static string Format(IFormatProvider provider, string format, params ReadOnlySpan<object> args) =>
        Scratch.Keep(CompositeFormatting.Apply(provider, format, args));
}
