namespace System.Text;

public sealed partial class StringBuilder
{
    public StringBuilder Append(char value)
    {
        int at = Extend(1);
        _buffer[at] = value;
        return this;
    }

    public StringBuilder Append(char value, int repeatCount)
    {
        Check.NotBelowZero(repeatCount);
        int at = Extend(repeatCount);
        Span[at..].Fill(value);
        return this;
    }

    public StringBuilder Append(string value)
    {
        if (!string.IsNullOrEmpty(value))
        {
            int at = Extend(value.Length);
            value.CopyCore(0, ref _buffer[at], value.Length);
        }
        return this;
    }

    public StringBuilder Append(ReadOnlySpan<char> value)
    {
        int at = Extend(value.Length);
        value.CopyTo(Span[at..]);
        return this;
    }

    public StringBuilder Append(ReadOnlyMemory<char> value) => Append(value.Span);

    public StringBuilder Append(char[] value) => Append((ReadOnlySpan<char>)value);

    public StringBuilder Append(object value) => Append(value?.ToString());

    public StringBuilder Append(StringBuilder value) => value is null ? this : Append(value, 0, value.Length);

    public unsafe StringBuilder Append(char* value, int valueCount) =>
        Append(new ReadOnlySpan<char>(value, valueCount));

    public StringBuilder Append(string value, int startIndex, int count)
    {
        CheckPart(value, value?.Length, startIndex, count);
        return count == 0 ? this : Append(Scratch.Slice(value, startIndex, count));
    }

    public StringBuilder Append(char[] value, int startIndex, int charCount)
    {
        CheckPart(value, value?.Length, startIndex, charCount);
        return Append(value.AsSpan(startIndex, charCount));
    }

    public StringBuilder Append(StringBuilder value, int startIndex, int count)
    {
        CheckPart(value, value?.Length, startIndex, count);
        return count == 0 ? this
            : value == this ? Append(ToString(startIndex, count))
            : Append(value.Span.Slice(startIndex, count));
    }

    private static void CheckPart(object value, int? length, int startIndex, int count)
    {
        Check.NotBelowZero(startIndex);
        Check.NotBelowZero(count);
        if (startIndex != 0 || count != 0)
            Check.NotNull(value);
        if (count > 0 && startIndex > length - count)
            throw Errors.Position(nameof(startIndex));
    }

    /// <summary>.NET formats in place when the last chunk has room, and otherwise makes a string first.</summary>
    private StringBuilder AppendValue<T>(T value)
    {
        string text = Scratch.Format(value);
        return Append(text.Length <= _capacity - _length ? text : value.ToString());
    }

    public StringBuilder AppendLine() => Append('\n');

    public StringBuilder AppendLine(string value) => Append(value).AppendLine();

    public StringBuilder AppendFormat(string format, object arg0) => AppendFormat(null, format, [arg0]);

    public StringBuilder AppendFormat(string format, object arg0, object arg1) =>
        AppendFormat(null, format, [arg0, arg1]);

    public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
        AppendFormat(null, format, [arg0, arg1, arg2]);

    public StringBuilder AppendFormat(string format, params object[] args) =>
        AppendFormat((IFormatProvider)null, format, args);

    public StringBuilder AppendFormat(string format, params ReadOnlySpan<object> args) =>
        AppendFormat(null, format, args);

    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) =>
        AppendFormat(provider, format, [arg0]);

    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1) =>
        AppendFormat(provider, format, [arg0, arg1]);

    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        AppendFormat(provider, format, [arg0, arg1, arg2]);

    public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args) =>
        AppendFormat(provider, format, CompositeFormatting.Arguments(format, args));

    public StringBuilder AppendFormat(IFormatProvider provider, string format, params ReadOnlySpan<object> args)
    {
        for (var items = new FormatItems(format, this); items.MoveNext(); )
        {
            object value = items.Pick(args);
            string text = items.Width > 0 ? null : CompositeFormatting.Hole(value, items.Format, provider);
            // .NET formats in place only when no padding comes first, and the last chunk has room.
            if (text is null || (value is ISpanFormattable && text.Length > _capacity - _length))
                text = CompositeFormatting.HoleApart(value, items.Format, provider);
            AppendAligned(text, items.Width);
        }
        return this;
    }

    internal void AppendAligned(string text, int width) =>
        Append(' ', Math.Max(width - text.Length, 0)).Append(text).Append(' ', Math.Max(-width - text.Length, 0));

    public StringBuilder AppendJoin(string separator, params string[] values) =>
        AppendJoin(separator, (object[])values);

    public StringBuilder AppendJoin(string separator, params object[] values)
    {
        Check.NotNull(values);
        return AppendJoin(separator, new ReadOnlySpan<object>(values));
    }

    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<string> values) =>
        AppendJoin(separator, ReadOnlySpan<object>.CastUp(values));

    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<object> values)
    {
        for (int i = 0; i < values.Length; i++)
            Append(i == 0 ? null : separator).Append(values[i]);
        return this;
    }

    public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values)
    {
        Check.NotNull(values);
        string before = null;
        foreach (T value in values)
        {
            Append(before).Append(value?.ToString());
            before = separator;
        }
        return this;
    }

    public StringBuilder AppendJoin(char separator, params string[] values) =>
        AppendJoin(Scratch.Of(separator), values);

    public StringBuilder AppendJoin(char separator, params object[] values) =>
        AppendJoin(Scratch.Of(separator), values);

    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<string> values) =>
        AppendJoin(Scratch.Of(separator), values);

    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<object> values) =>
        AppendJoin(Scratch.Of(separator), values);

    public StringBuilder AppendJoin<T>(char separator, IEnumerable<T> values) =>
        AppendJoin(Scratch.Of(separator), values);

    // By the time that these run, the handler has appended everything.
    public StringBuilder Append([InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) =>
        this;

    public StringBuilder Append(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", nameof(provider))] ref AppendInterpolatedStringHandler handler
    ) => this;

    public StringBuilder AppendLine(
        [InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler
    ) => AppendLine();

    public StringBuilder AppendLine(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", nameof(provider))] ref AppendInterpolatedStringHandler handler
    ) => AppendLine();

    [InterpolatedStringHandler]
    public partial struct AppendInterpolatedStringHandler
    {
        private readonly StringBuilder _builder;
        private readonly IFormatProvider _provider;

        public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder) =>
            _builder = stringBuilder;

        public AppendInterpolatedStringHandler(
            int literalLength,
            int formattedCount,
            StringBuilder stringBuilder,
            IFormatProvider provider
        )
        {
            _builder = stringBuilder;
            _provider = provider;
        }

        public void AppendLiteral(string value) => _builder.Append(value);

        private void AppendAligned(string text, int width) => _builder.AppendAligned(text, width);
    }
}
