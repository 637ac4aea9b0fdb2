/** JavaScript values as the slots of guest values. */
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { joinSlots, resultSlots, slotsAt, storeSlots } from '../runtime/services.ts';
import type { GuestArray, GuestObject, Slot } from '../runtime/values.ts';
import { hostCode } from './bodies.ts';
import { ValueError } from './errors.ts';
import { Handle } from './handle.ts';
import type { HostValue } from './options.ts';
import { refusal, scalarSlots } from './scalars.ts';
import type { Session } from './session.ts';
import { isCoreType, isSpan, isVector, plainFieldName, scalarNameOf } from './type-traits.ts';
import { Word } from './words.ts';

// biome-ignore format: a small table
const TYPED_ARRAYS: Readonly<Record<string, PrimitiveName>> = {
  Uint8Array: 'uint8', Uint8ClampedArray: 'uint8', Int8Array: 'int8', Uint16Array: 'uint16', Int16Array: 'int16',
  Int32Array: 'int32', Uint32Array: 'uint32', BigInt64Array: 'int64', BigUint64Array: 'uint64',
  Float32Array: 'float32', Float64Array: 'float64',
};

const COLLECTIONS = ['List`1', 'HashSet`1', 'Queue`1', 'Stack`1'].map((name) => `System.Collections.Generic.${name}`);

/** Of a typed array. */
export function elementNameOf(value: HostValue): PrimitiveName | undefined {
  return ArrayBuffer.isView(value) ? TYPED_ARRAYS[(value as Uint8Array)[Symbol.toStringTag]] : undefined;
}

export function isList(value: HostValue): value is HostValue[] {
  return Array.isArray(value) || elementNameOf(value) !== undefined;
}

/** Of an array, a span, or an interface that arrays have. */
export function elementOf(type: RuntimeType): RuntimeType | undefined {
  if (isVector(type)) return type.element;
  const [argument] = type.typeArguments;
  return argument && (isSpan(type) || argument.arrayType.isAssignableTo(type)) ? argument : undefined;
}

/** Says where in a larger value the refused one is. */
export function inPart<Result>(part: () => string, convert: () => Result): Result {
  try {
    return convert();
  } catch (error) {
    throw error instanceof ValueError ? new ValueError(`${part()}: ${error.message}`) : error;
  }
}

function arrayOf(session: Session, items: HostValue[], element: RuntimeType): GuestArray {
  const array = session.machine.kernel.newArray(element, items.length);
  const width = element.slots.length;
  if (width === 1 && elementNameOf(items) !== undefined && elementNameOf(items) === element.closed.primitive) {
    (array.data as Uint8Array).set(items);
    return array;
  }
  let i = 0;
  inPart(
    () => `element ${i}`,
    () => {
      for (; i < items.length; i++) storeSlots(toGuest(session, items[i], element), array.data, i * width);
    },
  );
  return array;
}

function spanOf(session: Session, value: HostValue, type: RuntimeType): Slot[] {
  const [element] = type.typeArguments;
  const items = typeof value === 'string' && element.primitive === 'char' ? value.split('') : value;
  if (!isList(items)) throw refusal(type, value, 'an array');
  return [arrayOf(session, items, element).data, 0, items.length];
}

/** The type that a value has where the parameter says only `object`. */
function naturalType({ machine: { runtime } }: Session, value: HostValue): RuntimeType | undefined {
  const named = (name: PrimitiveName): RuntimeType => runtime.typeOf(runtime.types.primitive(name));
  if (isList(value)) return named(elementNameOf(value) ?? 'object').arrayType;
  switch (typeof value) {
    case 'number':
      return named(Object.is(value | 0, value) ? 'int32' : 'float64');
    case 'bigint':
      return named(value >= 2n ** 63n ? 'uint64' : 'int64');
    case 'boolean':
      return named('bool');
    case 'string':
      return runtime.string;
    default:
      return undefined;
  }
}

