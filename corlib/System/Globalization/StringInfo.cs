namespace System.Globalization;

/// <summary>Text elements are Unicode's extended grapheme clusters.</summary>
public class StringInfo(string value)
{
    /// <summary>Where each starts.</summary>
    [MethodImpl(InternalCall)]
    private static extern int[] Starts(string text);

    public string String { get; } = value ?? throw new ArgumentNullException(nameof(String));
    public int LengthInTextElements => Starts(String).Length;

    public static int[] ParseCombiningCharacters(string str) =>
        Starts(str ?? throw new ArgumentNullException(nameof(str)));

    public static TextElementEnumerator GetTextElementEnumerator(string str) => new(str, ParseCombiningCharacters(str));

    public static string GetNextTextElement(string str) => GetNextTextElement(str, 0);

    public static string GetNextTextElement(string str, int index) =>
        str.Substring(index, GetNextTextElementLength(str.AsSpan(index)));

    public static int GetNextTextElementLength(string str) => GetNextTextElementLength(str.AsSpan());

    public static int GetNextTextElementLength(ReadOnlySpan<char> str)
    {
        // Only the start is looked at, so that walking a long text is not quadratic.
        for (int window = 16; ; window *= 2)
        {
            if (
                Starts(Scratch.Of(str[..Math.Min(window, str.Length)])) is [_, var second, ..]
                && (second + 2 <= window || window >= str.Length)
            )
                return second;
            if (window >= str.Length)
                return str.Length;
        }
    }

    public string SubstringByTextElements(int startingTextElement) => String[Starts(String)[startingTextElement]..];

    public string SubstringByTextElements(int startingTextElement, int lengthInTextElements)
    {
        int[] starts = [.. Starts(String), String.Length];
        return String[starts[startingTextElement]..starts[startingTextElement + lengthInTextElements]];
    }
}

public class TextElementEnumerator : IEnumerator
{
    private readonly string _text;
    private readonly int[] _starts;
    private int _at = -1;

    internal TextElementEnumerator(string text, int[] starts) => (_text, _starts) = (text, starts);

    public object Current => GetTextElement();
    public int ElementIndex => (uint)_at < _starts.Length ? _starts[_at] : throw Errors.NotEnumerating();

    public string GetTextElement() => _text[ElementIndex..(_at + 1 < _starts.Length ? _starts[_at + 1] : _text.Length)];

    public bool MoveNext() => (_at = Math.Min(_at + 1, _starts.Length)) < _starts.Length;

    public void Reset() => _at = -1;
}
