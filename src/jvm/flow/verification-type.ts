/* The verification types of JVMS 4.10.1.2. Equal types are the same object, so `===` compares them. */

import { cutShort } from '../../binary/text.ts';
import { formatType } from '../classfile/java-text.ts';
import { classType, parseFieldDescriptor } from '../classfile/signatures.ts';
import { componentName, isArrayName, OBJECT } from '../types/class-names.ts';

/**
 * A `union` is one of several classes whose common superclass is unknown because a class is missing. A `pattern` is
 * never the type of a value: it stands for what an instruction accepts, such as any array.
 */
type TypeKind =
  | 'top'
  | 'int'
  | 'float'
  | 'long'
  | 'double'
  | 'null'
  | 'reference'
  | 'uninitialized'
  | 'uninitializedThis'
  | 'returnAddress'
  | 'union'
  | 'pattern';

/** What a value is good for. Most assignments are decided by one `&` of the value's traits with the target's. */
export const Trait = {
  any: 1,
  object: 2,
  null: 4,
  uninitialized: 8,
  returnAddress: 16,
  array: 32,
  referenceArray: 64,
  byteArray: 128,
} as const;

const NO_MEMBERS: readonly VerificationType[] = [];
const LONGEST_NAME = 200;

export class VerificationType {
  readonly kind: TypeKind;
  /** Of a reference or an uninitialised object: its class or array type, as a Class entry names it. */
  readonly name: string;
  /** The code offset of the `new` that made an uninitialised object, or of the subroutine of a return address. */
  readonly offset: number;
  /** The alternatives of a union. */
  readonly members: readonly VerificationType[];
  /** A long or a double, which takes two slots. The second holds `top`. */
  readonly isWide: boolean;
  readonly traits: number;
  /** A value with any of these traits can be assigned to this type. */
  readonly accepts: number;
  #shortName: string | undefined;

  constructor(kind: TypeKind, name: string = kind, traits = 0, accepts = 0, offset = -1, members = NO_MEMBERS) {
    this.kind = kind;
    this.name = name;
    this.offset = offset;
    this.members = members;
    this.isWide = kind === 'long' || kind === 'double';
    this.traits = traits | Trait.any;
    this.accepts = accepts;
  }

  /** Kept, since a listing shows it for each instruction that leaves it on the stack. */
  get shortName(): string {
    this.#shortName ??= this.toString(true);
    return this.#shortName;
  }

  /** `java.lang.String[]`, `uninitialized java.lang.Object`; when short, without packages. */
  toString(isShort = false): string {
    if (this.kind === 'union') return this.members.map((member) => member.toString(isShort)).join('|');
    if (this.kind === 'uninitializedThis') return 'uninitialized this';
    if (this.kind !== 'reference' && this.kind !== 'uninitialized') return this.name;
    const full = formatType(isArrayName(this.name) ? parseFieldDescriptor(this.name) : classType(this.name));
    const name = abridged(isShort ? full.slice(full.lastIndexOf('.') + 1) : full);
    return this.kind === 'reference' ? name : `uninitialized ${name}`;
  }
}

/** A name may be 65,535 characters long, and be shown many times. */
export function abridged(text: string): string {
  return cutShort(text, LONGEST_NAME);
}

/** Only a `TypeTable` and the constants below call this, so that each name has one type. */
export function referenceType(name: string): VerificationType {
  let traits: number = Trait.object;
  if (isArrayName(name)) traits |= Trait.array | (componentName(name) === undefined ? 0 : Trait.referenceArray);
  if (name === '[B' || name === '[Z') traits |= Trait.byteArray;
  return new VerificationType('reference', name, traits, name === OBJECT ? Trait.object : Trait.null);
}

function pattern(name: string, accepts: number): VerificationType {
  return new VerificationType('pattern', name, 0, accepts);
}

export const TOP = new VerificationType('top', 'top', 0, Trait.any);
export const INT = new VerificationType('int');
export const FLOAT = new VerificationType('float');
export const LONG = new VerificationType('long');
export const DOUBLE = new VerificationType('double');
export const NULL = new VerificationType(
  'null',
  'null',
  Trait.object | Trait.null | Trait.array | Trait.referenceArray | Trait.byteArray,
);
export const UNINITIALIZED_THIS = new VerificationType('uninitializedThis', '', Trait.uninitialized);

export const OBJECT_TYPE = referenceType(OBJECT);
export const THROWABLE = referenceType('java/lang/Throwable');

/** By the letter of the element's descriptor. */
export const PRIMITIVE_ARRAYS: Readonly<Record<string, VerificationType>> = Object.fromEntries(
  [...'ZCFDBSIJ'].map((letter) => [letter, referenceType(`[${letter}`)]),
);

/** By descriptor. The JVM computes with the narrow types as ints. */
export const PRIMITIVES: Readonly<Record<string, VerificationType>> = {
  B: INT,
  C: INT,
  S: INT,
  Z: INT,
  I: INT,
  F: FLOAT,
  J: LONG,
  D: DOUBLE,
};

export const ANY_REFERENCE = pattern('a reference', Trait.object | Trait.uninitialized);
export const STORABLE_REFERENCE = pattern('a reference', ANY_REFERENCE.accepts | Trait.returnAddress);
export const ANY_UNINITIALIZED = pattern('an uninitialized object', Trait.uninitialized);
export const ANY_RETURN_ADDRESS = pattern('a return address', Trait.returnAddress);
export const ANY_ARRAY = pattern('an array', Trait.array);
export const REFERENCE_ARRAY = pattern('an array of references', Trait.referenceArray);
export const BYTE_ARRAY = pattern('byte[] or boolean[]', Trait.byteArray);