/** A `decimal`, a `DateTime`, a `Guid` and the like are given as the text that their `Parse` takes. */
function parsed(session: Session, value: HostValue, type: RuntimeType): Slot[] | undefined {
  const { kernel, runtime } = session.machine;
  const isNumber = (typeof value === 'number' || typeof value === 'bigint') && isCoreType(type, 'System.Decimal');
  if ((typeof value !== 'string' && !isNumber) || type.closed.kind !== 'defined') return undefined;
  const { closed } = type;
  const parse = closed.definition
    .methodsNamed('Parse')
    .map((definition) => runtime.methodOf(closed.method(definition)))
    .find((method) => method.argumentTypes.length === 1 && method.parameters[0] === runtime.string);
  if (parse?.returnType !== type) return undefined;
  let slots: Slot[] | undefined;
  session.aside(() =>
    kernel.attempt(() => {
      slots = resultSlots(type, parse.code(kernel.newString(`${value}`)));
    }),
  );
  return slots;
}

/** `args` has a value for each of the constructor's parameters. */
function constructed(session: Session, ctor: RuntimeMethod, args: readonly Slot[][]): GuestObject {
  const object = session.machine.kernel.newObject(ctor.owner);
  const slots = joinSlots(ctor.parameters, args);
  session.aside(() => ctor.code(object, ...slots));
  return object;
}

function constructorsOf({ closed, runtime }: RuntimeType): RuntimeMethod[] {
  if (closed.kind !== 'defined' || closed.definition.isAbstract || closed.definition.typeKind === 'delegate') return [];
  return closed.definition.methodsNamed('.ctor').map((each) => runtime.methodOf(closed.method(each)));
}

function isCollection(type: RuntimeType): boolean {
  return isCoreType(type, ...COLLECTIONS);
}

function collectionOf(session: Session, items: HostValue[], type: RuntimeType): GuestObject | undefined {
  const copying = constructorsOf(type).find(({ parameters }) => parameters.length === 1 && elementOf(parameters[0]));
  return copying && constructed(session, copying, [[arrayOf(session, items, type.typeArguments[0])]]);
}

function fieldNamed(type: RuntimeType | undefined, name: string): RuntimeField | undefined {
  const isIt = ({ definition }: RuntimeField): boolean => plainFieldName(definition.name) === name;
  return type && (type.fields.find(isIt) ?? fieldNamed(type.baseType, name));
}

/** The longest constructor for which every parameter is named runs, and the other names are of fields. */
function instanceOf(session: Session, value: Record<string, HostValue>, type: RuntimeType): GuestObject {
  const keys = Object.keys(value);
  const keyOf = (name: string): string | undefined => keys.find((key) => key.toLowerCase() === name.toLowerCase());
  const [best] = constructorsOf(type)
    .map((ctor) => ({ ctor, taken: ctor.definition?.parameters.map(({ name }) => keyOf(name)) ?? [] }))
    .filter(
      ({ taken }) => !taken.includes(undefined) && keys.every((key) => taken.includes(key) || fieldNamed(type, key)),
    )
    .sort((a, b) => b.taken.length - a.taken.length);
  if (best === undefined) {
    const ways = constructorsOf(type).map(
      ({ definition }) => `{${definition?.parameters.map(({ name }) => name).join(', ')}}`,
    );
    throw refusal(type, value, ways.length === 0 ? undefined : `${ways.join(' or ')}, and any of its fields`);
  }
  const slotsOf = (key: string, wanted: RuntimeType): Slot[] =>
    inPart(
      () => key,
      () => toGuest(session, value[key], wanted),
    );
  const { ctor, taken } = best;
  const object = constructed(
    session,
    ctor,
    ctor.parameters.map((wanted, i) => slotsOf(taken[i] as string, wanted)),
  );
  for (const key of keys.filter((each) => !taken.includes(each))) {
    const field = fieldNamed(type, key) as RuntimeField;
    storeSlots(slotsOf(key, field.type), ...session.machine.kernel.addressOf(field, object));
  }
  return object;
}

