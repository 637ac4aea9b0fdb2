/** The class library's methods that are written inline, because no body could say what they do. */

import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { BYTE, type SlotKind } from '../runtime/shape.ts';
import { missing } from '../runtime/stop.ts';
import type { GuestArray, GuestObject, Numbers } from '../runtime/values.ts';
import { compare, truth, unsigned } from './arithmetic.ts';
import { checkIndex, elementPlace } from './arrays.ts';
import { coerce, narrow, pin } from './coercion.ts';
import { addressOf, load, placeAt, VIEW_NAMES, zeroOf } from './places.ts';
import { addBytes, addElements, copyBlock, fillBlock, pointerDifference } from './pointers.ts';
import { readUnaligned, writeUnaligned } from './unaligned.ts';
import type { Value, Writer } from './writer.ts';

/** The arguments have their parameters' types, and the result is converted to the method's. */
type Intrinsic = (w: Writer, args: readonly Value[], method: RuntimeMethod) => Value | undefined;

const SCRATCH = new DataView(new ArrayBuffer(128));

function typeArgument(method: RuntimeMethod): RuntimeType {
  return method.typeArguments[0];
}

function procedure(emit: (...parameters: Parameters<Intrinsic>) => void): Intrinsic {
  return (w, args, method) => void emit(w, args, method);
}

function bitCast(w: Writer, [value]: readonly Value[], { returnType: type }: RuntimeMethod): Value {
  const [from, to] = [value.type.shape, type.shape];
  if (from.size !== to.size || !type.isValueType) {
    w.line(`throw ${w.exception('System.NotSupportedException')};`);
    return zeroOf(w, type);
  }
  if (from.slots.length === to.slots.length && from.passesFor(to)) {
    const keep = (slot: string, i: number): string =>
      from.slots[i] === to.slots[i] ? slot : narrow(to.slots[i], slot);
    return { type, slots: from.isPacked ? value.slots : value.slots.map(keep) };
  }
  if (from.isPacked || to.isPacked || from.holdsReferences || to.holdsReferences || from.size > SCRATCH.byteLength) {
    const base = from.isPacked ? value.slots[0] : w.temp(`[${value.slots}]`);
    return load(w, placeAt(w, { type: value.type.byrefType, slots: [base, '0'] }, type));
  }
  const access = (verb: string, kind: SlotKind): string => `${w.constant(SCRATCH)}.${verb}${VIEW_NAMES[kind]}`;
  w.line(from.slots.map((kind, i) => `${access('set', kind)}(${from.offsets[i]},${value.slots[i]},true);`).join(''));
  return { type, slots: to.slots.map((kind, i) => w.temp(`${access('get', kind)}(${to.offsets[i]},true)`)) };
}

function initializeArray({ type, length, data }: GuestArray, handle: GuestObject): void {
  const { pointers, exceptions } = type.runtime;
  const { shape } = type.element as RuntimeType;
  const bytes = (handle.represents as RuntimeField).initialBytes;
  if (bytes === undefined || bytes.length < length * shape.size || shape.holdsReferences) {
    throw exceptions.create('System.ArgumentException');
  }
  if (ArrayBuffer.isView(data)) new Uint8Array(data.buffer, data.byteOffset).set(bytes.subarray(0, data.byteLength));
  else pointers.copyBytes(BYTE, new Uint8Array(bytes), 0, shape, data, 0, length * shape.size);
}

/** The elements that a field of constant data holds, if the handle is known to be of one. */
function constantData(w: Writer, handle: Value, { shape: { Storage, size } }: RuntimeType): Numbers | undefined {
  const bytes = (w.constantAt(handle.slots[0])?.represents as RuntimeField | undefined)?.initialBytes;
  if (bytes === undefined || Storage === undefined) return undefined;
  return new Storage(new Uint8Array(bytes.subarray(0, bytes.length - (bytes.length % size))).buffer);
}

function fillArray(w: Writer, [array, handle]: readonly Value[]): void {
  const type = w.exactTypeOf(array);
  const data = type?.element && constantData(w, handle, type.element);
  const [object, field] = [w.nonNull(array), w.nonNull(handle)];
  const general = `${w.constant(initializeArray)}(${object},${field});`;
  w.effect(
    data === undefined
      ? general
      : `if(${object}.data.length===${data.length})${object}.data.set(${w.constant(data)});else ${general}`,
  );
}

function createSpan(w: Writer, [handle]: readonly Value[], method: RuntimeMethod): Value {
  const data = constantData(w, handle, typeArgument(method));
  if (data === undefined) throw missing(`${method} of a field that is not constant data`);
  const length = data.byteLength / typeArgument(method).size;
  w.runtime.pointers.memoryOf(data).isKept = true;
  return { type: method.returnType, slots: [w.constant(data), '0', `${length}`] };
}

function charsOf(source: (w: Writer, string: string) => string): Intrinsic {
  return (w, [string], { returnType }) => ({ type: returnType, slots: [w.temp(source(w, w.nonNull(string))), '0'] });
}

