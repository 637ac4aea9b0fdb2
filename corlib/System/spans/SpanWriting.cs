// expand: Home=System Outer=MemoryExtensions Unit=char Destination=this~Span<char>
// expand: Home=System.Text.Unicode Outer=Utf8 Unit=byte Destination=Span<byte> UTF8
namespace Home;

public static partial class Outer
{
    public static bool TryWrite(
        Destination destination,
        [InterpolatedStringHandlerArgument(nameof(destination))] ref TryWriteInterpolatedStringHandler handler,
        out int written
    ) => handler.End(out written);

    public static bool TryWrite(
        Destination destination,
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument(nameof(destination), nameof(provider))]
            ref TryWriteInterpolatedStringHandler handler,
        out int written
    ) => handler.End(out written);

    [InterpolatedStringHandler]
    public ref partial struct TryWriteInterpolatedStringHandler
    {
        private readonly Span<Unit> _destination;
        private readonly IFormatProvider _provider;
        private int _length;
        private bool _fits;

        public TryWriteInterpolatedStringHandler(
            int literalLength,
            int formattedCount,
            Span<Unit> destination,
            out bool shouldAppend
        )
            : this(literalLength, formattedCount, destination, null, out shouldAppend) { }

        public TryWriteInterpolatedStringHandler(
            int literalLength,
            int formattedCount,
            Span<Unit> destination,
            IFormatProvider provider,
            out bool shouldAppend
        )
        {
            _destination = destination;
            _provider = provider;
            shouldAppend = _fits = literalLength <= destination.Length;
        }

        public bool AppendLiteral(string value)
        {
            int count = 0;
            _fits = _fits && Scratch.TryCopy(value, _destination[_length..], out count);
            _length += count;
            return _fits;
        }

#if UTF8
        public bool AppendFormatted(scoped ReadOnlySpan<byte> utf8Value) => AppendLiteral(Scratch.OfUtf8(utf8Value));
#endif

        private bool AppendAligned(string text, int width) => AppendLiteral(Scratch.Align(text, width));

        internal readonly bool End(out int length) =>
            _fits ? Result.Some(_length, out length) : Result.None(out length);
    }
}
