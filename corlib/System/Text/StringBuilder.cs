namespace System.Text;

/// <summary>
/// The characters are in one scratch buffer, so indexing is quick. .NET chains chunks instead, which a program sees in
/// `Capacity` and in the bytes allocated. So the chain is kept too: builders with no buffer, that only know their bounds.
/// </summary>
public sealed partial class StringBuilder
{
    private const int DefaultCapacity = 16;
    private const int LargestGrowth = 8000;

    private char[] _buffer;

    // Where in the text this chunk ends, starts, and would end if it were full.
    private int _length;
    private int _chunkStart;
    private int _capacity;
    private readonly int _maxCapacity = int.MaxValue;
    private StringBuilder _previous;

    private StringBuilder(StringBuilder previous, int start, int end, int capacity) =>
        (_previous, _chunkStart, _length, _capacity) = (previous, start, end, capacity);

    public StringBuilder()
        : this(DefaultCapacity) { }

    public StringBuilder(int capacity)
    {
        Check.NotBelowZero(capacity);
        ReplaceChunk(capacity == 0 ? DefaultCapacity : capacity);
    }

    public StringBuilder(int capacity, int maxCapacity)
        : this(capacity == 0 ? Math.Clamp(maxCapacity, 1, DefaultCapacity) : capacity)
    {
        if (capacity > maxCapacity)
            throw new ArgumentOutOfRangeException(nameof(capacity), "Capacity exceeds maximum capacity.");
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxCapacity);
        _maxCapacity = maxCapacity;
    }

    public StringBuilder(string value)
        : this(value, DefaultCapacity) { }

    public StringBuilder(string value, int capacity)
        : this(capacity < 0 ? capacity : Math.Max(capacity == 0 ? DefaultCapacity : capacity, value?.Length ?? 0)) =>
        Append(value);

    public StringBuilder(string value, int startIndex, int length, int capacity)
        : this(Scratch.Of(value.AsSpan(startIndex, length)), capacity) { }

    internal Span<char> Span => new(_buffer, 0, _length);
    public int MaxCapacity => _maxCapacity;

    public int Capacity
    {
        get => _capacity;
        set
        {
            Check.NotBelowZero(value);
            if (value > _maxCapacity)
                throw new ArgumentOutOfRangeException(nameof(value), "Capacity exceeds maximum capacity.");
            if (value < _length)
                throw Errors.SmallCapacity(nameof(value));
            if (value != _capacity)
                ReplaceChunk(value);
        }
    }

    public int Length
    {
        get => _length;
        set
        {
            Check.NotBelowZero(value);
            if (value > _length)
            {
                Append('\0', value - _length);
                return;
            }
            StringBuilder chunk = ChunkAt(value);
            if (chunk != this)
            {
                int kept = Math.Min(_capacity, Math.Max((int)(_length * 6L / 5), _capacity - _chunkStart));
                (_previous, _chunkStart, _capacity) = (chunk._previous, chunk._chunkStart, chunk._capacity);
                if (kept > _capacity)
                    ReplaceChunk(kept);
                else
                    Reserve();
            }
            _length = value;
        }
    }

    [IndexerName("Chars")]
    public char this[int index]
    {
        get => (uint)index < (uint)_length ? _buffer[index] : throw new IndexOutOfRangeException();
        set
        {
            Check.Index(index, _length);
            _buffer[index] = value;
        }
    }

    private StringBuilder ChunkAt(int index)
    {
        StringBuilder chunk = this;
        while (chunk._chunkStart > index)
            chunk = chunk._previous;
        return chunk;
    }

    private void ReplaceChunk(int capacity)
    {
        Engine.Count<char[]>(24 + 2 * (capacity - _chunkStart));
        _capacity = capacity;
        Reserve();
    }

    private void Reserve()
    {
        if (_buffer?.Length >= _capacity)
            return;
        char[] larger = Scratch.Array<char>(Math.Max(_capacity, (int)Math.Min(_length * 2L, Array.MaxLength)));
        _buffer = _buffer is null ? larger : Buffer.CopyStart(larger, _buffer, Math.Min(_length, _buffer.Length));
    }

    private void CheckRoom(int count)
    {
        if (count > _maxCapacity - _length)
            throw new ArgumentOutOfRangeException("valueCount", "The length cannot be greater than the capacity.");
    }

    /// <summary>Makes the text longer, and returns where the new characters go.</summary>
    private int Extend(int count)
    {
        if (count > _capacity - _length)
            AddChunk(count);
        _length += count;
        return _length - count;
    }

    private void AddChunk(int count)
    {
        CheckRoom(count);
        _previous = new(_previous, _chunkStart, _capacity, _capacity);
        _chunkStart = _capacity;
        ReplaceChunk(_capacity + Math.Max(count - (_capacity - _length), Math.Min(_capacity, LargestGrowth)));
    }

    /// <summary>.NET moves characters only within a short chunk that has room. Otherwise it puts a new chunk in.</summary>
    private void Lengthen(int index, int count, bool mayMove)
    {
        CheckRoom(count);
        StringBuilder chunk = this;
        for (; chunk._chunkStart > index; chunk = chunk._previous)
            chunk.Shift(count);
        int start = chunk._chunkStart,
            size = Math.Max(count, DefaultCapacity);
        if (mayMove && chunk._length - start <= 2 * DefaultCapacity && count <= chunk._capacity - chunk._length)
            chunk._length += count;
        else
        {
            chunk._previous = new(chunk._previous, start, start + count, start + size);
            Engine.Count<char[]>(24 + 2 * size);
            chunk.Shift(count);
        }
        Reserve();
    }

    private void Shift(int count) =>
        (_chunkStart, _length, _capacity) = (_chunkStart + count, _length + count, _capacity + count);

    /// <summary>Each chunk keeps its size.</summary>
    private void Shorten(int index, int count)
    {
        for (StringBuilder chunk = this; chunk?._length > index; chunk = chunk._previous)
        {
            int end = Math.Max(chunk._length - count, index);
            chunk.Shift(-Math.Clamp(chunk._chunkStart - index, 0, count));
            chunk._length = end;
        }
    }

    public int EnsureCapacity(int capacity)
    {
        Check.NotBelowZero(capacity);
        if (capacity > _capacity)
            Capacity = capacity;
        return _capacity;
    }

    public StringBuilder Clear()
    {
        Length = 0;
        return this;
    }

    public override string ToString() => new(Span);

    public string ToString(int startIndex, int length)
    {
        CheckPart(startIndex, length);
        return new(Span.Slice(startIndex, length));
    }

    private void CheckPart(int startIndex, int length)
    {
        Check.NotBelowZero(startIndex);
        if (startIndex > _length)
            throw new ArgumentOutOfRangeException(
                nameof(startIndex),
                "startIndex cannot be larger than length of string."
            );
        Check.NotBelowZero(length);
        if (length > _length - startIndex)
            throw new ArgumentOutOfRangeException(
                nameof(length),
                "Index and length must refer to a location within the string."
            );
    }

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        Check.NotNull(destination);
        CopyTo(sourceIndex, destination.AsSpan(destinationIndex), count);
    }

    public void CopyTo(int sourceIndex, Span<char> destination, int count)
    {
        Check.NotBelowZero(count);
        Check.Position(sourceIndex, _length);
        if (count > _length - sourceIndex)
            throw new ArgumentException("Source string was not long enough. Check sourceIndex and count.");
        Span.Slice(sourceIndex, count).CopyTo(destination);
    }

    public bool Equals(StringBuilder sb) => sb is not null && Equals(sb.Span);

    public bool Equals(ReadOnlySpan<char> span) => span.SequenceEqual(Span);

    public StringBuilder Insert(int index, ReadOnlySpan<char> value)
    {
        Check.Position(index, _length);
        if (!value.IsEmpty)
        {
            Lengthen(index, value.Length, true);
            Span[index..^value.Length].CopyTo(Span[(index + value.Length)..]);
            value.CopyTo(Span[index..]);
        }
        return this;
    }

    public StringBuilder Insert(int index, string value) => Insert(index, value.AsSpan());

    public StringBuilder Insert(int index, string value, int count)
    {
        Check.NotBelowZero(count);
        if ((long)(value?.Length ?? 0) * count > MaxCapacity - Length)
            throw new OutOfMemoryException();
        string all = "";
        while (count-- > 0)
            all = Scratch.Join(all, value ?? "");
        return Insert(index, all);
    }

    public StringBuilder Insert(int index, char value) => Insert(index, Scratch.Of(value));

    public StringBuilder Insert(int index, char[] value) => Insert(index, (ReadOnlySpan<char>)value);

    public StringBuilder Insert(int index, char[] value, int startIndex, int charCount) =>
        Insert(index, value.AsSpan(startIndex, charCount));

    public StringBuilder Insert(int index, object value) => value is null ? this : Insert(index, value.ToString());

    public StringBuilder Remove(int startIndex, int length)
    {
        Check.NotBelowZero(length);
        Check.NotBelowZero(startIndex);
        if (length > _length - startIndex)
            throw Errors.Position(nameof(length));
        if (length == _length)
            return Clear();
        Span[(startIndex + length)..].CopyTo(Span[startIndex..]);
        Shorten(startIndex, length);
        return this;
    }

    public StringBuilder Replace(char oldChar, char newChar) => Replace(oldChar, newChar, 0, _length);

    public StringBuilder Replace(char oldChar, char newChar, int startIndex, int count)
    {
        Check.Position(startIndex, _length);
        Check.Position(count, _length - startIndex);
        Span.Slice(startIndex, count).Replace(oldChar, newChar);
        return this;
    }

    public StringBuilder Replace(string oldValue, string newValue) => Replace(oldValue, newValue, 0, _length);

    public StringBuilder Replace(string oldValue, string newValue, int startIndex, int count)
    {
        Check.Position(startIndex, _length);
        Check.Position(count, _length - startIndex);
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        newValue ??= "";
        string text = Scratch.Of(Span.Slice(startIndex, count)),
            replaced = Scratch.Replace(text, oldValue, newValue);
        int end = startIndex + count,
            rest = _length - end;
        if (replaced.Length != count)
            ResizeForMatches(text, startIndex, oldValue, newValue.Length - oldValue.Length);
        _buffer.AsSpan(end, rest).CopyTo(Span[(startIndex + replaced.Length)..]);
        replaced.CopyTo(Span[startIndex..]);
        return this;
    }

    /// <summary>.NET deals with all the matches that start in one chunk together.</summary>
    private void ResizeForMatches(string text, int offset, string sought, int change)
    {
        for (int at = text.IndexOf(sought); at >= 0; )
        {
            int first = at,
                chunkEnd = ChunkAt(offset + at)._length - offset,
                total = 0,
                end;
            do
            {
                end = at + sought.Length;
                total += change;
                at = text.IndexOf(sought, end);
            } while (at >= 0 && at < chunkEnd);
            if (total > 0)
                Lengthen(offset + first, total, false);
            else
                Shorten(offset + end + total, -total);
            offset += total;
        }
    }

    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue) =>
        Replace(oldValue, newValue, 0, _length);

    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue, int startIndex, int count) =>
        Replace(Scratch.Of(oldValue), Scratch.Of(newValue), startIndex, count);

    public ChunkEnumerator GetChunks() => new(_buffer.AsMemory(0, _length));

    /// <summary>All the text is one chunk.</summary>
    public struct ChunkEnumerator
    {
        private bool _hasMoved;

        internal ChunkEnumerator(ReadOnlyMemory<char> text) => Current = text;

        public ReadOnlyMemory<char> Current { get; }

        public ChunkEnumerator GetEnumerator() => this;

        public bool MoveNext() => !_hasMoved && (_hasMoved = true);
    }
}
