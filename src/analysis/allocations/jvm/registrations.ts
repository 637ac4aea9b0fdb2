/* For the gate: the calls by which the inputs leave a callback with a library, and where the library may keep it. */
import { unlessDamaged } from '../../../binary/errors.ts';
import { cached, groupBy } from '../../../binary/maps.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { isArrayName, OBJECT, packageOf } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import type { Candidates } from './candidates.ts';
import type { InputClasses } from './input-classes.ts';
import type { NamedMethod } from './named-methods.ts';
import type { Program } from './program.ts';
import type { Shape } from './values.ts';

const CONTAINERS = ['java/lang/Iterable', 'java/util/Map', 'java/util/Iterator'];
/** An object of one of these is data, whoever implements it. */
const DATA = [...CONTAINERS, 'java/lang/CharSequence', 'java/lang/Throwable', 'java/lang/Enum', 'java/lang/Number'];
/** Their methods are done with a callback when they return, or run it on another thread. */
const KEEP_NOTHING =
  /^java\/util\/(stream\/|Optional|Arrays$|Collections$|Objects$|concurrent\/(atomic\/|\w*Executor\w*$|ForkJoinPool$))/;

export interface Registration {
  readonly reference: MemberReference;
  readonly users: readonly ClassDefinition[];
  /** The library's class that declares the method. */
  readonly owner: string;
  /** The types of the parameters that take a callback. */
  readonly takes: readonly string[];
  /** The classes of the objects that may have it afterwards. */
  readonly homes: readonly string[];
}

function classesAmong(descriptors: readonly string[]): string[] {
  return descriptors.flatMap((type) => (type[0] === 'L' && type !== `L${OBJECT};` ? type.slice(1, -1) : []));
}

export class Registrations {
  readonly #library: ClassPath;
  readonly #program: Program;
  readonly #inputs: InputClasses;
  readonly #candidates: Candidates;
  readonly #all: readonly Registration[];
  readonly #byShape = new Map<string, readonly Registration[]>();

  constructor(program: Program, inputs: InputClasses, candidates: Candidates) {
    this.#library = program.scope.library;
    this.#program = program;
    this.#inputs = inputs;
    this.#candidates = candidates;
    const taking = inputs.named.all.filter(({ reference }) => this.#callbackTypes(reference).length > 0);
    const byMethod = groupBy(taking, ({ reference: { owner, name, descriptor } }) => `${owner}.${name}${descriptor}`);
    this.#all = [...byMethod.values()].flatMap((uses) => unlessDamaged(() => this.#registrationBy(uses)) ?? []);
  }

  /** Those that such an object may have. */
  keptBy({ name, isExact, lambda }: Shape): readonly Registration[] {
    if (name === OBJECT || lambda !== undefined || isArrayName(name)) return [];
    const mayBe = (home: string): boolean => this.#is(name, home) || (!isExact && this.#is(home, name));
    return cached(this.#byShape, `${name} ${isExact}`, () => this.#all.filter(({ homes }) => homes.some(mayBe)));
  }

  /** Those that give a callback of this type to some class in the package of `caller`. */
  near(caller: ClassDefinition, type: string): Registration[] {
    return this.#all.filter(({ owner, takes }) => takes.includes(type) && packageOf(owner) === caller.packageName);
  }

  #is(name: string, supertype: string): boolean {
    return isSubtype(this.#library, name, supertype) === true;
  }

  #callbackTypes({ descriptor }: MemberReference): string[] {
    return classesAmong(callShape(descriptor).parameters).filter(
      (type) => !this.#inputs.has(type) && this.#candidates.exist(type) && !DATA.some((data) => this.#is(type, data)),
    );
  }

  #registrationBy(uses: readonly NamedMethod[]): Registration | undefined {
    const [{ user, reference }] = uses;
    const callee = this.#program.dispatcher.resolve(user, reference);
    const owner = callee instanceof Unresolved ? reference.owner : callee.owner.name;
    const isContainer = (name: string): boolean => CONTAINERS.some((container) => this.#is(name, container));
    const keepsNothing = KEEP_NOTHING.test(owner) || (owner.startsWith('java/') && isContainer(owner));
    if (this.#inputs.has(owner) || (keepsNothing && reference.name !== '<init>')) return undefined;
    const { parameters, result } = callShape(reference.descriptor);
    // Kotlin's extensions take their receiver first.
    const isStatic = callee instanceof Unresolved || callee.member.isStatic;
    const takes = this.#callbackTypes(reference);
    const first = classesAmong(parameters.slice(0, isStatic ? 1 : 0)).filter(
      (type) => !isContainer(type) && !takes.includes(type),
    );
    const homes = [owner, ...first, ...classesAmong([result])].filter((name) => name !== 'java/lang/String');
    return { reference, users: uses.map((use) => use.user), owner, takes, homes };
  }
}
