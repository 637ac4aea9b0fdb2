// expand: Space=System Self=AccessViolationException Base=SystemException Code=0x80004003 Text="Attempted to read or write protected memory. This is often an indication that other memory is corrupt."
// expand: Space=System Self=ApplicationException Base=Exception Code=0x80131600 Text="Error in the application." KEEPS_NULL
// expand: Space=System Self=ArithmeticException Base=SystemException Code=0x80070216 Text="Overflow or underflow in the arithmetic operation."
// expand: Space=System Self=ArrayTypeMismatchException Base=SystemException Code=0x80131503 Text="Attempted to access an element as a type incompatible with the array."
// expand: Space=System Self=BadImageFormatException Base=SystemException Code=0x8007000B Text="Format of the executable (.exe) or library (.dll) is invalid." KEEPS_NULL
// expand: Space=System.Collections.Generic Self=KeyNotFoundException Base=SystemException Code=0x80131577 Text="The given key was not present in the dictionary."
// expand: Space=System Self=DataMisalignedException Base=SystemException Code=0x80131541 Text="A datatype misalignment was detected in a load or store instruction." SEALED
// expand: Space=System.Diagnostics Self=UnreachableException Base=Exception Code=0x80131500 Text="The program executed an instruction that was thought to be unreachable." SEALED
// expand: Space=System Self=DivideByZeroException Base=ArithmeticException Code=0x80020012 Text="Attempted to divide by zero."
// expand: Space=System Self=DllNotFoundException Base=TypeLoadException Code=0x80131524 Text="Dll was not found."
// expand: Space=System Self=EntryPointNotFoundException Base=TypeLoadException Code=0x80131523 Text="Entry point was not found."
// expand: Space=System Self=ExecutionEngineException Base=SystemException Code=0x80131506 Text="Internal error in the runtime." SEALED
// expand: Space=System Self=FieldAccessException Base=MemberAccessException Code=0x80131507 Text="Attempted to access a field that is not accessible by the caller."
// expand: Space=System Self=FormatException Base=SystemException Code=0x80131537 Text="One of the identified items was in an invalid format."
// expand: Space=System.IO Self=DirectoryNotFoundException Base=IOException Code=0x80070003 Text="Attempted to access a path that is not on the disk."
// expand: Space=System.IO Self=EndOfStreamException Base=IOException Code=0x80070026 Text="Attempted to read past the end of the stream."
// expand: Space=System.IO Self=FileLoadException Base=IOException Code=0x80131621 Text="Could not load the specified file." KEEPS_NULL
// expand: Space=System.IO Self=FileNotFoundException Base=IOException Code=0x80070002 Text="Unable to find the specified file." KEEPS_NULL
// expand: Space=System.IO Self=IOException Base=SystemException Code=0x80131620 Text="I/O error occurred." KEEPS_NULL
// expand: Space=System.IO Self=InvalidDataException Base=SystemException Code=0x80131501 Text="Found invalid data while decoding." SEALED
// expand: Space=System.IO Self=PathTooLongException Base=IOException Code=0x800700CE Text="The specified file name or path is too long, or a component of the specified path is too long."
// expand: Space=System Self=IndexOutOfRangeException Base=SystemException Code=0x80131508 Text="Index was outside the bounds of the array." SEALED
// expand: Space=System Self=InsufficientExecutionStackException Base=SystemException Code=0x80131578 Text="Insufficient stack to continue executing the program safely. This can happen from having too many functions on the call stack or function on the stack using too much stack space." SEALED
// expand: Space=System Self=InsufficientMemoryException Base=OutOfMemoryException Code=0x8013153D Text="Insufficient memory to continue the execution of the program." SEALED
// expand: Space=System Self=InvalidCastException Base=SystemException Code=0x80004002 Text="Specified cast is not valid."
// expand: Space=System Self=InvalidOperationException Base=SystemException Code=0x80131509 Text="Operation is not valid due to the current state of the object."
// expand: Space=System Self=InvalidProgramException Base=SystemException Code=0x8013153A Text="Common Language Runtime detected an invalid program." SEALED
// expand: Space=System Self=InvalidTimeZoneException Base=Exception Code=0x80131500 BARE
// expand: Space=System Self=MemberAccessException Base=SystemException Code=0x8013151A Text="Cannot access member."
// expand: Space=System Self=MethodAccessException Base=MemberAccessException Code=0x80131510 Text="Attempt to access the method failed."
// expand: Space=System Self=MissingFieldException Base=MissingMemberException Code=0x80131511 Text="Attempted to access a non-existing field."
// expand: Space=System Self=MissingMemberException Base=MemberAccessException Code=0x80131512 Text="Attempted to access a missing member."
// expand: Space=System Self=MissingMethodException Base=MissingMemberException Code=0x80131513 Text="Attempted to access a missing method."
// expand: Space=System Self=MulticastNotSupportedException Base=SystemException Code=0x80131514 Text="Attempted to add multiple callbacks to a delegate that does not support multicast." SEALED
// expand: Space=System Self=NotImplementedException Base=SystemException Code=0x80004001 Text="The method or operation is not implemented."
// expand: Space=System Self=NotSupportedException Base=SystemException Code=0x80131515 Text="Specified method is not supported."
// expand: Space=System Self=NullReferenceException Base=SystemException Code=0x80004003 Text="Object reference not set to an instance of an object."
// expand: Space=System Self=OutOfMemoryException Base=SystemException Code=0x8007000E Text="Insufficient memory to continue the execution of the program."
// expand: Space=System Self=OverflowException Base=ArithmeticException Code=0x80131516 Text="Arithmetic operation resulted in an overflow."
// expand: Space=System Self=PlatformNotSupportedException Base=NotSupportedException Code=0x80131539 Text="Operation is not supported on this platform."
// expand: Space=System Self=RankException Base=SystemException Code=0x80131517 Text="Attempted to operate on an array with the incorrect number of dimensions."
// expand: Space=System.Reflection Self=AmbiguousMatchException Base=SystemException Code=0x8000211D Text="Ambiguous match found." SEALED
// expand: Space=System.Reflection Self=CustomAttributeFormatException Base=FormatException Code=0x80131605 Text="Binary format of the specified custom attribute was invalid."
// expand: Space=System.Reflection Self=InvalidFilterCriteriaException Base=ApplicationException Code=0x80131601 Text="Specified filter criteria was invalid."
// expand: Space=System.Reflection Self=TargetException Base=ApplicationException Code=0x80131603 BARE
// expand: Space=System.Reflection Self=TargetParameterCountException Base=ApplicationException Code=0x8002000E Text="Number of parameters specified does not match the expected number." SEALED
// expand: Space=System.Resources Self=MissingManifestResourceException Base=SystemException Code=0x80131532 Text="Unable to find manifest resource."
// expand: Space=System.Runtime Self=AmbiguousImplementationException Base=Exception Code=0x8013106A Text="Ambiguous implementation found." SEALED
// expand: Space=System.Runtime.Serialization Self=SerializationException Base=SystemException Code=0x8013150C Text="Serialization error."
// expand: Space=System.Security.Cryptography Self=CryptographicException Base=SystemException Code=0x80131501 Text="Error occurred during a cryptographic operation."
// expand: Space=System.Security Self=SecurityException Base=SystemException Code=0x8013150A Text="Security error."
// expand: Space=System.Security Self=VerificationException Base=SystemException Code=0x8013150D Text="Operation could destabilize the runtime."
// expand: Space=System Self=StackOverflowException Base=SystemException Code=0x800703E9 Text="Operation caused a stack overflow." SEALED
// expand: Space=System Self=SystemException Base=Exception Code=0x80131501 Text="System error." KEEPS_NULL
// expand: Space=System.Threading Self=AbandonedMutexException Base=SystemException Code=0x8013152D Text="The wait completed due to an abandoned mutex."
// expand: Space=System.Threading Self=LockRecursionException Base=Exception Code=0x80131500 BARE
// expand: Space=System.Threading Self=SemaphoreFullException Base=SystemException Code=0x80131501 Text="Adding the specified count to the semaphore would cause it to exceed its maximum count."
// expand: Space=System.Threading Self=SynchronizationLockException Base=SystemException Code=0x80131518 Text="Object synchronization method was called from an unsynchronized block of code."
// expand: Space=System.Threading.Tasks Self=TaskSchedulerException Base=Exception Code=0x80131500 Text="An exception was thrown by a TaskScheduler."
// expand: Space=System.Threading Self=ThreadInterruptedException Base=SystemException Code=0x80131519 Text="Thread was interrupted from a waiting state."
// expand: Space=System.Threading Self=ThreadStateException Base=SystemException Code=0x80131520 Text="Thread was in an invalid state for the operation being executed."
// expand: Space=System.Threading Self=WaitHandleCannotBeOpenedException Base=ApplicationException Code=0x8013152C Text="No handle of the given name exists."
// expand: Space=System Self=TimeZoneNotFoundException Base=Exception Code=0x80131500 BARE
// expand: Space=System Self=TimeoutException Base=SystemException Code=0x80131505 Text="The operation has timed out."
// expand: Space=System Self=TypeAccessException Base=TypeLoadException Code=0x80131543 Text="Attempt to access the type failed."
// expand: Space=System Self=TypeLoadException Base=SystemException Code=0x80131522 Text="Failure has occurred while loading a type."
// expand: Space=System Self=TypeUnloadedException Base=SystemException Code=0x80131013 Text="Type had been unloaded."
// expand: Space=System Self=UnauthorizedAccessException Base=SystemException Code=0x80070005 Text="Attempted to perform an unauthorized operation."
namespace Space;

// The exceptions that hold no more than a message. For a null one they have `Text`, unless they keep it, or are bare of any.
#if SEALED
public sealed partial class Self : Base
#else
public partial class Self : Base
#endif
{
#if BARE
    private const string Text = null;
#endif

    public Self()
        : this(Text, (Exception)null) { }

    public Self(string message)
        : this(message, (Exception)null) { }

    public Self(string message, Exception innerException)
#if KEEPS_NULL
        : base(message, innerException) => HResult = unchecked((int)Code);
#else
        : base(message ?? Text, innerException) => HResult = unchecked((int)Code);
#endif
}
