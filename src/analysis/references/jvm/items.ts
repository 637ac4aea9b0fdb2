/** Classes and their members, as the shared queries see them. */
import { cached } from '../../../binary/maps.ts';
import { Access, NOT_VIRTUAL } from '../../../jvm/classfile/access-flags.ts';
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { Field, Member, Method } from '../../../jvm/classfile/members.ts';
import { ClassDefinition, type MemberDefinition, type MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT, packageOf } from '../../../jvm/types/class-names.ts';
import { isConcrete, withoutOverridden } from '../../../jvm/types/resolution.ts';
import { canOverride } from '../../../jvm/types/selection.ts';
import { JvmType as JvmTypeView } from '../../../workspace/jvm-view.ts';
import type { MemberView, TypeView } from '../../../workspace/view.ts';
import { methodsOf } from '../../source/jvm/class-uses.ts';
import { callShape, descriptorText, methodText } from '../../source/jvm/descriptors.ts';
import { isKotlinBody, lineOf, writtenMethodOf } from '../../source/jvm/source-places.ts';
import type { SourceLine } from '../../source/place.ts';
import type { MemberItem, NamedType, TypeItem } from '../model.ts';
import { keyOfText } from '../postings.ts';
import type { Declaration, Library } from '../results.ts';
import { keyOfTypeName } from '../simple-name.ts';
import type { JvmUnit } from './unit.ts';
import type { JvmWorld } from './world.ts';

/** javac's accessors from before nests, and Kotlin's for defaults, `suspend` functions and interfaces. */
const ACCESSOR = /^access\$|\$(default|suspendImpl)$|^<init>$/;
/** Bridges lead to bridges no further than this, except in a cycle. */
const LONGEST_BRIDGE = 16;
const NO_ACCESSORS: readonly JvmMember[] = [];

export class JvmClass implements TypeItem, NamedType {
  readonly kind = 'type';
  readonly position = 0;
  readonly world: JvmWorld;
  readonly binaryName: string;
  unit: JvmUnit | undefined;
  /** The other class files of this name, which `unit` hides. */
  twins: JvmUnit[] | undefined;
  /** Lets a scan list each class once without a set. */
  mark = 0;
  #name: string | undefined;
  #key: number | undefined;
  #packageName: string | undefined;
  #definition: ClassDefinition | null | undefined;
  #library: Library | undefined;
  #view: JvmTypeView | undefined;
  #supertypes: JvmClass[] | undefined;
  /** The methods by their positions, and the fields from the end. */
  #members: JvmMember[] | undefined;
  #absent: Map<string, JvmMember> | undefined;

  constructor(world: JvmWorld, binaryName: string) {
    this.world = world;
    this.binaryName = binaryName;
  }

  get name(): string {
    this.#name ??= javaName(this.binaryName);
    return this.#name;
  }

  get key(): number {
    this.#key ??= keyOfTypeName(this.binaryName);
    return this.#key;
  }

  get packageName(): string {
    this.#packageName ??= javaName(packageOf(this.binaryName));
    return this.#packageName;
  }

  get item(): JvmClass {
    return this;
  }

  get identity(): JvmClass {
    return this.world.names.named(this.binaryName);
  }

  get writer(): JvmClass {
    const definition = this.unit && this.definition;
    const around = definition && isKotlinBody(definition) ? definition.classFile.enclosingClassName : undefined;
    return around === undefined ? this : this.world.names.named(around);
  }

  get definition(): ClassDefinition | undefined {
    if (this.#definition === undefined) {
      const { unit } = this;
      const isHidden = unit !== undefined && this.identity !== this;
      this.#definition =
        (isHidden ? new ClassDefinition(unit.classFile, unit.path) : this.world.classPath.find(this.binaryName)) ??
        null;
    }
    return this.#definition ?? undefined;
  }

  get library(): Library {
    this.#library ??= this.unit?.library ?? this.world.libraryOutside(this.binaryName);
    return this.#library;
  }

  get view(): TypeView | undefined {
    const classFile = this.unit?.classFile ?? this.definition?.classFile;
    this.#view ??= classFile && new JvmTypeView(classFile);
    return this.#view;
  }

