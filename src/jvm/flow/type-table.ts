import { compareText } from '../../binary/text.ts';
import { arrayName, componentName, dimensionsOf, isArrayName } from '../types/class-names.ts';
import {
  OBJECT_TYPE,
  PRIMITIVE_ARRAYS,
  PRIMITIVES,
  referenceType,
  THROWABLE,
  Trait,
  VerificationType,
} from './verification-type.ts';

export const MOST_DIMENSIONS = 255;

export interface CallType {
  readonly parameters: readonly VerificationType[];
  /** How many slots the parameters take. */
  readonly slots: number;
  /** Undefined for `void`. */
  readonly result: VerificationType | undefined;
}

/** JVMS 4.2.1, by what a binary name must not hold. */
const NOT_A_BINARY_NAME = /[.;[]|\/\/|^\/|\/$|^$/;

/** Turns names and descriptors into types, checking and parsing each text once. Malformed text gives undefined. */
export class TypeTable {
  readonly #classes = new Map<string, VerificationType>(
    [OBJECT_TYPE, THROWABLE, ...Object.values(PRIMITIVE_ARRAYS)].map((type) => [type.name, type]),
  );
  readonly #fields = new Map<string, VerificationType>(Object.entries(PRIMITIVES));
  readonly #calls = new Map<string, CallType>();
  readonly #unions = new Map<string, VerificationType>();

  /** For the text of a Class entry. */
  classType(name: string): VerificationType | undefined {
    return this.#classes.get(name) ?? (this.#isClassName(name) ? this.named(name) : undefined);
  }

  /** For a name that is known to be well formed. */
  named(name: string): VerificationType {
    let type = this.#classes.get(name);
    if (type === undefined) {
      type = referenceType(name);
      this.#classes.set(name, type);
    }
    return type;
  }

  fieldType(descriptor: string): VerificationType | undefined {
    let type = this.#fields.get(descriptor);
    if (type !== undefined) return type;
    if (isArrayName(descriptor)) type = this.classType(descriptor);
    else if (descriptor[0] === 'L' && descriptor[1] !== '[' && descriptor.endsWith(';')) {
      type = this.classType(descriptor.slice(1, -1));
    }
    if (type !== undefined) this.#fields.set(descriptor, type);
    return type;
  }

  callType(descriptor: string): CallType | undefined {
    let call = this.#calls.get(descriptor);
    if (call !== undefined) return call;
    call = this.#parseCall(descriptor);
    if (call !== undefined) this.#calls.set(descriptor, call);
    return call;
  }

  /** Undefined if it would have too many dimensions. */
  arrayOf(component: VerificationType): VerificationType | undefined {
    return this.classType(arrayName(component.name));
  }

  /** The element of an array of references. That of `null` is `null`. */
  componentOf(array: VerificationType): VerificationType {
    if (array.kind === 'union') return this.union(array.members.map((member) => this.componentOf(member)));
    return array.kind === 'null' ? array : this.named(`${componentName(array.name)}`);
  }

  union(alternatives: readonly VerificationType[]): VerificationType {
    const members = [...new Set(alternatives)].sort((a, b) => compareText(a.name, b.name));
    if (members.length === 1) return members[0];
    const key = members.map(({ name }) => name).join('.');
    const traits = members.reduce((shared, member) => shared & member.traits, -1);
    const union = this.#unions.get(key) ?? new VerificationType('union', 'union', traits, Trait.null, -1, members);
    this.#unions.set(key, union);
    return union;
  }

  #isClassName(name: string): boolean {
    const dimensions = dimensionsOf(name);
    if (dimensions === 0) return !NOT_A_BINARY_NAME.test(name);
    return dimensions <= MOST_DIMENSIONS && this.fieldType(name.slice(dimensions)) !== undefined;
  }

  #parseCall(descriptor: string): CallType | undefined {
    if (descriptor[0] !== '(') return undefined;
    const parameters: VerificationType[] = [];
    let slots = 0;
    let at = 1;
    while (descriptor[at] !== ')') {
      let last = at;
      while (descriptor[last] === '[') last++;
      if (descriptor[last] === 'L') last = descriptor.indexOf(';', last);
      const type = last < 0 ? undefined : this.fieldType(descriptor.slice(at, last + 1));
      if (type === undefined) return undefined;
      parameters.push(type);
      slots += type.isWide ? 2 : 1;
      at = last + 1;
    }
    const returned = descriptor.slice(at + 1);
    const result = this.fieldType(returned);
    return result !== undefined || returned === 'V' ? { parameters, slots, result } : undefined;
  }
}
