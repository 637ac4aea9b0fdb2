namespace System;

/// <summary>Enum values to scratch text and back.</summary>
internal static class EnumText
{
    public static string Format(Type type, ulong bits, string format)
    {
        EnumTable table = EnumTable.Of(type);
        return (
            string.IsNullOrEmpty(format) ? 'g'
            : format.Length == 1 ? format[0] | 0x20
            : 0
        ) switch
        {
            'g' => (table.IsFlags ? Flags(table, bits) : table.NameOf(bits)) ?? Number(table, bits),
            'f' => Flags(table, bits) ?? Number(table, bits),
            'd' => Number(table, bits),
            'x' => Scratch.Align(Scratch.Format(bits, "X"), table.Bits / 4, '0'),
            _ => throw new FormatException(
                "Format string can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\"."
            ),
        };
    }

    private static string Number(EnumTable table, ulong bits) =>
        NumberText.Integer(table.Extend(bits), 64, table.IsSigned, null, null);

    /// <summary>Takes the largest constants first. Null if some bits have no name.</summary>
    private static string Flags(EnumTable table, ulong bits)
    {
        if (bits == 0)
            return table.NameOf(0);
        string text = null;
        for (int i = table.Values.Length - 1; i >= 0 && bits != 0; i--)
        {
            ulong flag = table.Values[i];
            if (flag == 0 || (bits & flag) != flag)
                continue;
            bits -= flag;
            text = text is null ? table.Names[i] : Scratch.Join(table.Names[i], ", ", text);
        }
        return bits == 0 ? text : null;
    }

    public static ParseOutcome Read(Type type, ReadOnlySpan<char> text, bool ignoreCase, out ulong bits)
    {
        EnumTable table = EnumTable.Of(type);
        ParseOutcome outcome = NumberText.ReadInteger(
            Scratch.Of(text.TrimStart()),
            NumberStyles.Integer,
            null,
            table.Bits,
            table.IsSigned,
            out long number
        );
        bits = (ulong)number;
        if (outcome != ParseOutcome.BadFormat)
            return outcome;
        foreach (Range part in text.Split(','))
        {
            ReadOnlySpan<char> name = text[part].Trim();
            int at = 0;
            while (
                at < table.Names.Length
                && !name.Equals(
                    table.Names[at],
                    ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal
                )
            )
                at++;
            if (at == table.Names.Length)
            {
                bits = 0;
                return ParseOutcome.BadFormat;
            }
            bits |= table.Values[at];
        }
        return ParseOutcome.Parsed;
    }

    public static ulong Parse(Type type, ReadOnlySpan<char> value, bool ignoreCase)
    {
        ParseOutcome outcome = Read(type, value, ignoreCase, out ulong bits);
        if (outcome == ParseOutcome.Parsed)
            return bits;
        if (outcome == ParseOutcome.Overflow)
            throw Errors.Overflow(type.GetEnumUnderlyingType());
        throw value.IsWhiteSpace()
            ? new ArgumentException("Must specify valid information for parsing in the string.", nameof(value))
            : new ArgumentException($"Requested value '{value.TrimStart()}' was not found.");
    }
}
