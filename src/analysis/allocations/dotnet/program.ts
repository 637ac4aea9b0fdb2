/** One input with all that it calls: the uses of methods, and what has been worked out about them. */

import { FormatError } from '../../../binary/errors.ts';
import { cached } from '../../../binary/maps.ts';
import { analyseFlow, type MethodFlow } from '../../../dotnet/flow/method-flow.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { Layouts, type Runtime } from '../../../dotnet/types/system/layout.ts';
import type { Field, Method } from '../../../dotnet/types/system/members.ts';
import { isRuntimeAsync } from '../../../dotnet/types/system/runtime-async.ts';
import type { TypeSystem } from '../../../dotnet/types/system/type-system.ts';
import { idsOf, type Type } from '../../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { Recent } from '../recent.ts';
import type { Allocation, Use } from './effects.ts';
import { Evaluation } from './evaluation.ts';
import type { Fact } from './fact.ts';
import { factFor } from './facts.ts';
import { FieldFacts } from './field-facts.ts';
import type { Libraries } from './libraries.ts';
import { usualAllocation } from './listed-calls.ts';
import { Mentions } from './mentions.ts';
import { onlyThrows } from './only-throws.ts';
import { isPolymorphic, Receivers } from './receivers.ts';
import { StoredDelegates } from './stored-delegates.ts';
import { COMPLETED, constant, having, UNCANCELLABLE, UNKNOWN, type Value, withoutOrigin } from './value.ts';
import { type Variables, variablesOf } from './variables.ts';

/** Results are worked out by recursion, so only this many calls deep. Below that they are unknown. */
const DEEPEST_RESULT = 24;
/** Bytes of IL up to which a method's result is worth working out: a number or a test, and an object's class. */
const SMALL_BODY = 64;
const FACTORY_BODY = 400;
/** A longer getter is more than a field. */
const GETTER_BODY = 12;
/** Past this many uses of one method, the rest share one that knows nothing of its arguments. */
const MOST_USES = 256;

/** How many evaluations, and how many bodies, wait to be read again. */
const MOST_KEPT = 20;
const MOST_KEPT_BODIES = 100;

/** What all uses of one method share. */
export interface Body {
  readonly flow: MethodFlow;
  readonly variables: Variables;
}

/** What every call of one method asks. */
interface Callee {
  readonly fact: Fact | undefined;
  /** For a list, which follows no call. */
  readonly usual: Allocation | undefined;
  onlyThrows: boolean | undefined;
  /** Of a getter that a list looks into. */
  plainUse: Use | undefined;
}

const HOOKED = new WeakMap<TypeDefinition, boolean>();

function bodyOf(method: Method): Body | undefined {
  const flow = analyseFlow(method, { fold: true });
  return flow && { flow, variables: variablesOf(flow) };
}

/** Its methods call what depends on the object: the target of a delegate, or a virtual method that is not public. */
function hasHooks(type: TypeDefinition): boolean {
  const isHook = ({ isVirtual, isFinal, access }: MethodDefinition): boolean =>
    isVirtual && !isFinal && access !== 'public';
  return cached(HOOKED, type, () => type.typeKind === 'delegate' || type.methods.some(isHook));
}

/** Only a format's text decides anything, and other strings would make a use for each message. */
function isFormat({ definition, isStatic }: Method, value: Value | undefined, index: number): boolean {
  return value?.text !== undefined && definition?.parameters[index - Number(!isStatic)]?.name === 'format';
}

export class Program {
  readonly system: TypeSystem;
  readonly libraries: Libraries;
  readonly runtime: Runtime;
  /** Calls are followed. Otherwise each body is looked at by itself. */
  readonly follows: boolean;
  readonly layouts: Layouts;
  readonly fields = new FieldFacts(this);
  readonly mentions: Mentions;
  readonly delegates = new StoredDelegates(this);
  readonly receivers = new Receivers(this);
  readonly #bodies = new Recent<Method, Body | undefined>(MOST_KEPT_BODIES);
  readonly #uses = new Map<Method, Map<string, Use>>();
  readonly #ids = new Map<Method | Use, number>();
  readonly #underWay = new Set<Use>();
  readonly #evaluations = new Recent<Use, Evaluation | undefined>(MOST_KEPT);
  readonly #results = new Map<Use, Value | undefined>();
  /** By the method's id. */
  readonly #callees: (Callee | undefined)[] = [];
  #depth = 0;

  constructor(system: TypeSystem, libraries: Libraries, follows: boolean) {
    this.system = system;
    this.libraries = libraries;
    this.runtime = libraries.runtime;
    this.follows = follows;
    this.mentions = new Mentions(system, libraries);
    this.layouts = new Layouts(this.runtime);
  }

