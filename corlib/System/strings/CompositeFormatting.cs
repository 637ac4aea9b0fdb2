namespace System;

/// <summary>Formats such as `{0,-8:F2}`.</summary>
internal static class CompositeFormatting
{
    public static ReadOnlySpan<object> Arguments(string format, object[] args) =>
        args ?? throw new ArgumentNullException(format is null ? nameof(format) : nameof(args));

    /// <summary>Scratch text for one hole, from the provider's own formatter if it has one.</summary>
    public static string Hole<T>(T value, string format, IFormatProvider provider) =>
        Custom(value, format, provider) ?? Scratch.Format(value, format, provider);

    /// <summary>For a hole that .NET cannot write in place: it makes strings of the format and of the value.</summary>
    public static string HoleApart(object value, string format, IFormatProvider provider) =>
        Custom(value, format, provider)
        ?? (
            value is IFormattable formattable
                ? formattable.ToString(format is null ? null : Scratch.Keep(format), provider)
                : value?.ToString()
        )
        ?? "";

    private static string Custom<T>(T value, string format, IFormatProvider provider) =>
        provider is not (null or CultureInfo) && provider.GetFormat(typeof(ICustomFormatter)) is ICustomFormatter custom
            ? custom.Format(format, value, provider)
            : null;

    /// <summary>Gives scratch text.</summary>
    public static string Apply(IFormatProvider provider, string format, ReadOnlySpan<object> args)
    {
        var items = new FormatItems(format, null);
        while (items.MoveNext())
        {
            object value = items.Pick(args);
            string text =
                items.Width > 0 ? HoleApart(value, items.Format, provider) : Hole(value, items.Format, provider);
            items.Put(Scratch.Align(text, items.Width));
        }
        return items.Text;
    }
}

/// <summary>Steps through the items of a format. What lies between them goes to the builder, or else to `Text`.</summary>
internal struct FormatItems(string format, StringBuilder builder)
{
    private const int NumberLimit = 1_000_000;
    private const string Unclosed = "Format item ends prematurely.";

    private readonly string _format = format ?? throw new ArgumentNullException(nameof(format));
    private int _at;

    public string Text = "";
    public int Index,
        Width;
    public string Format;

    public static FormatException TooFew() =>
        new("Index (zero based) must be greater than or equal to zero and less than the size of the argument list.");

    public readonly object Pick(ReadOnlySpan<object> args) => Index < args.Length ? args[Index] : throw TooFew();

    public void Put(string text)
    {
        if (builder is null)
            Text = Scratch.Join(Text, text);
        else
            builder.Append(text);
    }

    public bool MoveNext()
    {
        int literal = _at;
        for (; _at < _format.Length; _at++)
        {
            char brace = _format[_at];
            if (brace is not ('{' or '}'))
                continue;
            Put(Scratch.Slice(_format, literal, _at - literal));
            if (Advance() == brace)
            {
                Put(Scratch.Of(brace));
                literal = _at + 1;
                continue;
            }
            if (brace == '}')
                throw Fault("Unexpected closing brace without a corresponding opening brace.");
            ReadItem();
            return true;
        }
        Put(Scratch.Slice(_format, literal, _at - literal));
        return false;
    }

    /// <summary>Moves from the first digit of an item past its closing brace.</summary>
    private void ReadItem()
    {
        Index = ReadNumber();
        Width = 0;
        if (_format[_at] == ',')
        {
            while (Advance() == ' ') { }
            bool left = _format[_at] == '-';
            if (left)
                Advance();
            Width = ReadNumber() * (left ? -1 : 1);
        }
        int start = _at + 1;
        if (_format[_at] is not (':' or '}'))
            throw Fault(Unclosed);
        while (_format[_at] != '}')
            if (Advance() == '{')
                throw Fault(Unclosed);
        Format = _at > start ? Scratch.Slice(_format, start, _at - start) : null;
        _at++;
    }

    private int ReadNumber()
    {
        if (!char.IsAsciiDigit(_format[_at]))
            throw Fault("Expected an ASCII digit.");
        int number = 0;
        for (; char.IsAsciiDigit(_format[_at]) && number < NumberLimit; Advance())
            number = number * 10 + _format[_at] - '0';
        while (_format[_at] == ' ')
            Advance();
        return number;
    }

    private char Advance() => ++_at < _format.Length ? _format[_at] : throw Fault(Unclosed);

    private readonly FormatException Fault(string reason) =>
        new($"Input string was not in a correct format. Failure to parse near offset {_at}. {reason}");
}
