namespace System.Text;

public sealed class CompositeFormat
{
    private CompositeFormat(string format)
    {
        Format = format;
        for (var items = new FormatItems(format, null); items.MoveNext(); )
            MinimumArgumentCount = Math.Max(MinimumArgumentCount, items.Index + 1);
    }

    public string Format { get; }
    public int MinimumArgumentCount { get; }

    public static CompositeFormat Parse(string format) => new(format);

    /// <summary>Appends to the builder, or with none gives scratch text. The first three arguments are not boxed.</summary>
    internal static string Apply<T0, T1, T2>(
        StringBuilder builder,
        IFormatProvider provider,
        CompositeFormat format,
        int count,
        T0 arg0,
        T1 arg1,
        T2 arg2,
        ReadOnlySpan<object> args
    )
    {
        Check.NotNull(format);
        if (count < format.MinimumArgumentCount)
            throw FormatItems.TooFew();
        var items = new FormatItems(format.Format, builder);
        while (items.MoveNext())
        {
            string text =
                !args.IsEmpty ? CompositeFormatting.Hole(items.Pick(args), items.Format, provider)
                : items.Index == 0 ? CompositeFormatting.Hole(arg0, items.Format, provider)
                : items.Index == 1 ? CompositeFormatting.Hole(arg1, items.Format, provider)
                : CompositeFormatting.Hole(arg2, items.Format, provider);
            items.Put(Scratch.Align(text, items.Width));
        }
        return items.Text;
    }
}