  callee(method: Method): Callee {
    const callees = this.#callees;
    while (callees.length <= method.id) callees.push(undefined);
    const callee = callees[method.id] ?? {
      fact: factFor(this, method),
      usual: this.follows ? undefined : usualAllocation(method),
      onlyThrows: undefined,
      plainUse: undefined,
    };
    callees[method.id] = callee;
    return callee;
  }

  /** The same object for the same facts. Those that would not help are dropped, so that more calls share a use. */
  use(method: Method, args: readonly Value[] = []): Use {
    const uses = cached(this.#uses, method, () => new Map<string, Use>());
    const types = method.argumentTypes;
    const useful =
      uses.size > MOST_USES
        ? []
        : types.map((type, i) =>
            isFormat(method, args[i], i) ? withoutOrigin(args[i]) : this.#useful(args[i] ?? UNKNOWN, type),
          );
    if (useful.length > 0 && !method.isStatic && this.#saysNothingOfThis(useful[0], method.owner)) useful[0] = UNKNOWN;
    const key = useful.map((value, i) => (value === UNKNOWN ? '' : `${i}:${this.#keyOf(value)}`)).join('');
    return cached(uses, key, () => ({ method, args: useful }));
  }

  /** `undefined` for a method with no IL, and while that very use is being evaluated. */
  evaluate(use: Use): Evaluation | undefined {
    if (this.#underWay.has(use)) return undefined;
    this.#underWay.add(use);
    try {
      return cached(this.#evaluations, use, () => this.evaluateAfresh(use));
    } finally {
      this.#underWay.delete(use);
    }
  }

  /** For the last reader of an evaluation. They are large, and a gate makes tens of thousands. */
  takeEvaluation(use: Use): Evaluation | undefined {
    const evaluation = this.evaluate(use);
    this.#evaluations.delete(use);
    return evaluation;
  }

  evaluateAfresh(use: Use): Evaluation | undefined {
    const { method } = use;
    const isShared = this.follows && (this.#uses.get(method)?.size ?? 0) > 1;
    const body = isShared ? cached(this.#bodies, method, () => bodyOf(method)) : bodyOf(method);
    return body && new Evaluation(this, body, use);
  }

  /** For looking into another method in the middle of one. A fault in it is reported when its own turn comes. */
  aside<Result>(work: () => Result): Result | undefined {
    if (this.#depth >= DEEPEST_RESULT) return undefined;
    this.#depth++;
    try {
      return work();
    } catch (error) {
      if (error instanceof FormatError) return undefined;
      throw error;
    } finally {
      this.#depth--;
    }
  }

  /** What a use returns, or `undefined` if it can only throw. */
  resultOf(use: Use): Value | undefined {
    if (this.#results.has(use)) return this.#results.get(use);
    const { method } = use;
    const definition = method.definition as MethodDefinition;
    if (this.#onlyThrows(method)) return this.#isThrowHelper(definition) ? undefined : UNKNOWN;
    if (method.name === '.ctor') return UNKNOWN;
    const { returnType } = method.signature;
    // Nothing hangs on these but whether they return, and the framework's that do not say so in their names.
    const isPlain = returnType.primitive === 'void' || returnType.primitive === 'string';
    if (isPlain && this.libraries.isFramework(definition.module) && !method.name.includes('Throw')) return UNKNOWN;
    const isFactory = isPolymorphic(returnType) || returnType.toString('short').startsWith('ValueTask');
    const asksClass = returnType.primitive === 'bool' && method.isStatic && use.args[0]?.exact !== undefined;
    const isWorthIt = (definition.body?.codeSize ?? 0) <= (isFactory || asksClass ? FACTORY_BODY : SMALL_BODY);
    const evaluation = isWorthIt ? this.aside(() => this.evaluate(use)) : undefined;
    if (evaluation === undefined) return UNKNOWN;
    const { returned, live } = evaluation;
    const loops = live.some((one) => one?.next.some(({ index }) => index <= one.block.index));
    const result =
      returned === undefined
        ? loops
          ? UNKNOWN
          : undefined
        : having(returned, {
            isNonNull: returned.isNonNull || returned.isThis,
            isThis: false,
            source: undefined,
            test: undefined,
          });
    this.#results.set(use, result);
    return result;
  }

  /** What a look at the callee's bytes tells: that it only throws, or that it gives a field. */
  glance(caller: Evaluation, method: Method): Value | undefined {
    const { definition } = method;
    if (definition === undefined || (!this.follows && definition.module !== caller.flow.method.scope.module))
      return UNKNOWN;
    if (this.#onlyThrows(method))
      return this.#isThrowHelper(definition) && this.libraries.obstacle(method) === undefined ? undefined : UNKNOWN;
    const callee = this.callee(method);
    if (callee.plainUse === undefined) {
      if (this.follows || !definition.name.startsWith('get_')) return UNKNOWN;
      if ((definition.body?.codeSize ?? Infinity) > GETTER_BODY) return UNKNOWN;
      callee.plainUse = { method, args: [] };
    }
    return this.resultOf(callee.plainUse);
  }

  isSmall({ definition }: Method): boolean {
    return (definition?.body?.codeSize ?? Number.NaN) <= SMALL_BODY;
  }

  /** Touching a type of the inputs may run its initialiser. */
  initialise(evaluation: Evaluation, step: Step, type: Type): void {
    if (!this.follows || type.kind !== 'defined' || !this.libraries.isInput(type.definition.module)) return;
    const [initialiser] = type.definition.methodsNamed('.cctor');
    if (initialiser !== undefined)
      evaluation.add(step, { is: 'invocation', when: 'once', use: this.use(type.method(initialiser)) });
  }

  #onlyThrows(method: Method): boolean {
    const callee = this.callee(method);
    callee.onlyThrows ??=
      onlyThrows(method.definition as MethodDefinition, method.name.startsWith('Throw')) && !isRuntimeAsync(method);
    return callee.onlyThrows;
  }

  /** A framework also has placeholders that only throw, for which the compiler puts in real code. */
  #isThrowHelper(method: MethodDefinition): boolean {
    return (
      !this.libraries.isFramework(method.module) ||
      method.name.includes('Throw') ||
      method.hasAttribute('System.Diagnostics.CodeAnalysis.DoesNotReturnAttribute')
    );
  }

  #isOwn(field: Field | undefined): boolean {
    const module = this.follows ? field?.definition?.module : undefined;
    return module !== undefined && !this.libraries.isFramework(module);
  }

  /** In a class of the inputs that nothing extends, `this` can be of no other. */
  #saysNothingOfThis({ exact, madeBy }: Value, owner: Type): boolean {
    if (exact?.length !== 1 || exact[0] !== owner || madeBy !== undefined || owner.kind !== 'defined') return false;
    return this.libraries.isInput(owner.definition.module) && this.receivers.onlyClassOf(owner) !== undefined;
  }

  #useful(value: Value, parameter: Type): Value {
    if (value === UNKNOWN) return value;
    if (value.constant !== undefined) return constant(value.constant);
    if (value.isCompleted) return COMPLETED;
    if (value.isUncancellable) return value.isThis ? UNKNOWN : UNCANCELLABLE;
    const type = parameter.kind === 'byref' ? undefined : parameter;
    const madeBy = type?.isReferenceType && this.#isOwn(value.field) ? this.fields.sharpen(value).madeBy : value.madeBy;
    if (madeBy !== undefined) return having(UNKNOWN, { exact: [madeBy.method.owner], madeBy });
    if (type === undefined || !(isPolymorphic(type) || type.kind === 'functionPointer')) return UNKNOWN;
    const isConcrete = type.kind === 'defined' && !type.definition.isAbstract && type.primitive !== 'object';
    const isPlain = isConcrete && !this.libraries.isInput(type.definition.module) && !hasHooks(type.definition);
    const sharp = isPlain ? value : this.fields.sharpen(value);
    const isObvious = isPlain && type.typeArguments.length > 0 && sharp.exact?.every((one) => one === type);
    // Code that takes an interface often asks which class is behind it.
    const classes =
      sharp.exact ??
      (type.kind === 'defined' && type.isInterface ? this.receivers.onlyClassOf(sharp.bound) : undefined);
    const exact = classes?.length === 0 || isObvious ? undefined : classes;
    const bound = exact !== undefined || sharp.bound === type ? undefined : sharp.bound;
    if (exact === undefined && bound === undefined && sharp.targets === undefined) return UNKNOWN;
    return having(UNKNOWN, { exact, bound, targets: sharp.targets, isNonNull: sharp.isNonNull });
  }

  #keyOf(value: Value): string {
    if (value === UNCANCELLABLE) return 'uncancellable;';
    const { constant, isNonNull, isCompleted, text, exact, bound, madeBy, targets = [] } = value;
    const ids = this.#ids;
    if (madeBy !== undefined) return `${cached(ids, madeBy, () => ids.size)};`;
    const methods = targets.map(({ method, isVirtual }) => `${cached(ids, method, () => ids.size)} ${isVirtual}`);
    return `${constant} ${isNonNull} ${isCompleted} ${exact && idsOf(exact)} ${bound?.id} ${methods} ${JSON.stringify(text)};`;
  }
}
