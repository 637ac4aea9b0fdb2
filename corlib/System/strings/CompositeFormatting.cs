namespace System;

/// <summary>Formats such as `{0,-8:F2}`.</summary>
internal static class CompositeFormatting
{
    private const int NumberLimit = 1_000_000;
    private const string Unclosed = "Format item ends prematurely.";

    public static ReadOnlySpan<object> Arguments(string format, object[] args) =>
        args ?? throw new ArgumentNullException(format is null ? nameof(format) : nameof(args));

    /// <summary>Scratch text for one hole, from the provider's own formatter if it has one.</summary>
    public static string Hole<T>(T value, string format, IFormatProvider provider) =>
        provider is not (null or CultureInfo)
        && provider.GetFormat(typeof(ICustomFormatter)) is ICustomFormatter custom
        && custom.Format(format, value, provider) is { } text
            ? text
            : Scratch.Format(value, format, provider);

    /// <summary>Gives scratch text.</summary>
    public static string Apply(IFormatProvider provider, string format, ReadOnlySpan<object> args)
    {
        Check.NotNull(format);
        string text = "";
        int literal = 0;
        for (int at = 0; at < format.Length; at++)
        {
            char brace = format[at];
            if (brace is not ('{' or '}'))
                continue;
            text = Scratch.Join(text, Scratch.Slice(format, literal, at - literal));
            if (Advance(format, ref at) == brace)
            {
                literal = at;
                continue;
            }
            if (brace == '}')
                throw Fault(at, "Unexpected closing brace without a corresponding opening brace.");
            text = Scratch.Join(text, ReadItem(provider, format, ref at, args));
            literal = at + 1;
        }
        return Scratch.Join(text, Scratch.Slice(format, literal, format.Length - literal));
    }

    /// <summary>Moves from the first digit of an item to its closing brace.</summary>
    private static string ReadItem(IFormatProvider provider, string format, ref int at, ReadOnlySpan<object> args)
    {
        int index = ReadNumber(format, ref at),
            width = 0;
        if (format[at] == ',')
        {
            while (Advance(format, ref at) == ' ') { }
            bool left = format[at] == '-';
            if (left)
                Advance(format, ref at);
            width = ReadNumber(format, ref at) * (left ? -1 : 1);
        }
        int start = at + 1;
        if (format[at] is not (':' or '}'))
            throw Fault(at, Unclosed);
        while (format[at] != '}')
            if (Advance(format, ref at) == '{')
                throw Fault(at, Unclosed);
        if (index >= args.Length)
            throw new FormatException(
                "Index (zero based) must be greater than or equal to zero and less than the size of the argument list."
            );
        return Scratch.Align(
            Hole(args[index], at > start ? Scratch.Slice(format, start, at - start) : null, provider),
            width
        );
    }

    private static int ReadNumber(string format, ref int at)
    {
        if (!char.IsAsciiDigit(format[at]))
            throw Fault(at, "Expected an ASCII digit.");
        int number = 0;
        for (; char.IsAsciiDigit(format[at]) && number < NumberLimit; Advance(format, ref at))
            number = number * 10 + format[at] - '0';
        while (format[at] == ' ')
            Advance(format, ref at);
        return number;
    }

    private static char Advance(string format, ref int at) =>
        ++at < format.Length ? format[at] : throw Fault(at, Unclosed);

    private static FormatException Fault(int at, string reason) =>
        new($"Input string was not in a correct format. Failure to parse near offset {at}. {reason}");
}
