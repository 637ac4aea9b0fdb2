/* What a field may hold, from the code that assigns it. */
import { cached } from '../../../binary/maps.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { type PoolIndex, Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition, FieldDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import { resolveField } from '../../../jvm/types/resolution.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { nestOf, usesOf } from '../../source/jvm/class-uses.ts';
import { isPrimitive } from '../../source/jvm/descriptors.ts';
import { elementType } from './declared-values.ts';
import type { Scope } from './dispatch.ts';
import { allocatesByItself } from './instruction-effects.ts';
import type { Memo } from './memo.ts';
import type { FieldUse } from './value-machine.ts';
import {
  asReference,
  coarse,
  declared,
  isAnything,
  join,
  literal,
  NULL,
  type Shape,
  type Value,
  withElement,
} from './values.ts';

/** What one method may put in a field; undefined for nothing. */
type Stored = (method: MethodDefinition, field: string) => Value | undefined;

/** They set up an object that nothing has used yet. */
function isInitialiser({ owner, member: { name } }: MethodDefinition): boolean {
  return (
    /^(<init>|<clinit>|clone|readObject)$/.test(name) || (name === 'reinitialize' && owner.name.startsWith('java/'))
  );
}

function makesObjects({ owner, member }: MethodDefinition): boolean {
  return owner.read(() => {
    for (const cursor = member.code?.cursor(); cursor?.next(); ) if (allocatesByItself(cursor.opcode)) return true;
    return false;
  });
}

/** An updater or a `VarHandle` is made from the field's name. */
function hasHandle({ owner, member: { name, accessFlags } }: FieldDefinition): boolean {
  if (!(accessFlags & Access.volatile)) return false;
  return owner.read(({ pool }) => {
    for (let index = 1 as PoolIndex; index < pool.count; index++)
      if (pool.tag(index) === Tag.String && pool.string(index) === name) return true;
    return false;
  });
}

/** The JDK sets these in constructors alone, though they are not final. They hold what the object works through. */
const WRAPPED = /^java\/(util\/TreeSet\.m|io\/FilterInputStream\.in|io\/FilterOutputStream\.out)$/;

export function isWrapped(owner: string, name: string): boolean {
  return owner.startsWith('java/') && WRAPPED.test(`${owner}.${name}`);
}

/** As HotSpot starts with no options. */
function settingOf({ owner, member: { name } }: FieldDefinition): Value | undefined {
  const isOn = name === '$assertionsDisabled' || (name === 'COMPACT_STRINGS' && owner.name === 'java/lang/String');
  return isOn ? literal(1) : undefined;
}

export class FieldValues {
  readonly #scope: Scope;
  readonly #memo: Memo;
  readonly #stored: Stored;
  readonly #uses = new Map<MemberReference, FieldUse>();
  readonly #definitions = new Map<string, FieldDefinition>();

  constructor(scope: Scope, memo: Memo, stored: Stored) {
    this.#scope = scope;
    this.#memo = memo;
    this.#stored = stored;
  }

