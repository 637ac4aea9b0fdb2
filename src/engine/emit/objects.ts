/** Allocation, fields, boxes and casts. */
import { hasFlag } from '../../binary/flags.ts';
import { FieldAttributes, TypeAttributes } from '../../dotnet/metadata/flags.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { BOX_KEY } from '../runtime/values.ts';
import { coerce, isLong, narrow } from './coercion.ts';
import type { Frame } from './frame.ts';
import {
  addressOf,
  fieldOfValue,
  heldPlace,
  load,
  newVariable,
  type Place,
  partOf,
  placeAt,
  type SlotPlace,
  store,
} from './places.ts';
import type { Value, Writer } from './writer.ts';

/** Comes before the allocation itself. */
export function countAllocation(w: Writer, type: RuntimeType, bytes: number): void {
  const { heap, options } = w.runtime;
  if (options.profile || bytes > 2 ** 20) w.line(`${w.invoke(heap, 'count', w.constant(type), bytes)};`);
  else w.line(`if((${w.constant(heap)}.left-=${bytes})<0)${w.invoke(heap, 'review')};`);
}

/** A new object, which the caller has counted. */
export function instantiate(w: Writer, type: RuntimeType, ...properties: string[]): Value {
  const object = w.temp(`new ${w.constant(type.Instance)}(${properties})`);
  w.objects.set(object, type);
  return { type: type.isValueType ? w.runtime.object : type, slots: [object] };
}

/** The condition that an object is not null and has just this type. */
export function isExactly(w: Writer, object: string, type: RuntimeType): string {
  return `(${object} instanceof ${w.constant(type.Instance)})`;
}

export function ensureInitialized(w: Writer, type: RuntimeType): void {
  if (!type.needsInitializing || w.objects.has(w.constant(type))) return;
  w.effect(`if(!${w.constant(type)}.isInitialized)${w.invoke(type, 'initialize')};`);
  w.objects.set(w.constant(type), undefined);
}

/** Without `beforefieldinit`, a type is initialised by the first call that can see it uninitialised. II.10.5.3.1 */
export function initializeForCall({ w, method, caller }: Frame): void {
  const { definition, owner } = method;
  if (definition === undefined || definition.name === '.cctor') return;
  const { declaringType, module } = definition;
  if (!method.isInClassLibrary && caller?.method.definition?.module !== module) {
    ensureInitialized(w, w.typeOf(w.runtime.types.defined(module.globalType)));
  }
  const isFirstSight =
    definition.isStatic || definition.isConstructor || owner.isValueType || declaringType.isInterface;
  if (isFirstSight && !hasFlag(declaringType.flags, TypeAttributes.BeforeFieldInit)) ensureInitialized(w, owner);
}

/** The caller has seen to the type's initialiser. */
export function staticPlace(w: Writer, field: RuntimeField): SlotPlace {
  return { type: field.type, base: w.constant(field.cell), key: field.cellKey === 0 ? '0' : `"${BOX_KEY}"` };
}

/** A read-only field of an initialised type is a constant. */
export function loadStatic(w: Writer, field: RuntimeField): Value {
  const { owner, type, definition } = field;
  if (owner.isInitialized && hasFlag(definition.flags, FieldAttributes.InitOnly) && !type.shape.isPacked) {
    return {
      type,
      slots: type.slots.map((kind, i) => narrow(kind, w.constant(field.cell[stepKey(field.cellKey, i)]))),
    };
  }
  return load(w, staticPlace(w, field));
}

/** `holder` is an object, or the address of a struct. */
export function fieldPlace(w: Writer, holder: Value, field: RuntimeField): Place {
  const { owner, type } = field;
  if (field.definition.isStatic) return staticPlace(w, field);
  if (owner.isValueType) {
    const whole =
      holder.type.kind === 'object' ? heldPlace(owner, w.nonNull(holder), BOX_KEY) : placeAt(w, holder, owner);
    return partOf(w, whole, owner.shape, type, field.offset);
  }
  const object = w.nonNull(coerce(w, holder, owner));
  if (!owner.hasExplicitLayout) return heldPlace(type, object, field.key);
  return partOf(w, { type: owner, base: `${object}.${field.key}`, key: '0' }, owner.fieldsShape(), type, field.offset);
}

