import type { PoolIndex } from '../classfile/pool-tags.ts';
import { Since } from '../classfile/version.ts';
import type { ClassContext } from '../flow/class-context.ts';
import { textFault } from '../flow/pool-types.ts';
import type { CallType } from '../flow/type-table.ts';
import type { VerificationType } from '../flow/verification-type.ts';

/** JVMS 4.2.2 */
export const FIELD_NAME = /^[^.;[/]+$/;
export const METHOD_NAME = /^(?:[^.;[/<>]+|<init>|<clinit>)$/;

/** What `Character.isJavaIdentifierStart` and `isJavaIdentifierPart` accept; of ASCII, only the visible ones. */
const START = String.raw`\p{L}\p{Nl}\p{Sc}\p{Pc}`;
const PART = String.raw`${START}\p{Nd}\p{Mc}\p{Mn}\p{Cf}\0\x80-\x9f`;

/** Before Java 5 names had to be Java identifiers. Unicode classes are slow to compile, so this waits for an old class. */
let identifiers: { readonly name: RegExp; readonly className: RegExp } | undefined;

function oldRules(): NonNullable<typeof identifiers> {
  identifiers ??= {
    name: new RegExp(`^[${START}][${PART}]*$`, 'u'),
    className: new RegExp(`^[${START}][${PART}/]*$`, 'u'),
  };
  return identifiers;
}

const AS_FIELD = 1;
const AS_METHOD = 2;
const AS_DESCRIPTOR = 4;

/** Checks the texts of one pool as names and descriptors, each once however often it is used. */
export class Names {
  readonly #context: ClassContext;
  readonly #isOld: boolean;
  /** By the index of a Utf8 entry: the uses that it has passed for. */
  readonly #passed: Uint8Array;

  constructor(context: ClassContext) {
    this.#context = context;
    this.#isOld = context.classFile.majorVersion < Since.java5;
    this.#passed = new Uint8Array(context.classFile.pool.count);
  }

  fieldName(index: PoolIndex): void {
    if (this.#isNew(index, AS_FIELD)) this.#name(index, FIELD_NAME, 'a field or variable name');
  }

  methodName(index: PoolIndex): void {
    if (this.#isNew(index, AS_METHOD)) this.#name(index, METHOD_NAME, 'a method name');
  }

  /** `text` is the Utf8 entry behind the Class entry `index`. */
  className(index: PoolIndex, text: PoolIndex): void {
    const type = this.#context.constants.classType(index);
    if (this.#isOld) this.#oldTypes(text, [type]);
  }

  fieldDescriptor(index: PoolIndex): VerificationType {
    const type = this.#context.constants.fieldType(index);
    if (this.#isOld) this.#oldTypes(index, [type]);
    return type;
  }

  methodDescriptor(index: PoolIndex): CallType {
    const type = this.#context.constants.callType(index);
    if (this.#isOld) this.#oldTypes(index, type.parameters, type.result);
    return type;
  }

  #isNew(index: PoolIndex, use: number): boolean {
    const isNew = (this.#passed[index] & use) === 0;
    this.#passed[index] |= use;
    return isNew;
  }

  #name(index: PoolIndex, rule: RegExp, expected: string): void {
    const { pool } = this.#context.classFile;
    const name = pool.utf8(index);
    if (!rule.test(name)) throw textFault(pool, index, expected);
    const isSpecial = rule === METHOD_NAME && name[0] === '<';
    if (this.#isOld && !isSpecial && !oldRules().name.test(name)) throw this.#notIdentifier(index);
  }

  #oldTypes(index: PoolIndex, types: readonly VerificationType[], last?: VerificationType): void {
    if (!this.#isNew(index, AS_DESCRIPTOR)) return;
    for (const type of [...types, last]) {
      const name = type?.kind === 'reference' ? type.name.replace(/^\[+L?|;$/g, '') : undefined;
      if (name !== undefined && !oldRules().className.test(name)) throw this.#notIdentifier(index);
    }
  }

  #notIdentifier(index: PoolIndex): Error {
    return textFault(this.#context.classFile.pool, index, 'names that are Java identifiers, before version 49');
  }
}
