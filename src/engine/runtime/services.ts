/** The `Kernel` that bodies are given. */

import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import { stackTraceOf } from './flights.ts';
import type { Host, Kernel } from './kernel.ts';
import { stepKey } from './memory.ts';
import type { Runtime } from './runtime.ts';
import type { RuntimeField } from './runtime-field.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import { missing, Stop } from './stop.ts';
import { type Base, BOX_KEY, type GuestObject, type Key, OBJECTS, resultRegister, type Slot } from './values.ts';

/** The pointer to a value that is stored like a field. */
export function heldAt(type: RuntimeType, object: GuestObject, key: string): [Base, Key] {
  return type.isHeldApart ? [object[key], 0] : [object, key];
}

function addressOf(runtime: Runtime, field: RuntimeField, object: GuestObject | null): [Base, Key] {
  const { owner, type } = field;
  if (field.definition.isStatic) {
    owner.initialize();
    return [field.cell, field.cellKey];
  }
  if (object === null) throw runtime.exceptions.nullReference();
  if (!owner.isValueType && !owner.hasExplicitLayout) return heldAt(type, object, field.key);
  const [base, key] = owner.isValueType ? heldAt(owner, object, BOX_KEY) : [object[field.key], 0];
  const shape = owner.isValueType ? owner.shape : owner.fieldsShape();
  const slot = shape.find(type.shape, field.offset);
  if (slot !== undefined) return [base, stepKey(key, slot)];
  return [runtime.pointers.reinterpret(shape, base, key, field.offset, type.shape), OBJECTS[1]];
}

/** Typed arrays hold small integers without their sign. */
export function slotsAt(type: RuntimeType, base: Base, key: Key): Slot[] {
  return type.slots.map((kind, i) => {
    const slot = base[stepKey(key, i)];
    return kind === 'i1' ? (slot << 24) >> 24 : kind === 'i2' ? (slot << 16) >> 16 : slot;
  });
}

export function storeSlots(slots: readonly Slot[], base: Base, key: Key): void {
  for (let i = 0; i < slots.length; i++) base[stepKey(key, i)] = slots[i];
}

function box(type: RuntimeType, base: Base, key: Key): GuestObject | null {
  const { runtime, nullableArgument } = type;
  if (type.kind === 'object') return base[key];
  if (!type.isValueType) return box(runtime.coreType('System.IntPtr'), base, key);
  if (nullableArgument !== undefined) {
    const hasValue = base[stepKey(key, type.field('hasValue').slot)];
    return hasValue ? box(nullableArgument, base, stepKey(key, type.field('value').slot)) : null;
  }
  runtime.heap.count(type, type.objectSize);
  const slots = slotsAt(type, base, key);
  return type.isHeldApart ? new type.Instance(slots) : new type.Instance(...slots);
}

function unbox(type: RuntimeType, object: GuestObject | null, base: Base, key: Key): void {
  const { runtime, nullableArgument } = type;
  if (type.kind === 'object') {
    if (object !== null && !object.type.isAssignableTo(type)) throw runtime.exceptions.invalidCast(object.type, type);
    base[key] = object;
  } else if (nullableArgument === undefined) {
    if (object?.type !== type)
      runtime.dispatcher.checkUnbox(object, type.isValueType ? type : runtime.coreType('System.IntPtr'));
    runtime.pointers.copy(...heldAt(type, object as GuestObject, BOX_KEY), base, key, type.slots.length);
  } else if (object === null) {
    runtime.pointers.clear(type.shape, base, key, 1);
  } else {
    runtime.dispatcher.checkUnbox(object, type);
    unbox(nullableArgument, object, base, stepKey(key, type.field('value').slot));
    base[stepKey(key, type.field('hasValue').slot)] = 1;
  }
}

/** The slots of a value of `type` that a call has just returned as `first`. */
export function resultSlots(type: RuntimeType, first: Slot): Slot[] {
  return type.shape.isPacked ? first : type.slots.map((kind, i) => (i === 0 ? first : resultRegister(kind)[i]));
}

/** The reverse: what a body returns to give a value that has these slots. */
export function returnSlots({ shape }: RuntimeType, slots: Slot[]): Slot {
  if (shape.isPacked) return slots;
  for (let i = 1; i < slots.length; i++) resultRegister(shape.slots[i])[i] = slots[i];
  return slots[0];
}

/** The slots of each argument of a call, which it takes out of `slots`. */
export function splitSlots(types: readonly RuntimeType[], slots: Slot[]): Slot[][] {
  return types.map(({ shape }) => (shape.isPacked ? slots.shift() : slots.splice(0, shape.slots.length)));
}

