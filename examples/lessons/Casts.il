// castclass checks a reference and keeps it. unbox.any copies a value out of its box.
.assembly extern System.Runtime { .ver 10:0:0:0 }
.assembly extern System.Console { .ver 10:0:0:0 }
.assembly Casts {}

.class public abstract sealed Program extends [System.Runtime]System.Object
{
  .method public static void Main()
  {
    .entrypoint
    .maxstack 1
    .locals init (object boxed, class [System.Runtime]System.IComparable comparable, int32 number)
    ldc.i4.s 42
    box int32
    stloc.0

    ldloc.0
    castclass [System.Runtime]System.IComparable    // the same object, seen as another type
    stloc.1

    ldloc.0
    unbox.any int32                                 // the number itself
    stloc.2

    .try
    {
      ldloc.0
      unbox.any int64                               // neither one converts: a boxed int is no long
      pop
      leave.s done
    }
    catch [System.Runtime]System.InvalidCastException
    {
      callvirt instance string [System.Runtime]System.Exception::get_Message()
      call void [System.Console]System.Console::WriteLine(string)
      leave.s done
    }
  done:
    ret
  }
}
