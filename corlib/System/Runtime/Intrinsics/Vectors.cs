// expand: Space=Runtime.Intrinsics Self=Vector64
// expand: Space=Runtime.Intrinsics Self=Vector128
// expand: Space=Runtime.Intrinsics Self=Vector256
// expand: Space=Runtime.Intrinsics Self=Vector512
// expand: Space=Numerics Self=Vector
namespace System.Space;

/// <summary>There is no vector hardware, so libraries take their plain paths.</summary>
public static class Self
{
    public static bool IsHardwareAccelerated => false;
}