/** The reverse. */
export function joinSlots(types: readonly RuntimeType[], values: readonly Slot[][]): Slot[] {
  return values.flatMap((own, i) => (types[i].shape.isPacked ? [own] : own));
}

function invoke(method: RuntimeMethod, target: GuestObject | null, values: (GuestObject | null)[]): GuestObject | null {
  const { parameters, returnType } = method;
  const cells = parameters.map((parameter, i) => {
    const type = parameter.kind === 'byref' ? (parameter.element as RuntimeType) : parameter;
    const cell = [...type.shape.zeros];
    // As in reflection, null stands for the default of any type.
    if (values[i] !== null) unbox(type, values[i], cell, 0);
    return cell;
  });
  const slots = parameters.flatMap((type, i) =>
    type.kind === 'byref' ? [cells[i], 0] : type.shape.isPacked ? [cells[i]] : cells[i],
  );
  const result = resultSlots(
    returnType,
    method.closed.isStatic ? method.code(...slots) : method.virtualCode(target, ...slots),
  );
  parameters.forEach((type, i) => {
    if (type.kind === 'byref') values[i] = box(type.element as RuntimeType, cells[i], 0);
  });
  if (returnType.kind === 'byref') return box(returnType.element as RuntimeType, result[0], result[1]);
  return returnType.primitive === 'void' ? null : box(returnType, result, 0);
}

export function kernelOf(runtime: Runtime, program: ModuleDefinition, host: Host): Kernel {
  const { heap, pointers, blocks, dispatcher, exceptions } = runtime;
  return {
    host,
    program,
    nowhere: runtime.nowhere,
    types: runtime.types,
    get allocatedBytes() {
      return heap.allocatedBytes;
    },
    exitCode: 0,
    args: [],
    atEnd: undefined,

    typeOf: (type) => runtime.typeOf(type),
    methodOf: (method) => runtime.methodOf(method),
    fieldOf: (field) => runtime.fieldOf(field),
    coreType: (fullName, ...typeArguments) => runtime.coreType(fullName, ...typeArguments),
    handleOf: (member) => runtime.handleOf(member),
    represented: (object) => object.represents,

    newObject: (type) => heap.newObject(type),
    newString: (text) => heap.newString(text),
    newArray: (element, length) => heap.newArray(element, length),
    scratchString: (text) => heap.scratchString(text),
    scratchArray: (element, length) => heap.scratchArray(element, length),
    newMultiArray: (type, bounds) => heap.newMultiArray(type, bounds),
    newDelegate: (type, method, target) => dispatcher.newDelegate(type, method, target),
    newMulticast: (list) => dispatcher.newMulticast(list),
    clone: (object) => heap.clone(object),
    count: (type, bytes) => heap.count(type, bytes),
    spend: (elements) => runtime.meter.spend(elements),
    intern: (text, candidate) => heap.intern(text, candidate),
    isInterned: (text) => heap.isInterned(text),

    charsOf: (string) => heap.charsOf(string),
    textAt: (base, key, length) => heap.textAt(base, key, length),

    box,
    unbox,
    copy: ({ shape }, from, fromKey, to, toKey, count) =>
      pointers.copierOf(shape)(from, fromKey, to, toKey, count * shape.slots.length),
    clear: ({ shape }, base, key, count) => pointers.clear(shape, base, key, count),
    indexed: ({ shape }, base, key) => {
      return typeof key === 'number' ? [base, key] : [pointers.locate(shape, base, key).overlay(shape, 0), 0];
    },
    addressOf: (field, object) => addressOf(runtime, field, object),
    pin: ({ shape }, base, key) => blocks.pin(shape, base, key, true),
    allocate: (bytes) => blocks.allocate(bytes),
    free: (_, high) => blocks.free(high),
    // Spread over the 26 bits that .NET's have.
    identityHash: (object) => Math.imul(heap.numberOf(object), 0x9e3779b1) >>> 6,

    resolveVirtual: (type, method) => dispatcher.resolve(type, method),
    invoke,
    initialize: (type) => type.initialize(),

    exception: (fullName, ...strings) => exceptions.create(fullName, ...strings),
    raise: (exception, keepTrace) => exceptions.raise(exception, keepTrace),
    attempt: (action) => exceptions.attempt(action),
    stackTrace: (exception) => stackTraceOf(runtime.sites, exception),
    exit: (status) => new Stop({ kind: 'exited', status }),
    missing,
  };
}
