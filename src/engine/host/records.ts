/** Plain JavaScript objects as instances of the guest's classes and structs. */
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { joinSlots, storeSlots } from '../runtime/services.ts';
import type { GuestObject, Slot } from '../runtime/values.ts';
import { inPart } from './errors.ts';
import { isList } from './host-values.ts';
import type { HostValue } from './options.ts';
import { refusal } from './scalars.ts';
import type { Session } from './session.ts';
import { toGuest } from './to-guest.ts';
import { constructorsOf, plainFieldName } from './type-traits.ts';

function slotsOf(session: Session, record: HostValue, key: string, type: RuntimeType): Slot[] {
  return inPart(
    () => key,
    () => toGuest(session, record[key], type),
  );
}

/** `args` has a value for each of the constructor's parameters. */
export function constructed(session: Session, ctor: RuntimeMethod, args: readonly Slot[][]): GuestObject {
  const object = session.machine.kernel.newObject(ctor.owner);
  const slots = joinSlots(ctor.parameters, args);
  session.aside(() => ctor.code(object, ...slots));
  return object;
}

function fieldNamed(type: RuntimeType | undefined, name: string): RuntimeField | undefined {
  const isIt = ({ definition }: RuntimeField): boolean => plainFieldName(definition.name) === name;
  return type && (type.fields.find(isIt) ?? fieldNamed(type.baseType, name));
}

/** The longest constructor for which every parameter is named runs, and the other names are of fields. */
export function instanceOf(session: Session, value: Record<string, HostValue>, type: RuntimeType): GuestObject {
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
  const { ctor, taken } = best;
  const object = constructed(
    session,
    ctor,
    ctor.parameters.map((wanted, i) => slotsOf(session, value, taken[i] as string, wanted)),
  );
  for (const key of keys.filter((each) => !taken.includes(each))) {
    const field = fieldNamed(type, key) as RuntimeField;
    storeSlots(slotsOf(session, value, key, field.type), ...session.machine.kernel.addressOf(field, object));
  }
  return object;
}

/** From an object with a property for each field. */
export function structOf(session: Session, value: HostValue, type: RuntimeType): Slot[] {
  const { fields } = type;
  const names = fields.map(({ definition }) => plainFieldName(definition.name));
  const isPlain =
    typeof value === 'object' && value !== null && !isList(value) && fields.every(({ slot }) => slot >= 0);
  if (!isPlain || Object.keys(value).length !== names.length || !names.every((name) => Object.hasOwn(value, name))) {
    const isOpen = fields.some(({ definition }) => definition.access === 'public');
    throw refusal(type, value, isOpen ? `{${names.join(', ')}}` : undefined);
  }
  const slots = [...type.shape.zeros];
  fields.forEach((field, i) => void storeSlots(slotsOf(session, value, names[i], field.type), slots, field.slot));
  return slots;
}