function objectOf(session: Session, value: HostValue, type: RuntimeType): GuestObject | null {
  const { kernel } = session.machine;
  if (value === null) return null;
  if (typeof value === 'function' && type.isDelegate) {
    const invoke = type.method('Invoke');
    const code = hostCode(session, invoke, invoke.parameters, value);
    return new type.Instance(null, invoke, (_: Slot, ...slots: Slot[]) => code(...slots), null);
  }
  const element = isList(value) ? elementOf(type) : undefined;
  if (element !== undefined) return arrayOf(session, value, element);
  const natural = naturalType(session, value);
  if (natural?.isAssignableTo(type)) {
    return typeof value === 'string'
      ? kernel.newString(value)
      : kernel.box(natural, toGuest(session, value, natural), 0);
  }
  let made: GuestObject | undefined;
  if (isList(value) && isCollection(type)) made = collectionOf(session, value, type);
  else if (value?.constructor === Object && type.primitive === undefined) made = instanceOf(session, value, type);
  else made = parsed(session, value, type)?.[0];
  if (made === undefined) throw refusal(type, value);
  return made;
}

/** From an object with a property for each field. */
function structOf(session: Session, value: HostValue, type: RuntimeType): Slot[] {
  const made = parsed(session, value, type);
  if (made !== undefined) return made;
  const { fields } = type;
  const names = fields.map(({ definition }) => plainFieldName(definition.name));
  const isPlain =
    typeof value === 'object' && value !== null && !isList(value) && fields.every(({ slot }) => slot >= 0);
  if (!isPlain || Object.keys(value).length !== names.length || !names.every((name) => Object.hasOwn(value, name))) {
    throw refusal(
      type,
      value,
      fields.some(({ definition }) => definition.access === 'public') ? `{${names.join(', ')}}` : undefined,
    );
  }
  const slots = [...type.shape.zeros];
  fields.forEach((field, i) => {
    const own = inPart(
      () => names[i],
      () => toGuest(session, value[names[i]], field.type),
    );
    storeSlots(own, slots, field.slot);
  });
  return slots;
}

function fromHandle(session: Session, handle: Handle, type: RuntimeType): Slot[] {
  const object = session.objectOf(handle);
  if (!object.type.isAssignableTo(type)) throw refusal(type, handle);
  const slots = [...type.shape.zeros];
  session.machine.kernel.unbox(type, object, slots, 0);
  return slotsAt(type, slots, 0);
}

function read(word: Word, type: RuntimeType): HostValue {
  if (isCollection(type)) return word.items;
  const element = elementOf(type);
  return element === undefined || (isSpan(type) && element.primitive === 'char') ? word.as(type) : word.items;
}

/** Throws a `ValueError` unless the value fits. It allocates, so call it while the machine runs. */
export function toGuest(session: Session, given: HostValue, type: RuntimeType): Slot[] {
  const { nullableArgument } = type.require();
  if (nullableArgument !== undefined) {
    const slots = [...type.shape.zeros];
    if (given === null || (given instanceof Word && given.text === 'null')) return slots;
    storeSlots(toGuest(session, given, nullableArgument), slots, type.field('value').slot);
    return slots.with(type.field('hasValue').slot, 1);
  }
  if (type.kind === 'byref') return [toGuest(session, given, type.element as RuntimeType), 0];
  const value = given instanceof Word ? read(given, type) : given;
  if (value instanceof Handle) return fromHandle(session, value, type);
  const name = scalarNameOf(type);
  if (name !== undefined) return scalarSlots(value, type, name);
  if (type.kind === 'object') return [objectOf(session, value, type)];
  return isSpan(type) ? spanOf(session, value, type) : structOf(session, value, type);
}
