// expand: Family=X86 Self=X86Base Wide=X64 WIDE
// expand: Family=X86 Self=Sse Wide=X64 WIDE
// expand: Family=X86 Self=Sse2 Wide=X64 WIDE
// expand: Family=X86 Self=Sse3 Wide=X64 WIDE
// expand: Family=X86 Self=Ssse3 Wide=X64 WIDE
// expand: Family=X86 Self=Sse41 Wide=X64 WIDE
// expand: Family=X86 Self=Sse42 Wide=X64 WIDE
// expand: Family=X86 Self=Avx Wide=X64 WIDE
// expand: Family=X86 Self=Avx2 Wide=X64 WIDE
// expand: Family=X86 Self=Avx512F Wide=X64 WIDE
// expand: Family=X86 Self=Avx512BW Wide=X64 WIDE
// expand: Family=X86 Self=Avx512Vbmi Wide=X64 WIDE
// expand: Family=X86 Self=Fma Wide=X64 WIDE
// expand: Family=X86 Self=Aes Wide=X64 WIDE
// expand: Family=X86 Self=Pclmulqdq Wide=X64 WIDE
// expand: Family=X86 Self=Bmi1 Wide=X64 WIDE
// expand: Family=X86 Self=Bmi2 Wide=X64 WIDE
// expand: Family=X86 Self=Lzcnt Wide=X64 WIDE
// expand: Family=X86 Self=Popcnt Wide=X64 WIDE
// expand: Family=Arm Self=ArmBase Wide=Arm64 WIDE
// expand: Family=Arm Self=AdvSimd Wide=Arm64 WIDE
// expand: Family=Arm Self=Aes Wide=Arm64 WIDE
// expand: Family=Arm Self=Crc32 Wide=Arm64 WIDE
// expand: Family=Arm Self=Sha1 Wide=Arm64 WIDE
// expand: Family=Arm Self=Sha256 Wide=Arm64 WIDE
// expand: Family=Wasm Self=PackedSimd
namespace System.Runtime.Intrinsics.Family;

/// <summary>No instruction set is present.</summary>
public abstract class Self
{
    private Self() { }

    public static bool IsSupported => false;

#if WIDE
    public abstract class Wide
    {
        private Wide() { }

        public static bool IsSupported => false;
    }
#endif
}
