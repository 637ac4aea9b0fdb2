// call runs the method that it names. callvirt asks the object which one to run.
.assembly extern System.Runtime { .ver 10:0:0:0 }
.assembly extern System.Console { .ver 10:0:0:0 }
.assembly Calls {}

.class public Animal extends [System.Runtime]System.Object
{
  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0
    call instance void [System.Runtime]System.Object::.ctor()
    ret
  }

  .method public newslot virtual instance string Speak()
  {
    ldstr "Some sound"
    ret
  }
}

.class public Dog extends Animal
{
  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0
    call instance void Animal::.ctor()
    ret
  }

  .method public virtual instance string Speak()
  {
    ldstr "Woof"
    ret
  }
}

.class public abstract sealed Program extends [System.Runtime]System.Object
{
  .method public static void Main()
  {
    .entrypoint
    .maxstack 1
    .locals init (class Animal pet)
    newobj instance void Dog::.ctor()
    stloc.0

    ldloc.0
    call instance string Animal::Speak()        // as base.Speak() does
    call void [System.Console]System.Console::WriteLine(string)

    ldloc.0
    callvirt instance string Animal::Speak()    // the same operand, and the Dog's override runs
    call void [System.Console]System.Console::WriteLine(string)

    .try
    {
      ldnull
      callvirt instance string Animal::Speak()  // with no object there is none to ask
      pop
      leave.s done
    }
    catch [System.Runtime]System.NullReferenceException
    {
      pop
      leave.s done
    }
  done:
    ret
  }
}
