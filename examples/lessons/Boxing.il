// box copies a value to the heap, and unbox points into that copy.
.assembly extern System.Runtime { .ver 10:0:0:0 }
.assembly extern System.Console { .ver 10:0:0:0 }
.assembly Boxing {}

.class public sequential sealed Point extends [System.Runtime]System.ValueType
{
  .field public int32 X
  .field public int32 Y
}

.class public abstract sealed Program extends [System.Runtime]System.Object
{
  .method public static void Main()
  {
    .entrypoint
    .maxstack 2
    .locals init (valuetype Point point, object boxed)
    ldloca.s point
    ldc.i4.7
    stfld int32 Point::X

    ldloc.0                 // a copy goes onto the stack
    box Point               // and from there into a new object
    stloc.1

    ldloca.s point          // so a change to the local
    ldc.i4.s 99
    stfld int32 Point::X

    ldloc.1                 // does not reach the box
    unbox Point
    ldfld int32 Point::X
    call void [System.Console]System.Console::WriteLine(int32)
    ret
  }
}
