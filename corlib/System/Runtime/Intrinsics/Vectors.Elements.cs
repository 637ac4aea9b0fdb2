// expand: Element=sbyte Viewed=AsSByte
// expand: Element=byte Viewed=AsByte
// expand: Element=short Viewed=AsInt16
// expand: Element=ushort Viewed=AsUInt16
// expand: Element=int Viewed=AsInt32
// expand: Element=uint Viewed=AsUInt32
// expand: Element=long Viewed=AsInt64
// expand: Element=ulong Viewed=AsUInt64
// expand: Element=float Viewed=AsSingle
// expand: Element=double Viewed=AsDouble
namespace System.Runtime.Intrinsics;

public static partial class Vector128
{
    public static Vector128<Element> Create(Element value) => Create<Element>(value);

    public static Vector128<Element> Viewed<T>(this Vector128<T> vector) => vector.As<T, Element>();
}

public static partial class Vector256
{
    public static Vector256<Element> Create(Element value) => Create<Element>(value);

    public static Vector256<Element> Viewed<T>(this Vector256<T> vector) => vector.As<T, Element>();
}
