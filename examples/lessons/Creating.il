// newobj runs a constructor, and allocates only for a class. initobj zeroes a value where it is.
.assembly extern System.Runtime { .ver 10:0:0:0 }
.assembly Creating {}

.class public Crate extends [System.Runtime]System.Object
{
  .field public int32 Weight

  .method public specialname rtspecialname instance void .ctor(int32 weight)
  {
    .maxstack 2
    ldarg.0
    call instance void [System.Runtime]System.Object::.ctor()
    ldarg.0
    ldarg.1
    stfld int32 Crate::Weight
    ret
  }
}

.class public sequential sealed Label extends [System.Runtime]System.ValueType
{
  .field public int32 Weight

  .method public specialname rtspecialname instance void .ctor(int32 weight)
  {
    .maxstack 2
    ldarg.0
    ldarg.1
    stfld int32 Label::Weight
    ret
  }
}

.class public abstract sealed Program extends [System.Runtime]System.Object
{
  .method public static void Main()
  {
    .entrypoint
    .maxstack 1
    .locals init (class Crate crate, valuetype Label label)
    ldc.i4.5
    newobj instance void Crate::.ctor(int32)    // a class: an object on the heap
    stloc.0

    ldc.i4.8
    newobj instance void Label::.ctor(int32)    // a struct: a value on the stack
    stloc.1

    ldloca.s label
    initobj Label                               // no constructor runs
    ret
  }
}
