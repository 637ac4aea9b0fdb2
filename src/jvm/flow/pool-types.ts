import { FormatError } from '../../binary/errors.ts';
import { type ConstantPool, entryPath } from '../classfile/constant-pool.ts';
import { hasTag, type PoolIndex, Refers, Tag } from '../classfile/pool-tags.ts';
import type { CallType, TypeTable } from './type-table.ts';
import { abridged, DOUBLE, FLOAT, INT, LONG, type VerificationType } from './verification-type.ts';

/** A field or method that an instruction names. */
export interface TypedMember<Type> {
  /** The Class entry of the owner. */
  readonly ownerIndex: PoolIndex;
  readonly name: string;
  readonly descriptor: string;
  readonly type: Type;
}

/** By tag. */
const NUMBER_CONSTANTS: Readonly<Record<number, VerificationType>> = {
  [Tag.Integer]: INT,
  [Tag.Float]: FLOAT,
  [Tag.Long]: LONG,
  [Tag.Double]: DOUBLE,
};
const OBJECT_CONSTANTS: Readonly<Record<number, string>> = {
  [Tag.String]: 'java/lang/String',
  [Tag.Class]: 'java/lang/Class',
  [Tag.MethodHandle]: 'java/lang/invoke/MethodHandle',
  [Tag.MethodType]: 'java/lang/invoke/MethodType',
};

/** The fault of a Utf8 entry whose text is not what its user needs. */
export function textFault(pool: ConstantPool, index: PoolIndex, expected: string): FormatError {
  const structure = `${entryPath(index)}.bytes`;
  return new FormatError({
    offset: pool.offset(index) + 3,
    structure,
    expected,
    found: `"${abridged(pool.utf8(index))}"`,
  });
}

/** The types behind the entries of one pool, each worked out once. Malformed text is a `FormatError`. */
export class PoolTypes {
  readonly #pool: ConstantPool;
  readonly #table: TypeTable;
  /** By the index of a Class entry or a field descriptor. */
  readonly #types: (VerificationType | undefined)[];
  readonly #calls: (CallType | undefined)[];
  readonly #members: (TypedMember<unknown> | undefined)[];

  constructor(pool: ConstantPool, table: TypeTable) {
    this.#pool = pool;
    this.#table = table;
    this.#types = new Array(pool.count);
    this.#calls = new Array(pool.count);
    this.#members = new Array(pool.count);
  }

  classType(index: PoolIndex): VerificationType {
    this.#types[index] ??=
      this.#table.classType(this.#pool.className(index)) ??
      this.#refuse(this.#pool.classNameIndex(index), 'a class name or an array type');
    return this.#types[index];
  }

  fieldType(descriptor: PoolIndex): VerificationType {
    this.#types[descriptor] ??=
      this.#table.fieldType(this.#pool.utf8(descriptor)) ?? this.#refuse(descriptor, 'a field descriptor');
    return this.#types[descriptor];
  }

  callType(descriptor: PoolIndex): CallType {
    this.#calls[descriptor] ??=
      this.#table.callType(this.#pool.utf8(descriptor)) ?? this.#refuse(descriptor, 'a method descriptor');
    return this.#calls[descriptor];
  }

  /** For a Fieldref or Dynamic entry. */
  field(index: PoolIndex): TypedMember<VerificationType> {
    this.#members[index] ??= this.#member(index, true);
    return this.#members[index] as TypedMember<VerificationType>;
  }

  /** For a Methodref, InterfaceMethodref or InvokeDynamic entry. */
  method(index: PoolIndex): TypedMember<CallType> {
    this.#members[index] ??= this.#member(index, false);
    return this.#members[index] as TypedMember<CallType>;
  }

  /** What `ldc` pushes. */
  constant(index: PoolIndex): VerificationType {
    const tag = this.#pool.tag(index);
    if (tag === Tag.Dynamic) return this.field(index).type;
    return NUMBER_CONSTANTS[tag] ?? this.#table.named(OBJECT_CONSTANTS[tag]);
  }

  /** A dynamic entry has no owner, and gets index 0. */
  #member(index: PoolIndex, isField: boolean): TypedMember<unknown> {
    const pool = this.#pool;
    const entry = pool.offset(index);
    const nameAndType = pool.offset(pool.follow(entry, 3, Refers.NameAndType));
    const descriptor = pool.follow(nameAndType, 3, Refers.Utf8);
    return {
      ownerIndex: hasTag(Refers.dynamic, pool.tag(index)) ? (0 as PoolIndex) : pool.follow(entry, 1, Refers.Class),
      name: pool.utf8(pool.follow(nameAndType, 1, Refers.Utf8)),
      descriptor: pool.utf8(descriptor),
      type: isField ? this.fieldType(descriptor) : this.callType(descriptor),
    };
  }

  #refuse(index: PoolIndex, expected: string): never {
    throw textFault(this.#pool, index, expected);
  }
}
