/** What the runtime offers to the bodies in src/engine/kernel. */
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import type { Field, Method } from '../../dotnet/types/system/members.ts';
import type { TypeSystem } from '../../dotnet/types/system/type-system.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { RuntimeField } from './runtime-field.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import type { Base, Code, GuestArray, GuestDelegate, GuestObject, GuestString, Key, Slot } from './values.ts';

/** By `Name(parameters)` or `Name`. Each is asked once for every instantiation. */
export type KernelBodies = Readonly<Record<string, (method: RuntimeMethod) => Code>>;
/** By the declaring type's full name: ``System.Span`1``. */
export type KernelTable = Readonly<Record<string, (kernel: Kernel) => KernelBodies>>;

/** All that the guest can reach outside itself. A replay feeds back what these returned. */
export interface Host {
  write(stream: 'out' | 'error', text: string): void;
  /** The next piece of standard input, of any length; `undefined` at its end. */
  read(): string | undefined;
  /** Milliseconds since 1970, with a fraction. */
  now(): number;
  /** An int32. One that is not secret only seeds a generator. */
  randomWord(isSecret: boolean): number;
}

export interface Kernel {
  readonly host: Host;
  /** The module that was given to be run. */
  readonly program: ModuleDefinition;
  readonly types: TypeSystem;
  /** The base of the null managed pointer. */
  readonly nowhere: Base;
  /** What `GC.GetAllocatedBytesForCurrentThread` returns. */
  readonly allocatedBytes: number;
  /** The status of a program whose entry point returns nothing: `Environment.ExitCode`. */
  exitCode: number;
  /** Of the entry point, when it last ran. */
  args: readonly string[];
  /** The guest's `Action<Exception>` for when its entry point has returned, or has let that exception out. */
  atEnd: GuestDelegate | undefined;

  typeOf(type: Type): RuntimeType;
  methodOf(method: Method): RuntimeMethod;
  fieldOf(field: Field): RuntimeField;
  /** A class-library type by its full name, with its type arguments if it is generic. */
  coreType(fullName: string, ...typeArguments: RuntimeType[]): RuntimeType;
  /** The object in a member's handle. */
  handleOf(member: RuntimeMethod | RuntimeField): GuestObject;
  /** What a `System.RuntimeType` object, or the object in a method or field handle, stands for. */
  represented<What extends RuntimeType | RuntimeMethod | RuntimeField = RuntimeType>(object: GuestObject): What;

  /** Zeroed, with no constructor run. For a value type, a box. */
  newObject(type: RuntimeType): GuestObject;
  /** The empty string is shared. */
  newString(text: string): GuestString;
  /** A vector of `element`. */
  newArray(element: RuntimeType, length: number): GuestArray;
  /** Not counted: for where .NET uses a buffer on the stack or from a pool. */
  scratchString(text: string): GuestString;
  scratchArray(element: RuntimeType, length: number): GuestArray;
  /** `bounds` is as in `GuestArray`. */
  newMultiArray(arrayType: RuntimeType, bounds: readonly number[]): GuestArray;
  /** Open or closed, as the number of parameters decides. */
  newDelegate(type: RuntimeType, method: RuntimeMethod, target: GuestObject | null): GuestDelegate;
  /** Counts the delegate alone, not its list. */
  newMulticast(list: readonly GuestDelegate[]): GuestDelegate;
  /** `MemberwiseClone`, of arrays and boxes too. */
  clone<Value extends GuestObject>(object: Value): Value;
  /** Counts bytes that .NET would allocate where we need no object, or with a negative number takes them back. */
  count(type: RuntimeType, bytes: number): void;
  /** Comes before work on this many elements that allocates nothing, which the time budget would not see. */
  spend(elements: number): void;

  /** The object that `ldstr` gives for this text. With `candidate`, that becomes it if there is none yet. */
  intern(text: string, candidate?: GuestString): GuestString;
  isInterned(text: string): boolean;

  /** With a zero after the last. */
  charsOf(string: GuestString): Uint16Array;
  /** The text of `length` characters at a pointer. */
  textAt(base: Base, key: Key, length: number): string;

  /** The value at a pointer as an object, as `box` makes it: a reference is itself, and an empty Nullable is null. */
  box(type: RuntimeType, base: Base, key: Key): GuestObject | null;
  /** Stores an object at a pointer as `unbox.any` converts it, or throws as that does. */
  unbox(type: RuntimeType, object: GuestObject | null, base: Base, key: Key): void;
  /** Copies values between pointers, which may overlap. It checks no types. */
  copy(element: RuntimeType, from: Base, fromKey: Key, to: Base, toKey: Key, count: number): void;
  clear(element: RuntimeType, base: Base, key: Key, count: number): void;
  /** The same pointer with a number as its key. */
  indexed(element: RuntimeType, base: Base, key: Key): [Base, number];
  /** The pointer to a field. `object` is null for a static one, whose type is then initialised. */
  addressOf(field: RuntimeField, object: GuestObject | null): [Base, Key];
  /** An unmanaged pointer that stays valid until `free`. It returns as a native int does. */
  pin(element: RuntimeType, base: Base, key: Key): number;
  /** Zeroed unmanaged memory. It returns as a native int does. */
  allocate(bytes: number): number;
  free(low: number, high: number): void;
  /** The same for an object's whole life, and in every run. */
  identityHash(object: GuestObject): number;

  /** The method that a virtual or interface call runs on an object of `type`. */
  resolveVirtual(type: RuntimeType, method: RuntimeMethod): RuntimeMethod;
  /**
   * Calls exactly `method` with boxed values and boxes its result. By-reference arguments are written back to `values`.
   * `target` is null for a static method, and a box for a struct's.
   */
  invoke(method: RuntimeMethod, target: GuestObject | null, values: (GuestObject | null)[]): GuestObject | null;
  /** Runs the type initialiser if it has not run. */
  initialize(type: RuntimeType): void;

  /** For `throw kernel.exception(...)`. It calls `.ctor()`, or the constructor that takes just these strings. */
  exception(fullName: string, ...strings: string[]): unknown;
  /** For `throw kernel.raise(object)`. With `keepTrace` it adds to the stack trace as `rethrow` does. */
  raise(exception: GuestObject, keepTrace?: boolean): unknown;
  /** Runs `action` as a `try` block that catches every guest exception, and returns what it caught. */
  attempt(action: () => Slot): GuestObject | undefined;
  /** The lines of `Exception.StackTrace`; `undefined` if it was never thrown. */
  stackTrace(exception: GuestObject): string | undefined;
  /** For `throw kernel.exit(status)`: ends the run past every guest handler. */
  exit(status: number): unknown;
  /** For `throw kernel.missing(what)`: ends the run because the engine lacks something. */
  missing(what: string): unknown;
}