  /** `reference` is one of `user`'s. */
  use(user: ClassDefinition, reference: MemberReference): FieldUse {
    return cached(this.#uses, reference, () => this.#open(user, reference));
  }

  /** Whether a field that has been given an object keeps one. `filler` is a method that is known to assign it. */
  staysFilled(key: string, filler: MethodDefinition): boolean {
    const field = this.#definitions.get(key);
    if (field === undefined || (this.#scope.inputs?.has(field.owner.name) && hasHandle(field))) return false;
    const writers = this.#writers(field).methods.filter((method) => !isInitialiser(method));
    return [filler, ...writers]
      .flatMap((method) => this.#stored(method, key) ?? [])
      .every((value) => !asReference(value).mayBeNull);
  }

  /** Whether the inputs take the array out of a field of their own while its object is in use, so that it grows anew. */
  isGivenUp(key: string): boolean {
    const { inputs } = this.#scope;
    const field = this.#definitions.get(key);
    if (field === undefined || !inputs?.has(field.owner.name)) return false;
    return this.#writers(field).methods.some((method) => {
      const { name, descriptor } = method.member;
      const value = isInitialiser(method) || /^(close|dispose)$/.test(name) ? undefined : this.#stored(method, key);
      // To go back to an array that is kept for the start is as good as to have none.
      const isSmall = ({ length }: Shape): boolean => length === 0 || (length !== undefined && !makesObjects(method));
      const empties = value !== undefined && asReference(value).shapes.every(isSmall);
      return empties && inputs.named.has(name, descriptor);
    });
  }

  #open(user: ClassDefinition, reference: MemberReference): FieldUse {
    const any = declared(reference.descriptor);
    const field = resolveField(this.#scope.classPathOf(user), reference);
    const key = `${field instanceof Unresolved ? reference.owner : field.owner.name}.${reference.name}:${reference.descriptor}`;
    if (field instanceof Unresolved) return { key, isFinal: false, value: () => any };
    const isFinal = (field.member.accessFlags & Access.final) !== 0;
    const fixed = settingOf(field) ?? (this.#isWorthKnowing(field, isFinal) ? undefined : any);
    this.#definitions.set(key, field);
    // A subclass in the inputs may point it elsewhere.
    const writesItsOwn = ({ owner }: MethodDefinition): boolean =>
      owner.classFile.fields.some(({ name }) => name === reference.name) &&
      isSubtype(this.#scope.classPathOf(owner), owner.name, field.owner.name) === false;
    const isKept = (): boolean => this.#scope.inputs?.writers(reference.name).every(writesItsOwn) === true;
    return {
      key,
      isFinal: isFinal || (isWrapped(field.owner.name, reference.name) && isKept()),
      value: () =>
        fixed ??
        this.#memo.get(key, any, () =>
          withElement(
            this.#assigned(field, key, isFinal) ?? any,
            elementType(field.owner.read(() => field.member.genericType)),
          ),
        ),
    };
  }

  /** Numbers and lengths change with the data, and a volatile field is also written through handles. */
  #isWorthKnowing({ owner, member }: FieldDefinition, isFinal: boolean): boolean {
    const { descriptor, isStatic, accessFlags } = member;
    const { inputs } = this.#scope;
    if (descriptor === 'Ljava/lang/String;' || accessFlags & Access.volatile) return false;
    if (descriptor[0] === 'L') return inputs !== undefined;
    return isFinal && (isStatic || !isPrimitive(descriptor)) && (inputs?.has(owner.name) ?? isStatic);
  }

  /** The writers of a library's nodes and elements would say no more than their type. */
  #isToldByType({ owner, member }: FieldDefinition): boolean {
    const type = this.#scope.classPathOf(owner).find(member.descriptor.slice(1, -1));
    const flags = type?.classFile.accessFlags ?? 0;
    if (flags & Access.final) return true;
    return (
      !this.#scope.inputs?.has(owner.name) && (type?.name === OBJECT || !(flags & (Access.public | Access.abstract)))
    );
  }

  #writers({ owner, member }: FieldDefinition): { methods: readonly MethodDefinition[]; areAll: boolean } {
    const { inputs } = this.#scope;
    const { name, accessFlags } = member;
    const isLocal = (accessFlags & (Access.final | Access.private)) !== 0;
    if (!isLocal && inputs?.has(owner.name)) return { methods: inputs.writers(name), areAll: true };
    const classPath = this.#scope.classPathOf(owner);
    const nest = accessFlags & Access.final ? [owner] : nestOf(owner, (other) => classPath.find(other));
    const methods = nest.flatMap((type) => [...((type && usesOf(type).writers.get(name)) ?? [])]);
    return {
      methods: isLocal ? methods : [...methods, ...(inputs?.writers(name) ?? [])],
      areAll: isLocal && !nest.includes(undefined),
    };
  }

  #assigned(field: FieldDefinition, key: string, isFinal: boolean): Value | undefined {
    if (!isFinal && this.#isToldByType(field)) return undefined;
    const { methods, areAll } = this.#writers(field);
    const unseen = isFinal ? [] : [areAll ? NULL : declared(field.member.descriptor)];
    const values = [...unseen, ...methods.flatMap((method) => this.#stored(method, key) ?? [])];
    const value = values.length === 0 ? NULL : values.reduce(join);
    // What the code never fills is filled by reflection or by the JVM, as `System.out` is.
    if (value.kind === 'unknown' || (value.kind === 'reference' && value.shapes.length === 0)) return undefined;
    if (value.kind === 'reference' && value.shapes.some(isAnything)) return undefined;
    return value.kind === 'range' && value.low === value.high ? literal(value.low) : coarse(value);
  }
}
