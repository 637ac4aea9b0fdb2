/* JVMS 5.4.3.2 to 5.4.3.4, without the access check, which `access.ts` makes. */
import { Access, NOT_VIRTUAL } from '../classfile/access-flags.ts';
import type { MemberReference, NameAndType } from '../classfile/constant-pool.ts';
import { javaName } from '../classfile/java-text.ts';
import type { ClassDefinition, FieldDefinition, MemberDefinition, MethodDefinition } from './class-definition.ts';
import { isArrayName, OBJECT } from './class-names.ts';
import type { ClassPath, Supertype } from './class-path.ts';
import { Unresolved } from './unresolved.ts';

export type SymbolicReference = Omit<MemberReference, 'kind'>;

const POLYMORPHIC_OWNERS = ['java/lang/invoke/MethodHandle', 'java/lang/invoke/VarHandle'];
const VARARGS_NATIVE = Access.varargs | Access.native;

/** `java.util.List.size:()I` */
export function referenceText(owner: string, { name, descriptor }: NameAndType): string {
  return `${javaName(owner)}.${name}:${descriptor}`;
}

function noSuchMember(kind: string, reference: SymbolicReference): Unresolved {
  return new Unresolved('no-such-member', `there is no ${kind} ${referenceText(reference.owner, reference)}`);
}

/** The first thing that `look` finds. A missing class on the way might have held it, so it ends the search. */
export function firstIn<Found>(
  types: readonly Supertype[],
  look: (type: ClassDefinition) => Found | undefined,
): Found | Unresolved | undefined {
  for (const type of types) {
    const found = type instanceof Unresolved ? type : look(type);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The class in which lookup starts. The members of an array are those of Object. */
export function memberHolder(classPath: ClassPath, owner: string): ClassDefinition | Unresolved {
  if (!isArrayName(owner)) return classPath.load(owner);
  const array = classPath.resolveClass(owner);
  return array instanceof Unresolved ? array : classPath.load(OBJECT);
}

/** A Fieldref, Methodref or InterfaceMethodref, as `ConstantPool.member` gives it. */
export function resolveMember(classPath: ClassPath, reference: MemberReference): MemberDefinition | Unresolved {
  if (reference.kind === 'Fieldref') return resolveField(classPath, reference);
  return resolveCall(classPath, reference);
}

/** By the rules for its kind of entry. */
export function resolveCall(classPath: ClassPath, reference: MemberReference): MethodDefinition | Unresolved {
  return (reference.kind === 'Methodref' ? resolveMethod : resolveInterfaceMethod)(classPath, reference);
}

export function resolveField(classPath: ClassPath, reference: SymbolicReference): FieldDefinition | Unresolved {
  const { name, descriptor } = reference;
  const start = memberHolder(classPath, reference.owner);
  if (start instanceof Unresolved) return start;
  return (
    start.declaredField(name, descriptor) ??
    firstIn(classPath.ancestry(start), (type) => type.declaredField(name, descriptor)) ??
    noSuchMember('field', reference)
  );
}

export function resolveMethod(classPath: ClassPath, reference: SymbolicReference): MethodDefinition | Unresolved {
  const { name, descriptor } = reference;
  const start = memberHolder(classPath, reference.owner);
  if (start instanceof Unresolved) return start;
  if (start.isInterface) return wrongKind(reference, 'a class, but it is an interface');
  const declaredIn = (type: ClassDefinition): MethodDefinition | undefined =>
    signaturePolymorphic(type, name) ?? type.declaredMethod(name, descriptor);
  // An instruction that names an inherited constructor throws NoSuchMethodError (JVMS 6.5 invokespecial).
  if (name === '<init>') return declaredIn(start) ?? noSuchMember('constructor', reference);
  return (
    declaredIn(start) ?? firstIn(classPath.lineage(start), declaredIn) ?? fromInterfaces(classPath, start, reference)
  );
}

export function resolveInterfaceMethod(
  classPath: ClassPath,
  reference: SymbolicReference,
): MethodDefinition | Unresolved {
  const start = memberHolder(classPath, reference.owner);
  if (start instanceof Unresolved) return start;
  if (!start.isInterface) return wrongKind(reference, 'an interface, but it is a class');
  return (
    start.declaredMethod(reference.name, reference.descriptor) ??
    publicObjectMethod(classPath, reference) ??
    fromInterfaces(classPath, start, reference)
  );
}

export function publicObjectMethod(
  classPath: ClassPath,
  { name, descriptor }: NameAndType,
): MethodDefinition | Unresolved | undefined {
  const object = classPath.load(OBJECT);
  if (object instanceof Unresolved) return object;
  const method = object.declaredMethod(name, descriptor);
  return method && (method.member.accessFlags & (Access.public | Access.static)) === Access.public ? method : undefined;
}

function wrongKind(reference: SymbolicReference, mismatch: string): Unresolved {
  const text = referenceText(reference.owner, reference);
  return new Unresolved('incompatible', `the reference to ${text} takes its owner for ${mismatch}`);
}

/** JVMS 2.9.3 */
function signaturePolymorphic(type: ClassDefinition, name: string): MethodDefinition | undefined {
  const overloads = POLYMORPHIC_OWNERS.includes(type.name) ? type.overloads(name) : undefined;
  if (overloads?.size !== 1) return undefined;
  const [[descriptor, method]] = overloads;
  const hasFlags = (method.member.accessFlags & VARARGS_NATIVE) === VARARGS_NATIVE;
  return hasFlags && descriptor.startsWith('([Ljava/lang/Object;)') ? method : undefined;
}

/** Where the specification lets any candidate be chosen, this takes the first of the most specific. */
function fromInterfaces(
  classPath: ClassPath,
  start: ClassDefinition,
  reference: SymbolicReference,
): MethodDefinition | Unresolved {
  const specific = maximallySpecific(classPath, start, reference);
  if (specific instanceof Unresolved) return specific;
  const defaults = specific.filter(isConcrete);
  return (defaults.length === 1 ? defaults[0] : specific[0]) ?? noSuchMember('method', reference);
}

export function isConcrete({ member }: MethodDefinition): boolean {
  return (member.accessFlags & Access.abstract) === 0;
}

/** The maximally-specific superinterface methods of JVMS 5.4.3.3. */
export function maximallySpecific(
  classPath: ClassPath,
  type: ClassDefinition,
  { name, descriptor }: NameAndType,
): MethodDefinition[] | Unresolved {
  const { found, missing } = classPath.interfaces(type);
  if (missing.length > 0) return missing[0];
  const candidates = found
    .flatMap((candidate) => candidate.declaredMethod(name, descriptor) ?? [])
    .filter(({ member }) => (member.accessFlags & NOT_VIRTUAL) === 0);
  return withoutOverridden(classPath, candidates);
}

/** Drops each method whose interface is a superinterface of another's. */
export function withoutOverridden(classPath: ClassPath, methods: readonly MethodDefinition[]): MethodDefinition[] {
  const above = new Set(methods.flatMap(({ owner }) => owner.interfaceNames));
  // A Set's iterator also visits what is added on the way.
  for (const name of above) for (const next of classPath.find(name)?.interfaceNames ?? []) above.add(next);
  return methods.filter(({ owner }) => !above.has(owner.name));
}
