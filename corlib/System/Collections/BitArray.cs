namespace System.Collections;

public sealed class BitArray : ICollection, ICloneable
{
    private bool[] _bits;

    public BitArray(int length)
        : this(length, false) { }

    public BitArray(int length, bool defaultValue)
    {
        Check.NotBelowZero(length);
        _bits = Allocate(length);
        SetAll(defaultValue);
    }

    public BitArray(bool[] values)
        : this(values?.Length ?? throw new ArgumentNullException(nameof(values))) => values.CopyTo(_bits, 0);

    public BitArray(BitArray bits)
        : this(bits?._bits) { }

    public BitArray(int[] values)
        : this(MemoryMarshal.AsBytes<int>(values.AsSpan()).ToArray()) { }

    public BitArray(byte[] bytes)
        : this(8 * bytes?.Length ?? throw new ArgumentNullException(nameof(bytes)))
    {
        for (int i = 0; i < Length; i++)
            _bits[i] = ((bytes[i / 8] >> (i % 8)) & 1) != 0;
    }

    /// <summary>Counted as .NET's packed bits are.</summary>
    private static bool[] Allocate(int length)
    {
        Engine.Count<byte[]>(24 + (length + 31) / 32 * 4);
        return Scratch.Array<bool>(length);
    }

    public int Length
    {
        get => _bits.Length;
        set
        {
            Check.NotBelowZero(value);
            bool[] bits = Allocate(value);
            Array.Copy(_bits, bits, Math.Min(value, Length));
            _bits = bits;
        }
    }

    public int Count => Length;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;

    public bool this[int index]
    {
        get => Get(index);
        set => Set(index, value);
    }

    private int Within(int index) =>
        (uint)index < (uint)Length
            ? index
            : throw new ArgumentOutOfRangeException(
                nameof(index),
                index,
                "Index was out of range. Must be non-negative and less than the size of the collection."
            );

    public bool Get(int index) => _bits[Within(index)];

    public void Set(int index, bool value) => _bits[Within(index)] = value;

    public void SetAll(bool value) => _bits.AsSpan().Fill(value);

    public bool HasAllSet() => !_bits.Contains(false);

    public bool HasAnySet() => _bits.Contains(true);

    private BitArray Combine(BitArray value, Func<bool, bool, bool> combine)
    {
        Check.NotNull(value);
        if (value.Length != Length)
            throw new ArgumentException("Array lengths must be the same.");
        for (int i = 0; i < Length; i++)
            _bits[i] = combine(_bits[i], value._bits[i]);
        return this;
    }

    public BitArray And(BitArray value) => Combine(value, (a, b) => a & b);

    public BitArray Or(BitArray value) => Combine(value, (a, b) => a | b);

    public BitArray Xor(BitArray value) => Combine(value, (a, b) => a ^ b);

    public BitArray Not() => Combine(this, (a, _) => !a);

    public BitArray LeftShift(int count) => Shift(count, 1);

    public BitArray RightShift(int count) => Shift(count, -1);

    private BitArray Shift(int count, int direction)
    {
        Check.NotBelowZero(count);
        var shifted = new bool[Length];
        if (count < Length)
            Array.Copy(_bits, direction > 0 ? 0 : count, shifted, direction > 0 ? count : 0, Length - count);
        _bits = shifted;
        return this;
    }

    public object Clone() => new BitArray(this);

    public IEnumerator GetEnumerator() => _bits.GetEnumerator();

    public void CopyTo(Array array, int index)
    {
        if (array is not (null or bool[] or byte[] or int[]))
            throw new ArgumentException(
                "Only supported array types for CopyTo on BitArrays are Boolean[], Int32[] and Byte[].",
                nameof(array)
            );
        if (array is not (byte[] or int[]))
        {
            _bits.CopyTo(array, index);
            return;
        }
        int size = array is int[] ? 4 : 1;
        var bytes = new byte[(Length + 8 * size - 1) / (8 * size) * size];
        for (int i = 0; i < Length; i++)
            if (_bits[i])
                bytes[i / 8] |= (byte)(1 << (i % 8));
        Buffer.BlockCopy(bytes, 0, array, index * size, bytes.Length);
    }
}
