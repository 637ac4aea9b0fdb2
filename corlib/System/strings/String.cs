namespace System;

public sealed partial class String
    : IComparable,
        IComparable<string>,
        IEquatable<string>,
        IEnumerable<char>,
        ICloneable,
        ISpanParsable<string>
{
    public static readonly string Empty = "";

    // `newobj` calls the Ctor with the same parameters.
    [MethodImpl(InternalCall)]
    public extern String(char[] value);

    [MethodImpl(InternalCall)]
    public extern String(char[] value, int startIndex, int length);

    [MethodImpl(InternalCall)]
    public extern String(char c, int count);

    [MethodImpl(InternalCall)]
    public extern String(ReadOnlySpan<char> value);

    [MethodImpl(InternalCall)]
    public extern unsafe String(char* value);

    [MethodImpl(InternalCall)]
    public extern unsafe String(char* value, int startIndex, int length);

    private static string Ctor(char[] value) => Ctor((ReadOnlySpan<char>)value);

    private static string Ctor(char[] value, int startIndex, int length)
    {
        Check.NotNull(value);
        Check.NotBelowZero(startIndex);
        Check.NotBelowZero(length);
        Check.AtMost(startIndex, value.Length - length);
        return Ctor(value.AsSpan(startIndex, length));
    }

    private static string Ctor(char c, int count)
    {
        Check.NotBelowZero(count);
        return Scratch.Keep(Scratch.Repeat(c, count));
    }

    private static string Ctor(ReadOnlySpan<char> value) => Scratch.Keep(Scratch.Of(value));

    private static unsafe string Ctor(char* value)
    {
        int length = 0;
        while (value is not null && value[length] != 0)
            length++;
        return Ctor(value, 0, length);
    }

    private static unsafe string Ctor(char* value, int startIndex, int length)
    {
        Check.NotBelowZero(length);
        Check.NotBelowZero(startIndex);
        return length == 0 ? "" : Ctor(new ReadOnlySpan<char>(value + startIndex, length));
    }

    public extern int Length
    {
        [MethodImpl(InternalCall)]
        get;
    }

    [IndexerName("Chars")]
    public extern char this[int index]
    {
        [MethodImpl(InternalCall)]
        get;
    }

    [MethodImpl(InternalCall)]
    internal extern ref char GetRawStringData();

    [MethodImpl(InternalCall)]
    private extern string InternCore(bool add);

    /// <summary>Both ranges are known to fit.</summary>
    [MethodImpl(InternalCall)]
    internal extern void CopyCore(int start, ref char destination, int count);

    public ref readonly char GetPinnableReference() => ref GetRawStringData();

    public static implicit operator ReadOnlySpan<char>(string value) =>
        value is null ? default : new(ref value.GetRawStringData(), value.Length);

    public static string Create<TState>(int length, TState state, Buffers.SpanAction<char, TState> action)
        where TState : allows ref struct
    {
        Check.NotNull(action);
        if (length < 0)
            throw new ArgumentOutOfRangeException(nameof(length));
        Span<char> buffer = Scratch.Array<char>(length);
        if (length > 0)
            action(buffer, state);
        return Ctor(buffer);
    }

    public static string Create(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument(nameof(provider))] ref DefaultInterpolatedStringHandler handler
    ) => handler.ToStringAndClear();

    public static string Create(
        IFormatProvider provider,
        Span<char> initialBuffer,
        [InterpolatedStringHandlerArgument(nameof(provider), nameof(initialBuffer))]
            ref DefaultInterpolatedStringHandler handler
    ) => handler.ToStringAndClear();

    public static string Copy(string str)
    {
        Check.NotNull(str);
        return Scratch.Keep(str);
    }

    public static string Intern(string str)
    {
        Check.NotNull(str);
        return str.InternCore(true);
    }

    public static string IsInterned(string str)
    {
        Check.NotNull(str);
        return str.InternCore(false);
    }

    public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;

    public static bool IsNullOrWhiteSpace(string value)
    {
        for (int i = 0; i < value?.Length; i++)
            if (!char.IsWhiteSpace(value[i]))
                return false;
        return true;
    }

    public object Clone() => this;

    public override string ToString() => this;

    public string ToString(IFormatProvider provider) => this;

    public char[] ToCharArray() => ToCharArray(0, Length);

    public char[] ToCharArray(int startIndex, int length)
    {
        Check.NotBelowZero(startIndex);
        Check.AtMost(startIndex, Length);
        Check.AtMost(startIndex, Length - length);
        Check.NotBelowZero(length);
        if (length == 0)
            return [];
        var chars = new char[length];
        CopyCore(startIndex, ref chars[0], length);
        return chars;
    }

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        Check.NotNull(destination);
        Check.NotBelowZero(count);
        Check.NotBelowZero(sourceIndex);
        Check.AtMost(count, Length - sourceIndex, nameof(sourceIndex));
        Check.AtMost(destinationIndex, destination.Length - count);
        Check.NotBelowZero(destinationIndex);
        if (count > 0)
            CopyCore(sourceIndex, ref destination[destinationIndex], count);
    }

    public void CopyTo(Span<char> destination)
    {
        if (!TryCopyTo(destination))
            throw Errors.DestinationTooShort();
    }

    public bool TryCopyTo(Span<char> destination)
    {
        if (Length > destination.Length)
            return false;
        if (Length > 0)
            CopyCore(0, ref destination[0], Length);
        return true;
    }

    public CharEnumerator GetEnumerator() => new(this);

    IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    static string IParsable<string>.Parse(string s, IFormatProvider provider) =>
        s ?? throw new ArgumentNullException(nameof(s));

    static bool IParsable<string>.TryParse(string s, IFormatProvider provider, out string result) =>
        (result = s) is not null;

    static string ISpanParsable<string>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Ctor(s);

    static bool ISpanParsable<string>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out string result) =>
        Result.Some(Ctor(s), out result);
}

public sealed class CharEnumerator : IEnumerator<char>, ICloneable
{
    private readonly string _text;
    private int _index = -1;

    internal CharEnumerator(string text) => _text = text;

    public char Current =>
        (uint)_index < (uint)_text.Length ? _text[_index] : throw Errors.NoCurrent(ended: _index >= 0);

    object IEnumerator.Current => Current;

    public bool MoveNext() => _index < _text.Length && ++_index < _text.Length;

    public void Reset() => _index = -1;

    public void Dispose() { }

    public object Clone() => MemberwiseClone();
}
