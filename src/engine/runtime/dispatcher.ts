/**
 * What depends on an object's exact type: virtual calls, casts and delegates. Compiled code first looks for the answer
 * on the object's prototype, under `slotName` or `castName`, and comes here once for each class.
 */
import { canUnbox } from '../../dotnet/types/system/casting.ts';
import { dispatch } from '../../dotnet/types/system/dispatch.ts';
import type { Runtime } from './runtime.ts';
import type { Entry, RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import { missing } from './stop.ts';
import type { Code, GuestArray, GuestDelegate, GuestObject, Slot } from './values.ts';

/** The high half of every function pointer. No block of memory has this number. */
export const FUNCTION_BLOCK = 0x7fff;
/** On .NET, whatever the delegate's type. */
export const DELEGATE_BYTES = 64;

export function slotName({ id }: RuntimeMethod): string {
  return `m${id}`;
}

export function castName({ closed }: RuntimeType): string {
  return `c${closed.id}`;
}

/** How a delegate of `type` enters `method`; `undefined` when its first argument is the `this` of a virtual call. */
export function delegateEntry(type: RuntimeType, method: RuntimeMethod): Entry | undefined {
  const { argumentTypes, isStatic } = method.closed;
  if (argumentTypes.length > type.method('Invoke').closed.signature.parameters.length) {
    return !isStatic && method.owner.isValueType ? 'boxedCode' : 'code';
  }
  return isStatic || method.owner.isValueType ? 'openCode' : undefined;
}

export class Dispatcher {
  /** The call that a method ended with, which its caller's loop makes. */
  tailCode: Code & { body?: Code } = () => undefined;
  tailArguments: Slot[] = [];
  /** Tail calls that were made as plain calls and have not returned. */
  tailDepth = 0;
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
        // A gap in our own class library is no fault of the program's.
        if (method.isInClassLibrary && type.isAssignableTo(method.owner)) throw missing(`${method} for ${type.closed}`);
        throw exceptions.create('System.EntryPointNotFoundException');
    }
  }

  fillSlot(object: GuestObject, method: RuntimeMethod): Code {
    const code = this.resolve(object.type, method).virtualCode;
    Object.getPrototypeOf(object)[slotName(method)] = code;
    return code;
  }

  /** `ldvirtftn`: the low half. */
  virtualPointer(object: GuestObject, method: RuntimeMethod): number {
    const name = `p${method.id}`;
    Object.getPrototypeOf(object)[name] ??= this.resolve(object.type, method).id;
    return object[name];
  }

  methodAt(low: number, high: number): RuntimeMethod {
    const method = high === FUNCTION_BLOCK ? this.#runtime.methods[low] : undefined;
    if (method !== undefined) return method;
    throw low === 0 && high === 0 ? this.#runtime.exceptions.nullReference() : this.#runtime.pointers.fault(low);
  }

  fillCast(object: GuestObject, type: RuntimeType): boolean {
    const answer = object.type.isAssignableTo(type);
    Object.getPrototypeOf(object)[castName(type)] = answer;
    return answer;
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
      return (self[slotName(method)] ?? this.fillSlot(self, method))(self, ...rest);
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
}
