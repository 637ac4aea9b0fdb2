// Constants, locals, arguments and ret: all work goes through the evaluation stack.
.assembly extern System.Runtime { .ver 10:0:0:0 }
.assembly extern System.Console { .ver 10:0:0:0 }
.assembly Stack {}

.class public abstract sealed Program extends [System.Runtime]System.Object
{
  .method public static void Main()
  {
    .entrypoint
    .maxstack 2
    ldc.i4.3        // 0 to 8 each have an instruction of their own
    ldc.i4.s 40     // and other small numbers take one more byte
    call int32 Program::Perimeter(int32, int32)
    call void [System.Console]System.Console::WriteLine(int32)
    ret
  }

  .method public static int32 Perimeter(int32 width, int32 height)
  {
    .maxstack 2               // the stack never holds more than two values
    .locals init (int32 sum)  // init: the local starts as zero
    ldarg.0
    ldarg.1
    add
    stloc.0
    ldloc.0
    ldc.i4.2
    mul
    ret                       // hands the one value that is left to the caller
  }
}
