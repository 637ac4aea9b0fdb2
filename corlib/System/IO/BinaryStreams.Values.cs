// expand: Self=SByte ReadSelf=ReadSByte
// expand: Self=Byte ReadSelf=ReadByte
// expand: Self=Int16 ReadSelf=ReadInt16
// expand: Self=UInt16 ReadSelf=ReadUInt16
// expand: Self=Int32 ReadSelf=ReadInt32
// expand: Self=UInt32 ReadSelf=ReadUInt32
// expand: Self=Int64 ReadSelf=ReadInt64
// expand: Self=UInt64 ReadSelf=ReadUInt64
// expand: Self=Single ReadSelf=ReadSingle
// expand: Self=Double ReadSelf=ReadDouble
// expand: Self=Half ReadSelf=ReadHalf

namespace System.IO;

public partial class BinaryWriter
{
    public virtual void Write(Self value) => Write(MemoryMarshal.AsBytes(new ReadOnlySpan<Self>(in value)));
}

public partial class BinaryReader
{
    public virtual Self ReadSelf() => MemoryMarshal.Read<Self>(Take(Unsafe.SizeOf<Self>()));
}
