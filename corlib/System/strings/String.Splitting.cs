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
        Split(new Separators { Many = separator?.Length > 0 ? separator : null }, count, options);

    /// <summary>One string, or any of several, or else any of some characters.</summary>
    private ref struct Separators
    {
        public string One;
        public string[] Many;
        public ReadOnlySpan<char> Chars;

        public readonly int Next(string text, int from, out int length)
        {
            length = One?.Length ?? 1;
            if (One is not null)
                return length == 0 ? -1 : text.Find(One, from, text.Length - from);
            for (int at = from; at < text.Length; at++)
            {
                if (Many is null)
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
        if ((uint)options > 3)
            throw new ArgumentException("Value of flags is invalid.", nameof(options));
        bool trims = (options & StringSplitOptions.TrimEntries) != 0,
            keepsEmpty = (options & StringSplitOptions.RemoveEmptyEntries) == 0;
        string[] parts = Scratch.Array<string>(8);
        int found = 0,
            pieces = 0;
        for (int start = 0; start <= Length && found < count; pieces++)
        {
            int length = 1,
                at = count == 1 ? -1 : separators.Next(this, start, out length);
            int end = at < 0 ? Length : at,
                next = at < 0 ? Length + 1 : at + length;
            if (keepsEmpty || (trims ? SkipForward(start, end, default) : start) < end)
            {
                if (found == count - 1)
                    end = Length;
                if (trims)
                {
                    start = SkipForward(start, end, default);
                    end = SkipBack(start, end, default);
                }
                if (found == parts.Length)
                {
                    string[] more = Scratch.Array<string>(found * 2);
                    Array.Copy(parts, more, found);
                    parts = more;
                }
                parts[found++] = Part(start, end - start);
            }
            start = next;
        }
        // .NET makes an array for all the pieces, and a second one if it then drops some.
        if (found < pieces && pieces > 1)
            Engine.Count<string[]>(24 + 8 * pieces);
        return parts.AsSpan(0, found).ToArray();
    }
}
