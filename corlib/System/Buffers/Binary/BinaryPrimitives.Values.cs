// expand: Self=Int16 Raw=Int16 ReadLittle=ReadInt16LittleEndian ReadBig=ReadInt16BigEndian WriteLittle=WriteInt16LittleEndian WriteBig=WriteInt16BigEndian TryReadLittle=TryReadInt16LittleEndian TryReadBig=TryReadInt16BigEndian TryWriteLittle=TryWriteInt16LittleEndian TryWriteBig=TryWriteInt16BigEndian INTEGER
// expand: Self=UInt16 Raw=UInt16 ReadLittle=ReadUInt16LittleEndian ReadBig=ReadUInt16BigEndian WriteLittle=WriteUInt16LittleEndian WriteBig=WriteUInt16BigEndian TryReadLittle=TryReadUInt16LittleEndian TryReadBig=TryReadUInt16BigEndian TryWriteLittle=TryWriteUInt16LittleEndian TryWriteBig=TryWriteUInt16BigEndian INTEGER
// expand: Self=Int32 Raw=Int32 ReadLittle=ReadInt32LittleEndian ReadBig=ReadInt32BigEndian WriteLittle=WriteInt32LittleEndian WriteBig=WriteInt32BigEndian TryReadLittle=TryReadInt32LittleEndian TryReadBig=TryReadInt32BigEndian TryWriteLittle=TryWriteInt32LittleEndian TryWriteBig=TryWriteInt32BigEndian INTEGER
// expand: Self=UInt32 Raw=UInt32 ReadLittle=ReadUInt32LittleEndian ReadBig=ReadUInt32BigEndian WriteLittle=WriteUInt32LittleEndian WriteBig=WriteUInt32BigEndian TryReadLittle=TryReadUInt32LittleEndian TryReadBig=TryReadUInt32BigEndian TryWriteLittle=TryWriteUInt32LittleEndian TryWriteBig=TryWriteUInt32BigEndian INTEGER
// expand: Self=Int64 Raw=Int64 ReadLittle=ReadInt64LittleEndian ReadBig=ReadInt64BigEndian WriteLittle=WriteInt64LittleEndian WriteBig=WriteInt64BigEndian TryReadLittle=TryReadInt64LittleEndian TryReadBig=TryReadInt64BigEndian TryWriteLittle=TryWriteInt64LittleEndian TryWriteBig=TryWriteInt64BigEndian INTEGER
// expand: Self=UInt64 Raw=UInt64 ReadLittle=ReadUInt64LittleEndian ReadBig=ReadUInt64BigEndian WriteLittle=WriteUInt64LittleEndian WriteBig=WriteUInt64BigEndian TryReadLittle=TryReadUInt64LittleEndian TryReadBig=TryReadUInt64BigEndian TryWriteLittle=TryWriteUInt64LittleEndian TryWriteBig=TryWriteUInt64BigEndian INTEGER
// expand: Self=Single Raw=Int32 ReadLittle=ReadSingleLittleEndian ReadBig=ReadSingleBigEndian WriteLittle=WriteSingleLittleEndian WriteBig=WriteSingleBigEndian TryReadLittle=TryReadSingleLittleEndian TryReadBig=TryReadSingleBigEndian TryWriteLittle=TryWriteSingleLittleEndian TryWriteBig=TryWriteSingleBigEndian
// expand: Self=Double Raw=Int64 ReadLittle=ReadDoubleLittleEndian ReadBig=ReadDoubleBigEndian WriteLittle=WriteDoubleLittleEndian WriteBig=WriteDoubleBigEndian TryReadLittle=TryReadDoubleLittleEndian TryReadBig=TryReadDoubleBigEndian TryWriteLittle=TryWriteDoubleLittleEndian TryWriteBig=TryWriteDoubleBigEndian

