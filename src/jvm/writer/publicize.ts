/* Makes classes and members public, except where that would change what a program does. */

import { addTo } from '../../binary/maps.ts';
import { WriteError } from '../../binary/write-error.ts';
import { type Opcode, opcodeNamed } from '../bytecode/opcodes.ts';
import { Access, VISIBLE_OUTSIDE } from '../classfile/access-flags.ts';
import { ClassFile } from '../classfile/class-file.ts';
import type { NameAndType } from '../classfile/constant-pool.ts';
import { javaName } from '../classfile/java-text.ts';
import type { Method } from '../classfile/members.ts';
import { Since } from '../classfile/version.ts';
import { ClassDefinition, type MethodDefinition } from '../types/class-definition.ts';
import { OBJECT } from '../types/class-names.ts';
import { type ClassPath, partition } from '../types/class-path.ts';
import { referenceText } from '../types/resolution.ts';
import { canOverride } from '../types/selection.ts';
import { isAmong } from '../types/subtyping.ts';
import { ClassBuilder } from './class-builder.ts';
import { defaultSerialVersion } from './serial-version.ts';

type KeyedMethod = readonly [key: string, method: MethodDefinition];

/** Each class is compared with all of its supertypes. */
const MOST_SUPERTYPES = 1024;

/** Serialization ignores the first four unless they are private, and lets subclasses inherit the others if they are not. */
const SERIAL_HOOKS = new Set([
  'writeObject(Ljava/io/ObjectOutputStream;)V',
  'readObject(Ljava/io/ObjectInputStream;)V',
  'readObjectNoData()V',
  'serialPersistentFields[Ljava/io/ObjectStreamField;',
  'writeReplace()Ljava/lang/Object;',
  'readResolve()Ljava/lang/Object;',
]);

function madePublic(flags: number): number {
  return (flags & ~(Access.private | Access.protected)) | Access.public;
}

function keyOf({ name, descriptor }: NameAndType): string {
  return name + descriptor;
}

/** By class, the instance methods that can clash at all: those of a key that two classes have, and one of ours hides. */
function suspectsAmong(
  types: ReadonlySet<ClassDefinition>,
  ours: ReadonlySet<string>,
): Map<ClassDefinition, KeyedMethod[]> {
  const byKey = new Map<string, MethodDefinition[]>();
  for (const owner of types) {
    owner.read(({ methods }) => {
      for (const member of methods)
        if (!member.isStatic && member.name[0] !== '<') addTo(byKey, keyOf(member), { owner, member });
    });
  }
  const suspects = new Map<ClassDefinition, KeyedMethod[]>();
  for (const [key, group] of byKey) {
    const isHidden = group.some(({ owner, member }) => ours.has(owner.name) && !(member.accessFlags & VISIBLE_OUTSIDE));
    if (isHidden && group.length > 1) for (const method of group) addTo(suspects, method.owner, [key, method]);
  }
  return suspects;
}

interface Scope {
  /** Just these classes and members change. */
  readonly only?: ReadonlySet<string>;
  /** Classes that extend the changed ones and stay as they are. */
  readonly subclasses?: readonly ClassDefinition[];
}

/** Decides for a set of classes at once, since a method may not become public because of one in another class. */
export class Publicizer {
  /** The members that keep their access, as `a.B.name:descriptor`, each with the reason. */
  readonly kept = new Map<string, 'overriding' | 'serialization'>();
  /** The supertypes that were not found, and so could not be checked. */
  readonly missing = new Set<string>();
  readonly #classPath: ClassPath;
  readonly #only: ReadonlySet<string> | undefined;
  readonly #names: ReadonlySet<string>;
  readonly #clashing = new Set<Method>();
  readonly #suspects: ReadonlyMap<ClassDefinition, readonly KeyedMethod[]>;
  readonly #compared = new Set<ClassDefinition>();

