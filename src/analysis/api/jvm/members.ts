import { Access } from '../../../jvm/classfile/access-flags.ts';
import { formatAnnotationValue, formatType } from '../../../jvm/classfile/java-text.ts';
import { Field, Method } from '../../../jvm/classfile/members.ts';
import { initialiser, JvmMember } from '../../../workspace/jvm-view.ts';
import type { Position } from '../../gate/finding.ts';
import { type ApiMember, type Attribute, type Parameter, Reach, type Trait } from '../surface.ts';
import { attributesOf, deprecation, marksOf, valueInOrder } from './annotations.ts';
import type { ApiClass } from './classes.ts';
import { memberGenerics } from './generics.ts';
import { isCalledByKotlin } from './kotlin-class.ts';

const NONE: readonly never[] = [];
const OBJECT_PUBLIC = ['equals(Ljava/lang/Object;)Z', 'hashCode()I', 'toString()Ljava/lang/String;'];
const OBJECT_PROTECTED = ['clone()Ljava/lang/Object;', 'finalize()V'];
const FLAG_TRAITS = {
  field: ['final', 'volatile', 'transient'],
  method: ['varargs', 'synchronized', 'native'],
} as const;

export function reachOf(flags: number, withInternals: boolean): Reach {
  if (flags & Access.public) return Reach.everybody;
  if (flags & Access.private) return Reach.nobody;
  if (withInternals) return Reach.everybody;
  return flags & Access.protected ? Reach.subclasses : Reach.nobody;
}

export class ClassMember implements ApiMember {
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
    const isKotlins = this.reach > Reach.nobody && owner.isKotlin;
    this.isSynthetic =
      this.isBridge ||
      (definition.isSynthetic && !(isKotlins && isCalledByKotlin(definition))) ||
      (isKotlins && owner.kotlinVisibility?.hides(definition) === true);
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
    return [{ name: undefined, passing: '', defaultValue: value && formatAnnotationValue(valueInOrder(value)) }];
  }

  get exceptions(): readonly string[] {
    const { definition } = this;
    return definition instanceof Method ? this.owner.read(() => definition.exceptions) : NONE;
  }

  isPlainlyLike(other: ApiMember): boolean {
    const next = other as ClassMember;
    if (this.reach === Reach.nobody && next.reach === Reach.nobody) return true;
    const isPlain = (member: ClassMember): boolean =>
      !member.isSynthetic && member.owner.read(() => member.definition.attributes.every(({ name }) => name === 'Code'));
    return this.#flags === next.#flags && isPlain(this) && isPlain(next);
  }

  get source(): Position | null {
    const { definition, owner } = this;
    const line =
      definition instanceof Method ? owner.read(() => definition.code?.lineNumbers[0]?.line_number) : undefined;
    const place = owner.source;
    return place && line !== undefined ? { ...place, line } : null;
  }
}