  get isInterface(): boolean {
    return this.definition?.isInterface ?? this.world.interfaceNames.has(this.binaryName);
  }

  get supertypes(): readonly JvmClass[] {
    if (this.#supertypes === undefined) {
      // Whatever else a class that was not found derives from, it derives from Object.
      const { superName, interfaceNames = [] } = this.definition ?? {
        superName: this.binaryName === OBJECT ? undefined : OBJECT,
      };
      for (const name of interfaceNames) this.world.interfaceNames.add(name);
      const names = superName === undefined ? interfaceNames : [superName, ...interfaceNames];
      this.#supertypes = names.map((name) => this.world.names.named(name));
    }
    return this.#supertypes;
  }

  get absentMembers(): readonly JvmMember[] {
    return [...(this.#absent?.values() ?? [])];
  }

  member(view: MemberView): JvmMember {
    return this.declared(view.definition as Member);
  }

  declared(member: Member): JvmMember {
    this.#members ??= new Array(member.classFile.memberOffsets.length);
    const at = member.location === 'field' ? this.#members.length - 1 - member.index : member.index;
    this.#members[at] ??= new JvmMember(this, member.name, member.descriptor, member);
    return this.#members[at];
  }

  /** The member that it declares, or else one that stands for what it lacks. */
  expected(name: string, descriptor: string): JvmMember {
    const { definition } = this;
    const found =
      descriptor[0] === '('
        ? definition?.declaredMethod(name, descriptor)
        : definition?.declaredField(name, descriptor);
    if (found !== undefined) return this.declared(found.member);
    this.#absent ??= new Map();
    return cached(this.#absent, `${name}.${descriptor}`, () => new JvmMember(this, name, descriptor, undefined));
  }

  methodsNamed(name: string): JvmMember[] {
    const { definition } = this;
    if (definition === undefined) return this.absentMembers.filter((member) => member.name === name);
    return Array.from(definition.overloads(name)?.values() ?? [], ({ member }) => this.declared(member));
  }

  /** Unlike the JVM's selection, it also answers for an abstract class or an interface, and past missing classes. */
  implementationsOf(method: MemberItem): JvmMember[] {
    let found = [method as JvmMember];
    for (let step = 0; step < LONGEST_BRIDGE; step++) {
      found = this.#selected(found[0]);
      const target = found[0]?.bridged;
      // A bridge that only makes an inherited method public has that method's descriptor.
      if (target === undefined || target.descriptor === found[0].descriptor) return target ? [target] : found;
      found = [target];
    }
    return [];
  }

  describe(): Declaration {
    const { name } = this;
    const path = this.unit?.path ?? this.definition?.path ?? null;
    return { platform: 'jvm', kind: 'type', text: name, type: name, name: null, path, token: null, descriptor: null };
  }

  #selected({ name, descriptor, definition: inherited }: JvmMember): JvmMember[] {
    const { definition, world } = this;
    const { classPath } = world;
    if (definition === undefined) return [];
    function overrider(type: ClassDefinition): MethodDefinition | [] {
      const method = type.declaredMethod(name, descriptor);
      if (method === undefined || method.member.accessFlags & NOT_VIRTUAL) return [];
      return inherited === undefined || canOverride(classPath, method, inherited as MethodDefinition) !== false
        ? method
        : [];
    }
    const own = overrider(definition);
    if (!Array.isArray(own)) return [this.declared(own.member)];
    const inClasses = definition.isInterface ? [] : classPath.superclasses(definition).found.flatMap(overrider);
    if (inClasses.length > 0) return [world.memberOf(inClasses[0])];
    const specific = withoutOverridden(classPath, classPath.interfaces(definition).found.flatMap(overrider));
    const found = specific.find(isConcrete) ?? specific.at(0);
    return found === undefined ? [] : [world.memberOf(found)];
  }
}

export class JvmMember implements MemberItem {
  readonly kind: 'field' | 'method';
  readonly owner: JvmClass;
  readonly name: string;
  readonly descriptor: string;
  readonly ownReference = undefined;
  readonly accessors = NO_ACCESSORS;
  /** Undefined when it was not found. */
  readonly definition: MemberDefinition | undefined;
  #declaration: Declaration | undefined;
  #writer: JvmMember | undefined;

  constructor(owner: JvmClass, name: string, descriptor: string, member: Member | undefined) {
    this.kind = member?.location ?? (descriptor[0] === '(' ? 'method' : 'field');
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    const type = member && (owner.definition as ClassDefinition);
    // Source places are kept by the objects that the class's own index has.
    const indexed = this.kind === 'method' ? type?.declaredMethod(name, descriptor) : undefined;
    this.definition = indexed ?? (type && member && { owner: type, member });
  }

  get unit(): JvmUnit | undefined {
    return this.definition && this.owner.unit;
  }

  get position(): number {
    return this.definition?.member.offset ?? 0;
  }

  get identity(): JvmMember {
    const { owner } = this;
    return owner.identity === owner ? this : owner.identity.expected(this.name, this.descriptor);
  }

  /** The name alone is for lambdas and signature-polymorphic methods, whose references have other descriptors. */
  get keys(): number[] {
    const key = keyOfText(this.name);
    return [key, keyOfText(this.name === '<init>' ? this.owner.binaryName : this.descriptor, key)];
  }

  get parameterLists(): string[][] {
    return [callShape(this.descriptor).parameters.map(descriptorText)];
  }

  get isVirtual(): boolean {
    return this.kind === 'method' && this.name[0] !== '<' && (this.#flags & NOT_VIRTUAL) === 0;
  }

  get isConstant(): boolean {
    const field = this.kind === 'field' ? (this.definition?.member as Field | undefined) : undefined;
    return field?.findAttribute('ConstantValue') !== undefined;
  }

  get overridableNames(): string[] {
    return [this.name];
  }

  get forwarding(): 'accessor' | 'bridge' | undefined {
    if (this.kind !== 'method') return undefined;
    if (this.bridged !== undefined) return 'bridge';
    return this.definition?.member.isSynthetic && ACCESSOR.test(this.name) ? 'accessor' : undefined;
  }

  /** For a bridge, the method of the same name that it calls. */
  get bridged(): JvmMember | undefined {
    if (this.kind !== 'method' || (this.#flags & Access.bridge) === 0) return undefined;
    const { owner, member } = this.definition as MethodDefinition;
    const called = owner.read(({ pool }) => {
      for (const cursor = member.code?.cursor(); cursor?.next(); ) {
        const isCall = cursor.info.flow === 'call' && cursor.info.operand !== 'dynamicCall';
        if (isCall && pool.member(cursor.poolIndex).name === this.name) return pool.member(cursor.poolIndex);
      }
      return undefined;
    });
    return called && this.owner.world.resolve(called);
  }

  get writer(): JvmMember {
    if (this.#writer === undefined) {
      this.#writer = this;
      if (this.kind === 'method' && this.unit !== undefined) {
        const { owner, name, descriptor } = writtenMethodOf(this.definition as MethodDefinition);
        const type = owner === this.owner.binaryName ? this.owner : this.owner.world.names.named(owner);
        // Kotlin's lambdas may lie inside each other.
        this.#writer = type.expected(name, descriptor).writer;
      }
    }
    return this.#writer;
  }

  get generatedBodies(): JvmMember[] | undefined {
    const { owner, definition } = this;
    if (this.unit === undefined || definition === undefined) return undefined;
    if (!isKotlinBody(definition.owner)) return this.writer === this ? undefined : [this];
    const bodies = methodsOf(definition.owner).map(({ member }) => owner.declared(member));
    return bodies.filter(({ name, forwarding }) => name[0] !== '<' && name !== 'create' && forwarding === undefined);
  }

  sourceLine(offset: number): SourceLine | null {
    const method = this.definition as MemberDefinition<Method> | undefined;
    return method === undefined ? null : lineOf(method, offset);
  }

  describe(): Declaration {
    const { kind, owner, name, descriptor, definition } = this;
    this.#declaration ??= {
      platform: 'jvm',
      kind,
      text: kind === 'method' ? methodText(owner.binaryName, name, descriptor) : `${owner.name}::${name}`,
      type: owner.name,
      name,
      path: definition?.owner.path ?? null,
      token: null,
      descriptor,
    };
    return this.#declaration;
  }

  get #flags(): number {
    return this.definition?.member.accessFlags ?? 0;
  }
}