// expand: Self=Half Raw=Int16 ReadLittle=ReadHalfLittleEndian ReadBig=ReadHalfBigEndian WriteLittle=WriteHalfLittleEndian WriteBig=WriteHalfBigEndian TryReadLittle=TryReadHalfLittleEndian TryReadBig=TryReadHalfBigEndian TryWriteLittle=TryWriteHalfLittleEndian TryWriteBig=TryWriteHalfBigEndian
// expand: Self=Int128 Raw=Int128 ReadLittle=ReadInt128LittleEndian ReadBig=ReadInt128BigEndian WriteLittle=WriteInt128LittleEndian WriteBig=WriteInt128BigEndian TryReadLittle=TryReadInt128LittleEndian TryReadBig=TryReadInt128BigEndian TryWriteLittle=TryWriteInt128LittleEndian TryWriteBig=TryWriteInt128BigEndian INTEGER
// expand: Self=UInt128 Raw=UInt128 ReadLittle=ReadUInt128LittleEndian ReadBig=ReadUInt128BigEndian WriteLittle=WriteUInt128LittleEndian WriteBig=WriteUInt128BigEndian TryReadLittle=TryReadUInt128LittleEndian TryReadBig=TryReadUInt128BigEndian TryWriteLittle=TryWriteUInt128LittleEndian TryWriteBig=TryWriteUInt128BigEndian INTEGER
// expand: Self=IntPtr Raw=Int64 ReadLittle=ReadIntPtrLittleEndian ReadBig=ReadIntPtrBigEndian WriteLittle=WriteIntPtrLittleEndian WriteBig=WriteIntPtrBigEndian TryReadLittle=TryReadIntPtrLittleEndian TryReadBig=TryReadIntPtrBigEndian TryWriteLittle=TryWriteIntPtrLittleEndian TryWriteBig=TryWriteIntPtrBigEndian
// expand: Self=UIntPtr Raw=Int64 ReadLittle=ReadUIntPtrLittleEndian ReadBig=ReadUIntPtrBigEndian WriteLittle=WriteUIntPtrLittleEndian WriteBig=WriteUIntPtrBigEndian TryReadLittle=TryReadUIntPtrLittleEndian TryReadBig=TryReadUIntPtrBigEndian TryWriteLittle=TryWriteUIntPtrLittleEndian TryWriteBig=TryWriteUIntPtrBigEndian
namespace System.Buffers.Binary;

public static unsafe partial class BinaryPrimitives
{
    public static Self ReadLittle(ReadOnlySpan<byte> source) => MemoryMarshal.Read<Self>(source);

    public static Self ReadBig(ReadOnlySpan<byte> source) =>
        Unsafe.BitCast<Raw, Self>(ReverseEndianness(MemoryMarshal.Read<Raw>(source)));

    public static void WriteLittle(Span<byte> destination, Self value) => MemoryMarshal.Write(destination, value);

    public static void WriteBig(Span<byte> destination, Self value) =>
        MemoryMarshal.Write(destination, ReverseEndianness(Unsafe.BitCast<Self, Raw>(value)));

    public static bool TryReadLittle(ReadOnlySpan<byte> source, out Self value) =>
        MemoryMarshal.TryRead(source, out value);

    public static bool TryReadBig(ReadOnlySpan<byte> source, out Self value) =>
        source.Length >= sizeof(Self) ? Result.Some(ReadBig(source), out value) : Result.None(out value);

    public static bool TryWriteLittle(Span<byte> destination, Self value) => MemoryMarshal.TryWrite(destination, value);

    public static bool TryWriteBig(Span<byte> destination, Self value) =>
        MemoryMarshal.TryWrite(destination, ReverseEndianness(Unsafe.BitCast<Self, Raw>(value)));

#if INTEGER
    public static void ReverseEndianness(ReadOnlySpan<Self> source, Span<Self> destination)
    {
        source.CopyTo(destination);
        foreach (ref Self value in destination[..source.Length])
            value = ReverseEndianness(value);
    }
#endif
}