function moveValues(w: Writer, [from, to, count]: readonly Value[], method: RuntimeMethod): void {
  const { shape } = typeArgument(method);
  const copy = w.constant(w.runtime.pointers.copierOf(shape));
  w.effect(`${copy}(${from.slots},${to.slots},${count.slots[0]}*${shape.slots.length});`);
}

const sameValue: Intrinsic = (_, [value]) => value;
const nothing: Intrinsic = () => undefined;
const copy = procedure(copyBlock);
const fill = procedure(fillBlock);

const INTRINSICS: Readonly<Record<string, Readonly<Record<string, Intrinsic>>>> = {
  'System.Runtime.CompilerServices.Unsafe': {
    As: (_, [value], { returnType }) =>
      value.type.kind === 'object' ? { type: returnType, slots: value.slots } : value,
    AsRef: sameValue,
    AsPointer: (w, [pointer]) => pin(w, pointer),
    Add: (w, [pointer, count], method) => {
      if (pointer.type.kind === 'byref') return addElements(w, pointer, count.slots[0]);
      const [low, high] = pointer.slots;
      return {
        type: pointer.type,
        slots: [`(${low}+Math.imul(${count.slots[0]},${typeArgument(method).size})|0)`, high],
      };
    },
    AddByteOffset: (w, [pointer, bytes]) => addBytes(w, pointer, bytes.slots[0]),
    ByteOffset: (w, [origin, target]) => pointerDifference(w, target, origin),
    AreSame: (w, [a, b]) => truth(w, compare(w, 'eq', false, a, b)),
    IsAddressLessThan: (w, [a, b]) => truth(w, compare(w, 'lt', true, a, b)),
    IsAddressGreaterThan: (w, [a, b]) => truth(w, compare(w, 'gt', true, a, b)),
    NullRef: (w, _, { returnType }) => zeroOf(w, returnType),
    IsNullRef: (w, [{ slots }]) => truth(w, `(${slots[0]}===${w.constant(w.runtime.nowhere)})`),
    SizeOf: (w, _, method) => w.value('int32', `${typeArgument(method).size}`),
    SkipInit: nothing,
    ReadUnaligned: (w, [address], method) => readUnaligned(w, address, typeArgument(method)),
    WriteUnaligned: procedure((w, [address, value], method) => writeUnaligned(w, address, typeArgument(method), value)),
    BitCast: bitCast,
    CopyBlock: copy,
    CopyBlockUnaligned: copy,
    InitBlock: fill,
    InitBlockUnaligned: fill,
  },
  'System.Runtime.InteropServices.MemoryMarshal': {
    GetArrayDataReference: (w, [array], method) => {
      if (method.typeArguments.length === 0) throw missing(`${method}`);
      return addressOf(w, elementPlace(w, w.nonNull(array), '0', typeArgument(method)));
    },
  },
  'System.Runtime.CompilerServices.RuntimeHelpers': {
    IsReferenceOrContainsReferences: (w, _, method) => truth(w, `${typeArgument(method).shape.holdsReferences}`),
    InitializeArray: procedure(fillArray),
    CreateSpan: createSpan,
    EnsureSufficientExecutionStack: procedure((w) => w.effect(`${w.invoke(w.runtime.exceptions, 'ensureStack')};`)),
  },
  'System.Object': {
    GetType: (w, [object], { returnType }) => ({ type: returnType, slots: [`${w.nonNull(object)}.type.typeObject`] }),
  },
  'System.String': {
    get_Length: (w, [string]) => w.value('int32', `${w.nonNull(string)}.text.length`),
    get_Chars: (w, [string, at]) => {
      const text = w.temp(`${w.nonNull(string)}.text`);
      const index = w.atom(at.slots[0]);
      checkIndex(w, index, `${text}.length`);
      return w.value('char', `${text}.charCodeAt(${index})`);
    },
    GetRawStringData: charsOf((w, string) => `${string}.chars??${w.invoke(w.runtime.heap, 'charsOf', string)}`),
    GetPinnableReference: charsOf((w, string) => w.invoke(w.runtime.blocks, 'pinnable', string)),
  },
  'System.Check': {
    Element: procedure((w, [index, length]) => checkIndex(w, index.slots[0], unsigned(length.slots[0]))),
  },
  'System.Buffer': { Move: procedure(moveValues) },
  'System.Array': {
    get_Length: (w, [array]) => w.value('int32', `${w.nonNull(array)}.length`),
  },
  'System.Type': {
    GetTypeFromHandle: (_, [handle], { returnType }) => ({ type: returnType, slots: handle.slots }),
  },
};

export function intrinsicFor(method: RuntimeMethod): Intrinsic | undefined {
  const { definition } = method;
  if (definition === undefined || !method.isInClassLibrary) return undefined;
  const group = INTRINSICS[definition.declaringType.fullName];
  const intrinsic = group !== undefined && Object.hasOwn(group, definition.name) ? group[definition.name] : undefined;
  return (
    intrinsic &&
    ((w, args) => {
      const result = intrinsic(w, args, method);
      return result && coerce(w, result, method.returnType);
    })
  );
}
