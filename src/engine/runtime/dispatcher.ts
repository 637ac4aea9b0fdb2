/**
 * What depends on an object's exact type: virtual calls, casts and delegates. Compiled code reads the answer as a
 * numbered property of the object. The first time for a class that reaches a getter on `root`, which works the answer
 * out and leaves it on the class's prototype.
 */
import { canUnbox } from '../../dotnet/types/system/casting.ts';
import { dispatch } from '../../dotnet/types/system/dispatch.ts';
import { callingEach, withResumable } from './fibers.ts';
import type { Runtime } from './runtime.ts';
import type { Entry, RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import { missing } from './stop.ts';
import type { Code, GuestArray, GuestDelegate, GuestObject, Slot } from './values.ts';

/** The high half of every function pointer. No block of memory has this number. */
export const FUNCTION_BLOCK = 0x7fff;
/** On .NET, whatever the delegate's type. */
export const DELEGATE_BYTES = 64;

/** How a delegate of `type` enters `method`; `undefined` when its first argument is the `this` of a virtual call. */
export function delegateEntry(type: RuntimeType, method: RuntimeMethod): Entry | undefined {
  const { argumentTypes, isStatic } = method.closed;
  if (argumentTypes.length > type.method('Invoke').closed.signature.parameters.length) {
    return !isStatic && method.owner.isValueType ? 'boxedCode' : 'code';
  }
  return isStatic || method.owner.isValueType ? 'openCode' : undefined;
}

/** The framework's upper layers define some types that the class library has too, and the two do not mix. */
function isTwin({ closed, runtime }: RuntimeType, { owner }: RuntimeMethod): boolean {
  return [closed, owner.closed].some((type) => {
    if (type.kind !== 'defined' || type.definition.module === runtime.classLibrary) return false;
    return runtime.types.core(type.fullName).kind === 'defined';
  });
}

export class Dispatcher {
  /** The call that a method ended with, which its caller's loop makes. */
  tailCode: Code & { body?: Code } = () => undefined;
  tailArguments: Slot[] = [];
  /** Tail calls that were made as plain calls and have not returned. */
  tailDepth = 0;
  /** Above every class's prototype. */
  readonly root: object = Object.create(null);
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  resolve(type: RuntimeType, method: RuntimeMethod): RuntimeMethod {
    const { exceptions } = this.#runtime;
    const result = dispatch(type.closed, method.closed);
    switch (result.outcome) {
      case 'found':
        return this.#runtime.methodOf(result.method);
      case 'ambiguous':
        throw exceptions.create(
          'System.Runtime.AmbiguousImplementationException',
          `Could not call method '${method}' on type '${type}' because there are multiple incompatible interface methods overriding this method.`,
        );
      case 'unknown':
        throw missing(
          `${method} for ${type.closed}${method.closed.failure ? ` (${method.closed.failure.message})` : ''}`,
        );
      default:
        // A gap in our own class library is no fault of the program's, and nor is the framework's own copy of one of its types.
        if (type.isAssignableTo(method.owner) ? method.isInClassLibrary : isTwin(type, method))
          throw missing(`${method} for ${type.closed}`);
        throw exceptions.create('System.EntryPointNotFoundException');
    }
  }

  /** The property that holds the code of a virtual method. */
  slotName(method: RuntimeMethod): string {
    return this.#property(`m${method.id}`, (type) => this.resolve(type, method).virtualCode);
  }

  /** The property that holds the low half of what `ldvirtftn` gives. */
  pointerName(method: RuntimeMethod): string {
    return this.#property(`p${method.id}`, (type) => this.resolve(type, method).id);
  }

  /** The property that says whether an object can be cast to `target`. */
  castName(target: RuntimeType): string {
    return this.#property(`c${target.closed.id}`, (type) => type.isAssignableTo(target));
  }

  methodAt(low: number, high: number): RuntimeMethod {
    const method = high === FUNCTION_BLOCK ? this.#runtime.methods[low] : undefined;
    if (method !== undefined) return method;
    throw low === 0 && high === 0 ? this.#runtime.exceptions.nullReference() : this.#runtime.pointers.fault(low);
  }

  /** The slow part of `unbox`, for a box that is not of exactly that type. */
  checkUnbox(object: GuestObject | null, type: RuntimeType): void {
    const { exceptions } = this.#runtime;
    if (object === null) throw exceptions.nullReference();
    if (!canUnbox(object.type.closed, type.closed)) throw exceptions.invalidCast(object.type, type);
  }

  /** Arrays are covariant, so a store is checked against the element type that the array really has. */
  checkStore(array: GuestArray, value: GuestObject | null): void {
    const element = array.type.element as RuntimeType;
    if (
      value === null ||
      element === this.#runtime.object ||
      value.type === element ||
      value.type.isAssignableTo(element)
    )
      return;
    throw this.#runtime.exceptions.create('System.ArrayTypeMismatchException');
  }

  newDelegate(type: RuntimeType, method: RuntimeMethod, target: GuestObject | null): GuestDelegate {
    const { exceptions, heap } = this.#runtime;
    const entry = delegateEntry(type, method);
    if (target === null && !method.closed.isStatic && entry !== undefined && entry !== 'openCode') {
      throw exceptions.create('System.ArgumentException', "Delegate to an instance method cannot have null 'this'.");
    }
    const callVirtually: Code = (_, self: GuestObject | null, ...rest) => {
      if (self === null) throw exceptions.nullReference();
      return self[this.slotName(method)](self, ...rest);
    };
    heap.count(type, DELEGATE_BYTES);
    return new type.Instance(target, method, entry === undefined ? callVirtually : method[entry], null);
  }

  newMulticast(list: readonly GuestDelegate[]): GuestDelegate {
    const { type, target, method } = list[list.length - 1];
    const callEach: Code = (_, ...slots) => {
      let result: Slot;
      for (const each of list) result = each.code(each.target, ...slots);
      return result;
    };
    if (this.#runtime.fibers !== undefined) withResumable(callEach, () => callingEach(list));
    this.#runtime.heap.count(type, DELEGATE_BYTES);
    return new type.Instance(target, method, callEach, list);
  }

  /** A method that ends in a tail call returns the dispatcher itself, and whoever entered it goes on here. */
  finishTailCalls(): Slot {
    for (;;) {
      const result = (this.tailCode.body ?? this.tailCode)(...this.tailArguments);
      if (result !== this) return result;
    }
  }

  #property(name: string, answerFor: (type: RuntimeType) => Slot): string {
    if (Object.hasOwn(this.root, name)) return name;
    Object.defineProperty(this.root, name, {
      get(this: GuestObject) {
        const value = answerFor(this.type);
        Object.defineProperty(Object.getPrototypeOf(this), name, { value });
        return value;
      },
    });
    return name;
  }
}
