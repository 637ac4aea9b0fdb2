// expand: Value=byte Read=ReadByte Write=WriteByte SINGLY
// expand: Value=short Read=ReadInt16 Write=WriteInt16 SINGLY
// expand: Value=int Read=ReadInt32 Write=WriteInt32 SINGLY
// expand: Value=long Read=ReadInt64 Write=WriteInt64 SINGLY
// expand: Value=nint Read=ReadIntPtr Write=WriteIntPtr SINGLY
// expand: Value=char
// expand: Value=float
// expand: Value=double
namespace System.Runtime.InteropServices;

public static unsafe partial class Marshal
{
    public static void Copy(Value[] source, int startIndex, nint destination, int length) =>
        source.AsSpan(startIndex, length).CopyTo(new((void*)destination, length));

    public static void Copy(nint source, Value[] destination, int startIndex, int length) =>
        new Span<Value>((void*)source, length).CopyTo(destination.AsSpan(startIndex, length));

#if SINGLY
    public static Value Read(nint ptr) => Read(ptr, 0);

    public static Value Read(nint ptr, int ofs) => *(Value*)(ptr + ofs);

    public static void Write(nint ptr, Value val) => Write(ptr, 0, val);

    public static void Write(nint ptr, int ofs, Value val) => *(Value*)(ptr + ofs) = val;
#endif
}
