import { Access } from '../classfile/access-flags.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { ClassDefinition } from '../types/class-definition.ts';
import { ARRAY_INTERFACES, componentName, isArrayName, OBJECT } from '../types/class-names.ts';
import { ClassPath } from '../types/class-path.ts';
import { firstIn } from '../types/resolution.ts';
import { commonSuperclass, isAmong, nameOf, sharedDimensions } from '../types/subtyping.ts';
import { Unresolved } from '../types/unresolved.ts';
import { PoolTypes, type TypedMember } from './pool-types.ts';
import { StepBudget } from './step-budget.ts';
import { TypeTable } from './type-table.ts';
import { NULL, OBJECT_TYPE, TOP, Trait, type VerificationType } from './verification-type.ts';

/** Looking a class up costs as much as comparing this many slots. */
const STEPS_PER_CLASS = 4;

/** The classes of one class path share most of their descriptors. */
const TYPE_TABLES = new WeakMap<ClassPath, TypeTable>();

/**
 * What the methods of one class share: the types of its constants, and how types relate. A question that a missing
 * class leaves open is answered in the code's favour, and the class is noted in `missing`.
 */
export class ClassContext {
  readonly classFile: ClassFile;
  /** It includes this class. */
  readonly classPath: ClassPath;
  readonly self: ClassDefinition;
  readonly thisType: VerificationType;
  readonly table: TypeTable;
  readonly constants: PoolTypes;
  readonly budget = new StepBudget();
  /** Whether inference is typing the current method. HotSpot's rules for it differ in a few places. */
  isInferring = false;
  readonly #missing = new Map<string | undefined, Unresolved>();
  #superNames: Set<string | undefined> | undefined;

  constructor(classFile: ClassFile, classPath: ClassPath = new ClassPath()) {
    this.table = TYPE_TABLES.get(classPath) ?? new TypeTable();
    TYPE_TABLES.set(classPath, this.table);
    this.classFile = classFile;
    this.constants = new PoolTypes(classFile.pool, this.table);
    this.thisType = this.constants.classType(classFile.thisClass);
    this.classPath = classPath.including(classFile);
    this.self = this.classPath.find(classFile.name) as ClassDefinition;
  }

  get missing(): Unresolved[] {
    return [...this.#missing.values()];
  }

  /** Passes an answer through, or notes the missing class and gives undefined. */
  known<Answer>(answer: Answer | Unresolved): Answer | undefined {
    if (!(answer instanceof Unresolved)) return answer;
    if (!this.#missing.has(answer.missingClass)) this.#missing.set(answer.missingClass, answer);
    return undefined;
  }

  /** JVMS 4.10.1.2. It is looser than subtyping: any object may be assigned to an interface. */
  readonly isAssignable = (from: VerificationType, to: VerificationType): boolean => {
    if (from === to || (from.traits & to.accepts) !== 0) return true;
    if (to.kind !== 'reference') return false;
    if (from.kind === 'reference') return this.#isNameAssignable(from.name, to.name);
    return from.kind === 'union' && from.members.every((member) => this.isAssignable(member, to));
  };

  /** JVMS 4.10.2.2: the type where two paths meet, which is `top` if they have nothing in common. */
  readonly merge = (a: VerificationType, b: VerificationType): VerificationType => {
    if (a === b) return a;
    if ((a.traits & b.traits & Trait.object) === 0) return TOP;
    if (a === NULL || b === NULL) return a === NULL ? b : a;
    const [first, second] = [a, b].map((type) => (type.kind === 'union' ? type.members : [type]));
    const members = [...first, ...second];
    this.budget.spend(members.reduce((steps, { name }) => steps + STEPS_PER_CLASS + name.length, 0));
    const common = commonSuperclass(this.classPath, first[0].name, second[0].name);
    if (common === OBJECT) return OBJECT_TYPE;
    return members.length > 2 || common instanceof Unresolved ? this.table.union(members) : this.table.named(common);
  };

  /** JVMS 4.10.1.8: whether a member is protected in a superclass in another package, so that its receiver is limited. */
  isProtectedElsewhere(owner: VerificationType, member: TypedMember<unknown>): boolean {
    const { classPath, self } = this;
    this.#superNames ??= new Set(classPath.lineage(self).slice(1).map(nameOf));
    const start = this.#superNames.has(owner.name) ? this.known(classPath.load(owner.name)) : undefined;
    return start !== undefined && this.#isProtectedFrom(start, member);
  }

  #isProtectedFrom(start: ClassDefinition, { name, descriptor }: TypedMember<unknown>): boolean {
    const { classPath, self } = this;
    const isMethod = descriptor[0] === '(';
    const types = isMethod ? classPath.lineage(start) : classPath.ancestry(start);
    this.budget.spend(STEPS_PER_CLASS * types.length);
    const found = this.known(
      firstIn(types, (type) =>
        isMethod ? type.declaredMethod(name, descriptor) : type.declaredField(name, descriptor),
      ),
    );
    const isProtected = found !== undefined && (found.member.accessFlags & Access.protected) !== 0;
    return isProtected && found.owner.packageName !== self.packageName;
  }

  #isNameAssignable(from: string, to: string): boolean {
    if (from === to || to === OBJECT) return true;
    if (isArrayName(to)) {
      const depth = sharedDimensions(from, to);
      return depth > 0 && this.#isNameAssignable(`${componentName(from, depth)}`, `${componentName(to, depth)}`);
    }
    if (isArrayName(from)) {
      if (ARRAY_INTERFACES.includes(to)) return true;
      // HotSpot's inference lets a plain array of a primitive type pass for any interface.
      const isPlain = this.isInferring && componentName(from) === undefined;
      return isPlain && this.known(this.classPath.load(to))?.isInterface !== false;
    }
    const target = this.classPath.load(to);
    if (!(target instanceof Unresolved) && target.isInterface) return true;
    const source = this.classPath.load(from);
    if (!(source instanceof Unresolved) && source.superName === to) return true;
    const lineage = source instanceof Unresolved ? [source] : this.classPath.lineage(source);
    this.budget.spend(STEPS_PER_CLASS * lineage.length);
    const isSubclass = isAmong(lineage, to);
    // A missing target might be an interface.
    return isSubclass === true || (this.known(target instanceof Unresolved ? target : isSubclass) ?? true) !== false;
  }
}
