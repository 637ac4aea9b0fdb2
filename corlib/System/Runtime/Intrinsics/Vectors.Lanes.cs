// expand: Self=Vector128 Element=int Index=int LANES_4
// expand: Self=Vector128 Element=uint Index=uint LANES_4
// expand: Self=Vector128 Element=float Index=int LANES_4
// expand: Self=Vector128 Element=long Index=long LANES_2
// expand: Self=Vector128 Element=double Index=long LANES_2
// expand: Self=Vector256 Element=int Index=int LANES_8
// expand: Self=Vector256 Element=uint Index=uint LANES_8
// expand: Self=Vector256 Element=float Index=int LANES_8
// expand: Self=Vector256 Element=long Index=long LANES_4
// expand: Self=Vector256 Element=double Index=long LANES_4
namespace System.Runtime.Intrinsics;

public static partial class Self
{
#if LANES_2
    public static Self<Element> Create(Element e0, Element e1) => Create<Element>([e0, e1]);
#elif LANES_4
    public static Self<Element> Create(Element e0, Element e1, Element e2, Element e3) =>
        Create<Element>([e0, e1, e2, e3]);
#else
    public static Self<Element> Create(
        Element e0,
        Element e1,
        Element e2,
        Element e3,
        Element e4,
        Element e5,
        Element e6,
        Element e7
    ) => Create<Element>([e0, e1, e2, e3, e4, e5, e6, e7]);
#endif

    public static Self<Element> Shuffle(Self<Element> vector, Self<Index> indices) =>
        Self<Element>.Of(i => (ulong)indices[i] < (ulong)Self<Element>.Count ? vector[(int)indices[i]] : 0);
}