export function loadField(w: Writer, holder: Value, field: RuntimeField): Value {
  const isOwnValue = holder.type === field.owner && field.owner.isValueType;
  return holder.type.kind === 'value' || isOwnValue
    ? fieldOfValue(w, holder, field)
    : load(w, fieldPlace(w, holder, field));
}

/** `type` is the result's: an unmanaged pointer when the holder is one. */
export function fieldAddress(w: Writer, holder: Value, field: RuntimeField, type: RuntimeType): Value {
  if (!isLong(type)) return addressOf(w, fieldPlace(w, holder, field));
  const [low, high] = coerce(w, holder, type).slots;
  return { type, slots: [`(${low}+${field.offset}|0)`, high] };
}

/** With `isCounted` false it is a box that the optimiser of .NET would not make. */
export function box(w: Writer, type: RuntimeType, given: Value, isCounted = true): Value {
  if (type.kind === 'object') return given;
  const value = coerce(w, given, type);
  if (type.nullableArgument !== undefined) {
    const nullable = w.atoms(value);
    const object = w.temp('null');
    w.line(`if(${fieldOfValue(w, nullable, type.field('hasValue')).slots[0]}!==0){`);
    const { slots } = box(w, type.nullableArgument, fieldOfValue(w, nullable, type.field('value')), isCounted);
    w.line(`${object}=${slots[0]};}`);
    return { type: w.runtime.object, slots: [object] };
  }
  const boxed = type.isValueType ? type : w.primitive('native uint');
  if (isCounted) countAllocation(w, boxed, boxed.objectSize);
  if (!boxed.isHeldApart) return instantiate(w, boxed, ...value.slots);
  return instantiate(w, boxed, boxed.shape.isPacked ? `${value.slots[0]}.slice()` : `[${value.slots}]`);
}

/** The value inside a box. A Nullable is never in one as such, so it is made anew. */
export function unbox(w: Writer, type: RuntimeType, value: Value): Place {
  const object = value.slots[0] === 'null' ? w.temp('null') : w.atom(value.slots[0]);
  const inner = type.nullableArgument;
  const check = `${w.invoke(w.runtime.dispatcher, 'checkUnbox', object, w.constant(type))};`;
  if (inner === undefined) {
    if (w.exactTypeOf(value) !== type) w.line(`if(!${isExactly(w, object, type)})${check}`);
    return heldPlace(type, object, BOX_KEY);
  }
  const nullable = newVariable(w, type);
  const part = (field: RuntimeField): Place => partOf(w, nullable, type.shape, field.type, field.offset);
  w.settle();
  w.line(`if(${object}!==null){if(!${isExactly(w, object, inner)})${check}`);
  store(w, part(type.field('hasValue')), w.value('bool', '1'));
  store(w, part(type.field('value')), load(w, heldPlace(inner, object, BOX_KEY)));
  w.line('}');
  return nullable;
}

/** The condition that an object is not null and can be cast to `type`. */
function instanceTest(w: Writer, object: string, type: RuntimeType): string {
  if (type.isExact) return isExactly(w, object, type);
  return `(${object}!==null&&${object}.${w.runtime.dispatcher.castName(type)}===true)`;
}

/** `castclass`, or `isinst` when it may give null. */
export function cast(w: Writer, wanted: RuntimeType, value: Value, mayFail: boolean): Value {
  const target = wanted.nullableArgument ?? wanted;
  if (mayFail && target.hasNoInstances) return w.value('object', 'null');
  target.require();
  const type = target.kind === 'object' ? target : w.runtime.object;
  const exact = w.exactTypeOf(value);
  if (value.slots[0] === 'null' || target === w.runtime.object || exact?.isAssignableTo(target)) {
    return exact === undefined ? { type, slots: value.slots } : value;
  }
  if (mayFail && exact !== undefined) return { type, slots: ['null'] };
  const object = w.atom(value.slots[0]);
  const test = instanceTest(w, object, target);
  if (mayFail) return { type, slots: [`(${test}?${object}:null)`], test };
  const failure = w.invoke(w.runtime.exceptions, 'invalidCast', `${object}.type`, w.constant(target));
  w.throwIf(`!${test}&&${object}!==null`, failure);
  return { type, slots: [object] };
}
