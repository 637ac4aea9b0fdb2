using System.Buffers;

namespace System;

public static partial class MemoryExtensions
{
    public static int Split(
        this ReadOnlySpan<char> source,
        Span<Range> destination,
        char separator,
        StringSplitOptions options = default
    ) => Cut(source, destination, new() { One = Scratch.Of(separator) }, options);

    public static int Split(
        this ReadOnlySpan<char> source,
        Span<Range> destination,
        ReadOnlySpan<char> separator,
        StringSplitOptions options = default
    ) => Cut(source, destination, new() { One = Scratch.Of(separator) }, options);

    public static int SplitAny(
        this ReadOnlySpan<char> source,
        Span<Range> destination,
        ReadOnlySpan<char> separators,
        StringSplitOptions options = default
    ) => Cut(source, destination, new() { Chars = separators }, options);

    public static int SplitAny(
        this ReadOnlySpan<char> source,
        Span<Range> destination,
        ReadOnlySpan<string> separators,
        StringSplitOptions options = default
    ) => Cut(source, destination, new() { Many = separators }, options);

    private static int Cut(
        ReadOnlySpan<char> source,
        Span<Range> destination,
        String.Separators separators,
        StringSplitOptions options
    )
    {
        var cutter = new String.Cutter(Scratch.Of(source), separators, destination.Length, options);
        while (cutter.Next(out int start, out int end))
            destination[cutter.Found - 1] = start..end;
        return cutter.Found;
    }

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, T separator)
        where T : IEquatable<T>
    {
        T[] one = Scratch.Array<T>(1);
        one[0] = separator;
        return new(source, one);
    }

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separator)
        where T : IEquatable<T> => new(source, separator);

    public static SpanSplitEnumerator<T> SplitAny<T>(
        this ReadOnlySpan<T> source,
        [Diagnostics.CodeAnalysis.UnscopedRef] params ReadOnlySpan<T> separators
    )
        where T : IEquatable<T> => new(source, separators, isAny: true);

    public static SpanSplitEnumerator<T> SplitAny<T>(this ReadOnlySpan<T> source, SearchValues<T> separators)
        where T : IEquatable<T> => new(source, default, isAny: true, separators);

    public ref struct SpanSplitEnumerator<T> : IEnumerator<Range>
        where T : IEquatable<T>
    {
        private readonly ReadOnlySpan<T> _separator;
        private readonly SearchValues<T> _set;
        private readonly bool _isAny;
        private int _next;

        internal SpanSplitEnumerator(
            ReadOnlySpan<T> source,
            ReadOnlySpan<T> separator,
            bool isAny = false,
            SearchValues<T> set = null
        )
        {
            Source = source;
            _separator = separator;
            (_isAny, _set) = (isAny, set);
        }

        public ReadOnlySpan<T> Source { get; }
        public Range Current { get; private set; }
        object IEnumerator.Current => Current;

        void IEnumerator.Reset() => throw new NotSupportedException();

        void IDisposable.Dispose() { }

        public SpanSplitEnumerator<T> GetEnumerator() => this;

        private readonly int Find(ReadOnlySpan<T> rest)
        {
            if (!_isAny)
                return _separator.IsEmpty ? -1 : rest.IndexOf(_separator);
            for (int i = 0; i < rest.Length; i++)
                if (
                    _set?.Contains(rest[i])
                    ?? (_separator.IsEmpty && rest[i] is char c ? char.IsWhiteSpace(c) : _separator.Contains(rest[i]))
                )
                    return i;
            return -1;
        }

        public bool MoveNext()
        {
            if (_next > Source.Length)
                return false;
            int at = Find(Source[_next..]);
            int end = at < 0 ? Source.Length : _next + at;
            Current = _next..end;
            _next = end + (at < 0 || _isAny ? 1 : _separator.Length);
            return true;
        }
    }
}
