/**
 * One JavaScript class for each guest type, so that objects of a type share one hidden shape. The prototypes do not
 * inherit from each other: each gains its own virtual slots and cast answers as they are asked for (`dispatcher.ts`).
 */
import type { ArrayType } from '../../dotnet/types/system/types.ts';
import { Constants } from './generate.ts';
import type { RuntimeType } from './runtime-type.ts';
import type { Shape } from './shape.ts';
import { BOX_KEY, type Slot } from './values.ts';

/**
 * A string is made from `(text)`, an array from `(length, data, bounds)`, a delegate from `(target, method, code, list)`
 * and a box from its one or two properties. Any other object takes no arguments and comes zeroed.
 */
export type GuestClass = new (...slots: Slot[]) => Slot;

/** An expression for the slots of one zeroed value. */
export function zeroedCell(shape: Shape, constants: Constants): string {
  if (shape.isPacked) return `${constants.nameOf(shape)}.newData(1)`;
  return `[${shape.zeros.map((zero) => constants.literal(zero))}]`;
}

function zeroedFields(type: RuntimeType, constants: Constants): string {
  const inherited = type.baseType === undefined ? '' : zeroedFields(type.baseType.require(), constants);
  const { ownFields } = type;
  if (type.hasExplicitLayout && ownFields.length > 0) {
    return `${inherited}this.${ownFields[0].key}=${zeroedCell(type.fieldsShape(), constants)};`;
  }
  const own = ownFields.map(({ key, type: { shape, isHeldApart } }) => {
    if (isHeldApart) return `this.${key}=${zeroedCell(shape, constants)};`;
    return shape.zeros.map((zero, i) => `this.${key}${i || ''}=${constants.literal(zero)};`).join('');
  });
  return inherited + own.join('');
}

/** Compiled code reads an array's bounds from these, which the optimiser knows never to change. */
function dimensions({ isVector, rank }: ArrayType): string {
  const each = (_: unknown, i: number): string => `this.start${i}=bounds[${2 * i}];this.size${i}=bounds[${2 * i + 1}];`;
  return isVector ? '' : Array.from({ length: rank }, each).join('');
}

function propertiesOf(type: RuntimeType): readonly string[] {
  const { closed } = type;
  if (closed.kind === 'array') return closed.isVector ? ['length', 'data'] : ['length', 'data', 'bounds'];
  if (type.primitive === 'string') return ['text'];
  if (type.isValueType) return type.isHeldApart || type.slots.length === 1 ? [BOX_KEY] : [BOX_KEY, BOX_KEY + 1];
  return type.isDelegate ? ['target', 'method', 'code', 'list'] : [];
}

export function makeClass(type: RuntimeType): GuestClass {
  const constants = new Constants();
  const properties = propertiesOf(type);
  let body = properties.map((name) => `this.${name}=${name};`).join('');
  if (type.primitive === 'string') body += 'this.chars=null;this.hash=0;';
  else if (type.closed.kind === 'array') body += dimensions(type.closed);
  else if (!type.isValueType) body += zeroedFields(type, constants);
  const { roots, object } = type.runtime;
  if (
    roots !== undefined &&
    type.kind === 'object' &&
    type.element === undefined &&
    type.method('Finalize', 0).owner !== object
  ) {
    body += `${constants.nameOf(roots.finalizable)}.add(this);`;
  }
  // The number keeps the source unique: engines share type feedback between equal sources.
  const Instance = constants.run(`return(function T${type.closed.id}(${properties}){${body}})`);
  // In so short a chain, `instanceof` is a quick test of the exact type, however many types it meets.
  Object.setPrototypeOf(Instance.prototype, type.runtime.dispatcher.root).type = type;
  return Instance;
}
