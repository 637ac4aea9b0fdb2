/** Classes and their members as parts of an API. */
import { FormatError } from '../../../binary/errors.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import { formatAnnotation, formatAnnotationValue, formatType, javaName } from '../../../jvm/classfile/java-text.ts';
import { type Declaration, Field, Method } from '../../../jvm/classfile/members.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { initialiser, JvmMember, JvmType } from '../../../workspace/jvm-view.ts';
import type { Position } from '../../gate/finding.ts';
import {
  type ApiMember,
  type ApiType,
  type Attribute,
  type Parameter,
  Reach,
  type Supertype,
  type Trait,
} from '../surface.ts';
import { classGenerics, memberGenerics } from './generics.ts';

/** What a class needs from those around it. */
export interface ClassScope {
  readonly withInternals: boolean;
  resolve(name: string, isInterface?: boolean): Supertype;
  isExported(type: ClassDefinition): boolean;
}

const NONE: readonly never[] = [];
const COMPILERS_OWN =
  /^(java\/lang\/Deprecated|kotlin\/(Metadata|jvm\/internal\/.*)|scala\/reflect\/Scala(Long)?Signature)$/;
/** Kotlin marks these synthetic, yet a call that leaves out an argument refers to them. */
const KOTLIN_DEFAULTS = /^[^(]*\$default\(|^<init>\(.*ILkotlin\/jvm\/internal\/DefaultConstructorMarker;\)/;
const OBJECT_PUBLIC = ['equals(Ljava/lang/Object;)Z', 'hashCode()I', 'toString()Ljava/lang/String;'];
const OBJECT_PROTECTED = ['clone()Ljava/lang/Object;', 'finalize()V'];
const FLAG_TRAITS = {
  field: ['final', 'volatile', 'transient'],
  method: ['varargs', 'synchronized', 'native'],
} as const;

function reachOf(flags: number, withInternals: boolean): Reach {
  if (flags & Access.public) return Reach.everybody;
  if (flags & Access.private) return Reach.nobody;
  if (withInternals) return Reach.everybody;
  return flags & Access.protected ? Reach.subclasses : Reach.nobody;
}

function attributesOf(declaration: Declaration): Attribute[] {
  const written = declaration.annotations.filter(({ type }) => !COMPILERS_OWN.test(type));
  return written.map((annotation) => {
    const key = formatAnnotation(annotation);
    return { name: annotation.type, key, text: () => key };
  });
}

function marksOf({ annotations }: Declaration): string[] {
  return annotations.map(({ type }) => javaName(type));
}

function deprecation(declaration: Declaration): Trait[] {
  return declaration.findAttribute('Deprecated') ? ['deprecated'] : [];
}

class ClassMember implements ApiMember {
  readonly definition: Field | Method;
  readonly owner: ApiClass;
  readonly kind: ApiMember['kind'];
  readonly name: string;
  readonly key: string;
  readonly reach: Reach;
  readonly isBridge: boolean;
  readonly isSynthetic: boolean;
  readonly #flags: number;

  constructor(owner: ApiClass, definition: Field | Method, withInternals: boolean) {
    const { name, descriptor, location } = definition;
    this.definition = definition;
    this.owner = owner;
    this.name = name;
    this.kind = name === '<init>' ? 'constructor' : location;
    this.key = location === 'field' ? `${name}:${descriptor}` : name + descriptor;
    this.#flags = definition.accessFlags;
    this.reach = name === '<clinit>' ? Reach.nobody : reachOf(this.#flags, withInternals);
    this.isBridge = definition instanceof Method && definition.isBridge;
    this.isSynthetic = (this.isBridge || definition.isSynthetic) && !KOTLIN_DEFAULTS.test(this.key);
  }

  get subject(): string {
    const { definition, owner, name } = this;
    if (definition instanceof Field) return `${owner.subject}::${name}`;
    return `${owner.subject}::${name}(${owner.read(() => definition.type.parameters.map(formatType).join(', '))})`;
  }

  get declaration(): string {
    return this.owner.read(() => new JvmMember(this.definition).declaration);
  }

  get isStatic(): boolean {
    return this.definition.isStatic;
  }

  get isAbstract(): boolean {
    return this.kind === 'method' && (this.#flags & Access.abstract) !== 0;
  }

  get isOptional(): boolean {
    return (
      this.owner.isInterface && (this.isOverride || this.definition.findAttribute('AnnotationDefault') !== undefined)
    );
  }

  /** JVMS 5.4.3.3 */
  get isInherited(): boolean {
    if (this.kind !== 'method') return this.kind === 'field';
    return !(this.owner.isInterface && this.#flags & (Access.static | Access.private));
  }

  get dispatch(): ApiMember['dispatch'] {
    if (this.kind !== 'method') return 'direct';
    if (this.#flags & Access.final) return 'final';
    return this.#flags & Access.static ? 'direct' : 'virtual';
  }

  get isOverride(): boolean {
    const { key, owner, reach } = this;
    return (
      OBJECT_PUBLIC.includes(key) ||
      (reach === Reach.subclasses && !owner.isInterface && OBJECT_PROTECTED.includes(key))
    );
  }

  /** JLS 13.1: a reference to a constant variable is resolved at compile time. */
  get constant(): string | undefined {
    const { definition } = this;
    if (!(definition instanceof Field && this.#flags & Access.final)) return undefined;
    return this.owner.read(() => initialiser(definition).slice(' = '.length) || undefined);
  }

  get hasStorage(): boolean {
    return true;
  }

  get traits(): Trait[] {
    const flagged = FLAG_TRAITS[this.definition.location].filter((name) => this.#flags & Access[name]);
    return [...flagged, ...deprecation(this.definition)];
  }

  get attributes(): Attribute[] {
    return this.owner.read(() => attributesOf(this.definition));
  }

  get marks(): string[] {
    return this.owner.read(() => marksOf(this.definition));
  }

  get typeParameters(): readonly never[] {
    return NONE;
  }

  get erasedGenerics(): ReadonlyMap<string, string> {
    return this.owner.read((classFile) => memberGenerics(this.definition, classFile));
  }

  /** Java cannot name an argument. An annotation's element is the only thing that has a default. */
  get parameters(): readonly Parameter[] {
    const { definition, owner } = this;
    if (!(definition instanceof Method) || !(definition.classFile.accessFlags & Access.annotation)) return NONE;
    const value = owner.read(() => definition.annotationDefault);
    return [{ name: undefined, passing: '', defaultValue: value && formatAnnotationValue(value) }];
  }

  get exceptions(): readonly string[] {
    const { definition } = this;
    return definition instanceof Method ? this.owner.read(() => definition.exceptions) : NONE;
  }

  get source(): Position | null {
    const { definition, owner } = this;
    const line =
      definition instanceof Method ? owner.read(() => definition.code?.lineNumbers[0]?.line_number) : undefined;
    const place = owner.source;
    return place && line !== undefined ? { ...place, line } : null;
  }
}

export class ApiClass implements ApiType {
  readonly isMissing = false;
  readonly definition: ClassDefinition;
  readonly name: string;
  readonly key: string;
  readonly path: string;
  readonly isInterface: boolean;
  readonly isAbstract: boolean;
  readonly reach: Reach;
  readonly linkReach: Reach;
  readonly #scope: ClassScope;
  readonly #outerName: string | undefined;
  #members: Map<string, ClassMember> | undefined;
  #view: JvmType | undefined;
  #twin: ApiType | undefined;

  constructor(definition: ClassDefinition, scope: ClassScope) {
    const { classFile, name } = definition;
    const nesting = definition.read(() => classFile.innerClasses.find((inner) => inner.name === name));
    const isLocal = nesting !== undefined && nesting.outerName === undefined;
    this.definition = definition;
    this.name = name;
    this.key = name;
    this.path = definition.path ?? name;
    this.isInterface = classFile.isInterface;
    this.isAbstract = this.isInterface || (classFile.accessFlags & Access.abstract) !== 0;
    this.linkReach = reachOf(classFile.accessFlags, scope.withInternals);
    this.reach =
      isLocal || classFile.isSynthetic
        ? Reach.nobody
        : reachOf(nesting?.accessFlags ?? classFile.accessFlags, scope.withInternals);
    this.#scope = scope;
    // The name of a member class goes on from its outer class's, so the chain of them ends.
    this.#outerName =
      nesting?.outerName !== undefined && name.startsWith(`${nesting.outerName}$`) ? nesting.outerName : undefined;
  }

  read<Value>(decode: (classFile: ClassDefinition['classFile']) => Value): Value {
    return this.definition.read(decode);
  }

  get view(): JvmType {
    this.#view ??= new JvmType(this.definition.classFile);
    return this.#view;
  }

  get subject(): string {
    return javaName(this.name);
  }

  get declaration(): string {
    return this.read(() => this.view.declaration);
  }

  get kind(): string {
    return this.isInterface ? 'interface' : 'class';
  }

  get isSealed(): boolean {
    const { classFile } = this.definition;
    return (
      (classFile.accessFlags & (Access.final | Access.enum)) !== 0 ||
      classFile.findAttribute('PermittedSubclasses') !== undefined
    );
  }

  get isExported(): boolean {
    return this.#scope.withInternals || this.#scope.isExported(this.definition);
  }

  get enclosing(): ApiType | undefined {
    const outer = this.#outerName === undefined ? undefined : this.#scope.resolve(this.#outerName);
    return outer?.isMissing ? undefined : outer;
  }

  get directSupertypes(): Supertype[] {
    const { superName, interfaceNames } = this.definition;
    const interfaces = interfaceNames.map((name) => this.#scope.resolve(name, true));
    return superName === undefined ? interfaces : [this.#scope.resolve(superName), ...interfaces];
  }

  get members(): ReadonlyMap<string, ApiMember> {
    this.#members ??= this.read(({ fields, methods }) => {
      const members = [...fields, ...methods].map((member) => new ClassMember(this, member, this.#scope.withInternals));
      return new Map(members.map((member) => [member.key, member]));
    });
    return this.#members;
  }

  get marks(): string[] {
    return this.read(marksOf);
  }

  get traits(): Trait[] {
    return deprecation(this.definition.classFile);
  }

  get attributes(): Attribute[] {
    return this.read(attributesOf);
  }

  get typeParameters(): readonly never[] {
    return NONE;
  }

  get erasedGenerics(): ReadonlyMap<string, string> {
    return this.read(classGenerics);
  }

  get permitted(): readonly string[] {
    return this.read((classFile) => {
      const indexes = classFile.accessFlags & Access.enum ? NONE : classFile.attribute('PermittedSubclasses')?.classes;
      return (indexes ?? NONE).map((index) => classFile.pool.className(index));
    });
  }

  get serialVersion(): string | undefined {
    return this.members.get('serialVersionUID:J')?.constant;
  }

  get source(): Position | null {
    const file = this.read(({ sourceFile }) => sourceFile);
    return file === undefined ? null : { file: this.name.slice(0, this.name.lastIndexOf('/') + 1) + file, line: 1 };
  }

  member(key: string): ApiMember | undefined {
    return this.members.get(key);
  }

  implementsExplicitly(): boolean {
    return false;
  }

  isInSameFile(other: ApiType): boolean {
    if (!(other instanceof ApiClass) || other.path !== this.path) return false;
    const [own, others] = [this, other].map(({ definition }) => definition.classFile.bytes);
    if (this.#twin !== other && own.length === others.length && own.every((byte, at) => byte === others[at]))
      this.#twin = other;
    return this.#twin === other;
  }

  fault(expected: string, found: string): FormatError {
    const offset = this.definition.classFile.pool.end + 4;
    return new FormatError({ offset, structure: 'super_class', expected, found }).inFile(this.path);
  }
}
