namespace System;

[Flags]
public enum StringSplitOptions
{
    None = 0,
    RemoveEmptyEntries = 1,
    TrimEntries = 2,
}

public sealed partial class String
{
    public string[] Split(char separator, StringSplitOptions options = StringSplitOptions.None) =>
        Split(separator, int.MaxValue, options);

    public string[] Split(char separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        Split(Scratch.Of(separator), count, options);

    public string[] Split(params char[] separator) => Split(separator, int.MaxValue, default);

    public string[] Split(params ReadOnlySpan<char> separator) =>
        Split(new Separators { Chars = separator }, int.MaxValue, default);

    public string[] Split(char[] separator, int count) => Split(separator, count, default);

    public string[] Split(char[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);

    public string[] Split(char[] separator, int count, StringSplitOptions options) =>
        Split(new Separators { Chars = separator }, count, options);

    public string[] Split(string separator, StringSplitOptions options = StringSplitOptions.None) =>
        Split(separator, int.MaxValue, options);

    public string[] Split(string separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        Split(new Separators { One = separator ?? "" }, count, options);

    public string[] Split(string[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);

    public string[] Split(string[] separator, int count, StringSplitOptions options) =>
        Split(new Separators { Many = separator }, count, options);

    /// <summary>One string, or any of several, or else any of some characters.</summary>
    internal ref struct Separators
    {
        public string One;
        public ReadOnlySpan<string> Many;
        public ReadOnlySpan<char> Chars;

        public readonly int Next(string text, int from, out int length)
        {
            length = One?.Length ?? 1;
            if (One is not null)
                return length == 0 ? -1 : text.Find(One, from, text.Length - from);
            for (int at = from; at < text.Length; at++)
            {
                if (Many.IsEmpty)
                {
                    if (IsAmong(text[at], Chars))
                        return at;
                    continue;
                }
                foreach (string separator in Many)
                {
                    length = separator?.Length ?? 0;
                    if (length > 0 && length <= text.Length - at && text.Find(separator, at, length) == at)
                        return at;
                }
            }
            return -1;
        }
    }

    private string[] Split(Separators separators, int count, StringSplitOptions options)
    {
        Check.NotBelowZero(count);
        string[] parts = Scratch.Array<string>(8);
        var cutter = new Cutter(this, separators, count, options);
        while (cutter.Next(out int start, out int end))
        {
            if (cutter.Found > parts.Length)
                parts = Buffer.CopyStart(Scratch.Array<string>(2 * parts.Length), parts, parts.Length);
            parts[cutter.Found - 1] = Part(start, end - start);
        }
        // .NET makes an array for all the pieces, and a second one if it then drops some.
        if (cutter.Found < Math.Min(cutter.Pieces, count) && cutter.Pieces > 1)
            Engine.Count<string[]>(24 + 8 * Math.Min(cutter.Pieces, count));
        return parts.AsSpan(0, cutter.Found).ToArray();
    }

    /// <summary>Finds up to `count` parts, of which the last has all the rest.</summary>
    internal ref struct Cutter(string text, Separators separators, int count, StringSplitOptions options)
    {
        private readonly Separators _separators = separators;
        private readonly StringSplitOptions _options =
            (uint)options <= 3 ? options : throw new ArgumentException("Value of flags is invalid.", nameof(options));
        private int _next;

        public int Found;

        /// <summary>With those that were dropped as empty.</summary>
        public int Pieces;

        public bool Next(out int start, out int end)
        {
            bool trims = (_options & StringSplitOptions.TrimEntries) != 0,
                keepsEmpty = (_options & StringSplitOptions.RemoveEmptyEntries) == 0;
            while ((start = end = _next) <= text.Length && Found < count)
            {
                int length = 1,
                    at = count == 1 ? -1 : _separators.Next(text, start, out length);
                (end, _next) = at < 0 ? (text.Length, text.Length + 1) : (at, at + length);
                Pieces++;
                if (!keepsEmpty && (trims ? text.SkipForward(start, end, default) : start) == end)
                    continue;
                if (++Found == count)
                    end = text.Length;
                if (trims)
                {
                    start = text.SkipForward(start, end, default);
                    end = text.SkipBack(start, end, default);
                }
                return true;
            }
            return false;
        }
    }
}
