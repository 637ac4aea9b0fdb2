// expand: Self=Decoder Piecewise=PieceDecoder From=byte To=char Count=GetCharCount Get=GetChars Whole=Decode
// expand: Self=Encoder Piecewise=PieceEncoder From=char To=byte Count=GetByteCount Get=GetBytes Whole=Encode ENCODES
namespace System.Text;

public abstract class Self
{
#if ENCODES
    public abstract int Count(From[] input, int index, int count, bool flush);
    public abstract int Get(From[] input, int index, int count, To[] output, int outputIndex, bool flush);
#else
    public abstract int Count(From[] input, int index, int count);
    public abstract int Get(From[] input, int index, int count, To[] output, int outputIndex);

    public virtual int Count(From[] input, int index, int count, bool flush) => Count(input, index, count);

    public virtual int Get(From[] input, int index, int count, To[] output, int outputIndex, bool flush) =>
        Get(input, index, count, output, outputIndex);
#endif

    public virtual void Reset() { }

    public virtual int Count(ReadOnlySpan<From> input, bool flush) => Count(input.ToArray(), 0, input.Length, flush);

    public virtual int Get(ReadOnlySpan<From> input, Span<To> output, bool flush)
    {
        To[] buffer = Scratch.Array<To>(output.Length);
        int count = Get(input.ToArray(), 0, input.Length, buffer, 0, flush);
        buffer.AsSpan(0, count).CopyTo(output);
        return count;
    }

    public virtual void Convert(
        From[] input,
        int index,
        int count,
        To[] output,
        int outputIndex,
        int room,
        bool flush,
        out int used,
        out int written,
        out bool completed
    ) =>
        Convert(
            input.AsSpan(index, count),
            output.AsSpan(outputIndex, room),
            flush,
            out used,
            out written,
            out completed
        );

    /// <summary>Converts as much as there is room for.</summary>
    public virtual void Convert(
        ReadOnlySpan<From> input,
        Span<To> output,
        bool flush,
        out int used,
        out int written,
        out bool completed
    )
    {
        const int MostPerUnit = 4;
        used = input.Length;
        while (Count(input[..used], flush && used == input.Length) - output.Length is > 0 and var excess)
            if ((used -= Math.Max(excess / MostPerUnit, 1)) <= 0)
                throw new ArgumentException("Conversion buffer overflow.");
        completed = used == input.Length;
        written = Get(input[..used], output, flush && completed);
    }
}

/// <summary>Converts input that comes in pieces, holding back a character that is cut short until its rest comes.</summary>
internal sealed class Piecewise(Encoding encoding) : Self
{
    private From[] _held = [];

    public ReadOnlySpan<To> Take(ReadOnlySpan<From> piece, bool flush, bool isTrial = false)
    {
        ReadOnlySpan<From> all = _held is [] ? piece : (From[])[.. _held, .. piece];
        int whole = all.Length - (flush ? 0 : encoding.Unfinished(all));
        if (!isTrial)
            _held = all[whole..].ToArray();
        return encoding.Whole(all[..whole]);
    }

#if !ENCODES
    public override int Count(From[] input, int index, int count) => Count(input, index, count, false);

    public override int Get(From[] input, int index, int count, To[] output, int outputIndex) =>
        Get(input, index, count, output, outputIndex, false);
#endif

    public override int Count(From[] input, int index, int count, bool flush) =>
        Count(input.AsSpan(index, count), flush);

    public override int Count(ReadOnlySpan<From> input, bool flush) => Take(input, flush, isTrial: true).Length;

    public override int Get(From[] input, int index, int count, To[] output, int outputIndex, bool flush) =>
        Get(input.AsSpan(index, count), output.AsSpan(outputIndex), flush);

    public override int Get(ReadOnlySpan<From> input, Span<To> output, bool flush) =>
        encoding.Deliver(Take(input, flush), output);

    public override void Reset() => _held = [];
}
