using System.Buffers.Binary;

static unsafe class Pointers
{
    [StructLayout(LayoutKind.Explicit)]
    struct Union
    {
        [FieldOffset(0)]
        public float F;

        [FieldOffset(0)]
        public uint U;

        [FieldOffset(2)]
        public short High;
    }

    struct Padded
    {
        public byte A;
        public long B;
        public byte C;
    }

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    struct Packed
    {
        public byte A;
        public int B;
    }

    struct Packet
    {
        public int Length;
        public fixed byte Data[6];
    }

    static int Square(int n) => n * n;

    static ReadOnlySpan<long> Table => [1, -2, 1L << 40];

    public static void Run()
    {
        var union = new Union { F = 1.5f };
        union.High++;
        Say(
            union.F,
            union.U,
            sizeof(Padded),
            sizeof(Packed),
            sizeof(Packet),
            Unsafe.SizeOf<(byte, long, byte)>(),
            sizeof(decimal),
            Marshal.SizeOf<Padded>()
        );
        int* block = stackalloc int[] { 1, 2, 3, 4 };
        int* end = block + 4;
        int sum = 0;
        for (int* p = block; p < end; p++)
            sum += *p;
        Say(sum, end - block, *(long*)block, ((byte*)block)[4]);
        double d = 1;
        *(long*)&d += 1;
        Padded padded = default;
        (&padded)->B = -1;
        Say(d, ((byte*)&padded)[8], (byte*)&padded.C - (byte*)&padded);
        short[] shorts = [1, -2, 3];
        fixed (short* p = shorts)
        {
            p[2] = (short)(p[1] * 2);
            Say(*(int*)p);
        }
        fixed (char* c = "pin")
            Say(c[1], (int)c[3], new string(c + 1));
        Say(shorts);
        Packet packet = default;
        for (int i = 0; i < 6; i++)
            packet.Data[i] = (byte)(i * 50);
        Packet copy = packet;
        copy.Data[0] = 9;
        Say(new Span<byte>(&copy, 10).ToArray(), packet.Data[0]);
        delegate* <int, int> square = &Square;
        Say(square(7), Table.ToArray(), "é!"u8.ToArray());
        long* heap = (long*)NativeMemory.AllocZeroed(2, 8);
        heap[1] = 5;
        Say(heap[0] + heap[1]);
        NativeMemory.Free(heap);
        Span<int> span = stackalloc int[6];
        span.Fill(2);
        span[1..3].Clear();
        span[^1] = 9;
        span[..3].CopyTo(span[2..]);
        span.Reverse();
        Say(
            span.ToArray(),
            span.IndexOf(0),
            span.LastIndexOf(2),
            span.ToString(),
            MemoryMarshal.AsBytes(span)[..5].ToArray(),
            MemoryMarshal.Cast<int, long>(span)[0]
        );
        Span<byte> bytes = new byte[8];
        BinaryPrimitives.WriteInt32BigEndian(bytes[1..], -2);
        BinaryPrimitives.WriteUInt16LittleEndian(bytes[6..], 258);
        Say(
            bytes.ToArray(),
            BinaryPrimitives.ReadUInt64BigEndian(bytes),
            BitConverter.ToInt16(bytes[4..]),
            BitConverter.GetBytes(1.5),
            BitConverter.ToString(bytes.ToArray()),
            BinaryPrimitives.ReverseEndianness(1L)
        );
        int one = 1;
        new Span<int>(ref one)[0] = 4;
        Say(one, Unsafe.As<int, float>(ref one), Unsafe.Add(ref shorts[0], 1), Unsafe.BitCast<float, int>(-0f));
        Buffer.BlockCopy(shorts, 1, shorts, 0, 4);
        Memory<short> memory = shorts;
        memory[1..].Span[0] = 8;
        Say(shorts, "memory".AsMemory(1, 3), new ArraySegment<short>(shorts, 1, 2));
        Show(() => shorts.AsSpan(4).Length);
        Show(() => shorts.AsSpan()[3]);
        Try(() => shorts.AsSpan().CopyTo(new short[1]));
        Try(() => ((object[])new string[1]).AsSpan());
        ReadOnlySpan<char> text = " a, bb ,c ";
        foreach (Range part in text.Split(','))
            Say(text[part].Trim().ToString());
        Say(text.Trim().StartsWith("a,"), text.IndexOfAny('b', 'c'), int.Parse("x42".AsSpan(1)), text[1..2] is "a");
        var pool = System.Buffers.ArrayPool<int>.Shared;
        int[] rented = pool.Rent(17);
        pool.Return(rented);
        Say(rented.Length, pool.Rent(20) == rented, pool.Rent(1).Length);
        TypedReference typed = __makeref(one);
        __refvalue(typed, int) = 6;
        Say(one, __reftype(typed), TypedReference.ToObject(typed));
    }
}