  /** `classPath` must find `classes` too. */
  constructor(classes: readonly ClassDefinition[], classPath: ClassPath, { only, subclasses = [] }: Scope) {
    this.#only = only;
    this.#classPath = classPath;
    this.#names = new Set(classes.map(({ name }) => name));
    const ancestors = new Set<ClassDefinition>();
    const all = [...classes, ...subclasses];
    for (const type of all) for (const ancestor of this.#ancestryOf(type)) ancestors.add(ancestor);
    this.#suspects = suspectsAmong(ancestors, this.#names);
    for (const type of all) type.read(() => this.#findClashesIn(type));
  }

  /** One of the classes, made public. It is the same array if nothing changes. */
  publicize(classFile: ClassFile): Uint8Array {
    if (classFile.kind === 'module' || /(^|\/)package-info$/.test(classFile.name)) return classFile.bytes;
    const builder = new ClassBuilder(classFile);
    const ancestry = this.#classPath.ancestry(new ClassDefinition(classFile));
    const isSerializable = isAmong(ancestry, 'java/io/Serializable') === true;
    let hasChanged = this.#publicizeClasses(builder);
    const werePrivate = new Set<string>();
    for (const member of [...builder.fields, ...builder.methods]) {
      if (member.accessFlags & Access.public || member.name === '<clinit>') continue;
      const text = referenceText(classFile.name, member);
      if (this.#only?.has(text) === false) continue;
      // Even a class that is not serializable may have a subclass that is.
      if (SERIAL_HOOKS.has(keyOf(member)) && !(member.accessFlags & Access.protected))
        this.kept.set(text, 'serialization');
      if (this.kept.has(text)) continue;
      if (member.accessFlags & Access.private) werePrivate.add(keyOf(member));
      // The JVM refuses a subclass that has a method of the same name as a public final one.
      if (member.accessFlags & Access.private && member.descriptor[0] === '(') member.accessFlags &= ~Access.final;
      member.accessFlags = madePublic(member.accessFlags);
      hasChanged = true;
    }
    if (!hasChanged) return classFile.bytes;
    // The default version is a hash of the access flags, and streams that were written before must stay readable.
    if (isSerializable && classFile.kind === 'class' && builder.field('serialVersionUID') === undefined) {
      const flags = Access.public | Access.static | Access.final | Access.synthetic;
      builder.addField(flags, 'serialVersionUID', 'J').constantValue = defaultSerialVersion(classFile);
    }
    return callDirectly(new ClassFile(builder.toBytes()), werePrivate);
  }

  /** The class itself, and its view of the nested classes that are among ours. */
  #publicizeClasses(builder: ClassBuilder): boolean {
    const wanted = this.#only ?? this.#names;
    let hasChanged = (builder.accessFlags & Access.public) === 0 && wanted.has(builder.name);
    if (hasChanged) builder.accessFlags |= Access.public;
    const classes = builder.attributes.get('InnerClasses')?.classes.map((row) => {
      const flags = row.inner_class_access_flags;
      if (flags & Access.public || !wanted.has(builder.pool.text(row.inner_class_info_index))) return row;
      hasChanged = true;
      return { ...row, inner_class_access_flags: madePublic(flags) };
    });
    if (classes !== undefined) builder.attributes.set('InnerClasses', { classes });
    return hasChanged;
  }

  #ancestryOf(type: ClassDefinition): readonly ClassDefinition[] {
    const { found, missing } = partition(type.read(() => this.#classPath.ancestry(type)));
    if (found.length > MOST_SUPERTYPES + 1)
      throw new WriteError('past the limit of 1,024 supertypes for a class that is made public', javaName(type.name));
    for (const { missingClass } of missing) if (missingClass !== OBJECT) this.missing.add(`${missingClass}`);
    return found;
  }

  /** Methods of one name and descriptor can meet only in an object whose class inherits from both their owners. */
  #findClashesIn(type: ClassDefinition): void {
    const groups = new Map<string, MethodDefinition[]>();
    // Two classes meet in the lower of them, so those that were compared with their superclasses need not be again.
    const fresh = new Set<ClassDefinition>();
    for (const ancestor of this.#ancestryOf(type)) {
      if (!this.#compared.has(ancestor)) fresh.add(ancestor);
      this.#compared.add(ancestor);
      for (const [key, method] of this.#suspects.get(ancestor) ?? []) addTo(groups, key, method);
    }
    for (const group of groups.values()) {
      if (group.length === 1 || group.every(({ member }) => member.accessFlags & VISIBLE_OUTSIDE)) continue;
      for (const [position, method] of group.entries()) {
        const { isInterface } = method.owner;
        if (!isInterface && !fresh.has(method.owner)) continue;
        for (const other of isInterface ? group.toSpliced(position, 1) : group.slice(position + 1)) {
          this.#compare(method, other, true);
          this.#compare(other, method, false);
        }
      }
    }
  }

  #compare(method: MethodDefinition, other: MethodDefinition, isBelow: boolean): void {
    const { owner, member } = method;
    if (member.accessFlags & VISIBLE_OUTSIDE || this.#clashing.has(member) || !this.#names.has(owner.name)) return;
    if (this.#isHarmless(method, other, isBelow)) return;
    this.#clashing.add(member);
    this.kept.set(referenceText(owner.name, member), 'overriding');
  }

  /** Whether `method` can become public without starting to override `other`, or to be overridden by it. */
  #isHarmless(method: MethodDefinition, other: MethodDefinition, isBelow: boolean): boolean {
    if (method.owner.isInterface || other.owner.isInterface) {
      // Selection passes over a private method of an interface, and looks at classes first.
      return !method.owner.isInterface && (other.member.accessFlags & Access.private) !== 0;
    }
    if (!isBelow) return canOverride(this.#classPath, other, method) === true;
    if (canOverride(this.#classPath, method, other) === true) return true;
    // What is hidden from this class stays hidden if it is ours. Someone else's may be made public in another run.
    const flags = other.member.accessFlags;
    const isHidden =
      flags & Access.private || (!(flags & VISIBLE_OUTSIDE) && other.owner.packageName !== method.owner.packageName);
    return Boolean(isHidden) && this.#names.has(other.owner.name);
  }
}

/**
 * Since Java 11 a class calls its private methods with `invokevirtual`. Once they are public, a subclass that is not among
 * the inputs could take such a call over by a method of the same name. `invokespecial` rules that out.
 */
function callDirectly(classFile: ClassFile, werePrivate: ReadonlySet<string>): Uint8Array {
  const { bytes, pool, name } = classFile;
  if (werePrivate.size === 0 || classFile.majorVersion < Since.java11 || classFile.accessFlags & Access.final)
    return bytes;
  // Patched in place, so that the frames stay as they are and no class is needed to compute them.
  const [nop, invokespecial] = ['nop', 'invokespecial'].map((mnemonic) => (opcodeNamed(mnemonic) as Opcode).code);
  for (const method of classFile.methods) {
    for (const cursor = method.code?.cursor(); cursor?.next(); ) {
      if (cursor.mnemonic !== 'invokevirtual' && cursor.mnemonic !== 'invokeinterface') continue;
      const member = pool.member(cursor.poolIndex);
      if (member.owner !== name || !werePrivate.has(keyOf(member))) continue;
      bytes.fill(nop, cursor.position + 3, cursor.position + cursor.size)[cursor.position] = invokespecial;
    }
  }
  return bytes;
}
