/** What a call instruction may run, what that allocates at the call itself, and what comes back. */
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { constrainedCall } from '../../../dotnet/types/system/dispatch.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { rarer, type When } from '../site.ts';
import { boxOf, createdBy, isDelegateConstructor, isDelegateType } from './allocations.ts';
import { type Effect, mystery } from './effects.ts';
import { type Evaluation, isAllocating } from './evaluation.ts';
import { isFreeInEveryOverride } from './facts.ts';
import type { Program } from './program.ts';
import { draftOf, having, instanceOf, join, measureOf, UNKNOWN, type Value } from './value.ts';

const MEASURES = new Set(['get_Length', 'get_Count', 'get_Capacity']);

/** One call instruction while it is being evaluated. */
export class CallSite {
  declare readonly evaluation: Evaluation;
  declare readonly program: Program;
  declare readonly step: Step;
  /** `sometimes` where the call has several possible targets. */
  declare when: When;
  /** Another target has made the result unknown, so that no more code need be run to find it. */
  declare isSettled: boolean;

  constructor(evaluation: Evaluation, step: Step) {
    this.evaluation = evaluation;
    this.program = evaluation.program;
    this.step = step;
    this.when = 'always';
    this.isSettled = false;
  }

  add(effect: Effect): Value {
    this.evaluation.add(
      this.step,
      this.when === 'always' ? effect : { ...effect, when: rarer(effect.when, this.when) },
    );
    return UNKNOWN;
  }

  /** Runs this very method. Gives its result, or `undefined` if it never returns. */
  invoke(method: Method, args: readonly Value[]): Value | undefined {
    if (method.arrayMethod !== undefined) return UNKNOWN;
    const { fact } = this.program.callee(method);
    return fact?.(this, method, args) ?? this.enter(method, args);
  }

  /** The same, by the method's code alone. */
  enter(method: Method, args: readonly Value[], when: When = 'always'): Value | undefined {
    const { program, evaluation } = this;
    if (!program.follows) return this.#list(method) ?? program.glance(evaluation, method);
    const obstacle = program.libraries.obstacle(method);
    if (obstacle !== undefined) return obstacle === 'harmless' ? UNKNOWN : this.add(mystery(method, obstacle));
    program.initialise(evaluation, this.step, method.owner);
    const use = program.use(method, args);
    this.add({ is: 'invocation', when, use });
    if (this.isSettled) return UNKNOWN;
    return when === 'always' && !this.#isCold ? program.resultOf(use) : program.glance(evaluation, method);
  }

  /** Runs whichever override the receiver, `args[0]`, may have. */
  invokeVirtual(method: Method, args: readonly Value[], declared: Type | undefined): Value | undefined {
    const { program } = this;
    if (method.name === 'Invoke' && (isDelegateType(method.owner) || args[0].targets !== undefined))
      return this.#invokeDelegate(method, args);
    const { definition } = method;
    const isDirect =
      definition === undefined ? args[0].exact === undefined : !definition.isVirtual || definition.isFinal;
    if (isDirect || (args[0].denotes !== undefined && program.callee(method).fact !== undefined))
      return this.invoke(method, args);
    if (isFreeInEveryOverride(method)) return UNKNOWN;
    return program.follows ? this.#invokeOverrides(method, args, declared) : (this.#list(method) ?? UNKNOWN);
  }

  #invokeOverrides(method: Method, args: readonly Value[], declared: Type | undefined): Value | undefined {
    const { program } = this;
    const receiver = program.fields.sharpen(args[0]);
    const { targets, doubt, crowd } = program.receivers.targetsOf(method, receiver, declared);
    if (doubt !== undefined) this.add(mystery(method, doubt));
    if (crowd !== undefined) this.add({ is: 'invocation', when: 'sometimes', use: crowd });
    // A call that is unknown anyway is not worth an instance of each generic class that might be behind it.
    const isGuess = doubt !== undefined && this.evaluation.isFramework;
    const likely = isGuess ? targets.filter(({ method: { owner } }) => typeArgumentsOf(owner).length === 0) : targets;
    return this.#oneOf(likely, (doubt ?? crowd) !== undefined, ({ method: target, receiver: known }) =>
      this.invoke(target, [receiver.madeBy ? having(known, { madeBy: receiver.madeBy }) : known, ...args.slice(1)]),
    );
  }

  /** It is on the way to a throw whatever the arguments, so nothing hangs on what it returns. */
  get #isCold(): boolean {
    return this.evaluation.current.block.last.form.family === 'throw';
  }

  #list(method: Method): Value | undefined {
    const { usual } = this.program.callee(method);
    return usual && this.add(usual);
  }

  #oneOf<Target>(
    targets: readonly Target[],
    hasMore: boolean,
    run: (target: Target) => Value | undefined,
  ): Value | undefined {
    const { when, isSettled } = this;
    let result = hasMore || targets.length === 0 ? UNKNOWN : undefined;
    if (targets.length > 1 || hasMore) this.when = rarer(when, 'sometimes');
    for (const target of targets) {
      this.isSettled = isSettled || result === UNKNOWN;
      const value = run(target);
      if (value !== undefined) result = result === undefined ? value : join(result, value);
    }
    this.when = when;
    this.isSettled = isSettled;
    return result;
  }

  #invokeDelegate(invoke: Method, args: readonly Value[]): Value | undefined {
    const { program, evaluation, step } = this;
    if (!program.follows) return UNKNOWN;
    const targets =
      program.fields.sharpen(args[0]).targets ??
      program.aside(() => program.delegates.invokedAt(evaluation.flow.method, step.offset, invoke.owner));
    if (targets !== undefined) return this.invokePointer(targets, args.slice(1));
    const known = program.callee(invoke).fact?.(this, invoke, args);
    return known ?? this.add(mystery(invoke, 'the method behind this delegate is not known'));
  }

  invokePointer(targets: NonNullable<Value['targets']>, args: readonly Value[]): Value | undefined {
    return this.#oneOf(targets, false, ({ method, isVirtual }) => {
      // A delegate may carry the first argument with it.
      const all = method.argumentTypes.length > args.length ? [UNKNOWN, ...args] : args;
      if (!isVirtual) return this.invoke(method, all);
      if (method.isStatic || method.name === 'Invoke')
        return this.add(mystery(method, 'its implementation is not known'));
      return this.invokeVirtual(method, all, method.owner);
    });
  }

  /** `constrained. type` */
  invokeOn(type: Type, method: Method, args: readonly Value[]): Value | undefined {
    const { program } = this;
    const call = constrainedCall(type, method);
    if (call.action === 'dereference') return this.invokeVirtual(method, args, type);
    // Neither runtime boxes an enum to hash it.
    const isEnum = type.kind === 'defined' && type.definition.typeKind === 'enum';
    if (isEnum && (method.name === 'GetHashCode' || (method.name === 'HasFlag' && program.runtime === 'mono')))
      return UNKNOWN;
    if (call.action === 'box') this.add(boxOf(program, type, 'hidden box'));
    const target = call.action === 'unknown' ? undefined : call.target.method;
    if (target !== undefined) return this.invoke(target, call.action === 'box' ? args.with(0, instanceOf(type)) : args);
    if (!program.follows) return this.#list(method) ?? UNKNOWN;
    const reason = type.isOpen
      ? `it depends on the type argument for ${type}: name one in the selector, as in Cache<int>::Get`
      : program.libraries.whyMissing(type.kind === 'unresolved' ? type.failure : method.failure);
    return this.add(mystery(method, reason));
  }
}

function isAllocated({ source }: Value): boolean {
  return source !== undefined && isAllocating(source);
}

function noteArguments(evaluation: Evaluation, callee: Method, args: readonly Value[]): void {
  if (!args.some(isAllocated)) return;
  const last = args.at(-1)?.source;
  const isParams =
    last?.form.family === 'newarr' && callee.definition?.parameters.at(-1)?.hasAttribute('System.ParamArrayAttribute');
  if (isParams) evaluation.paramsArrays = (evaluation.paramsArrays ?? new Set()).add(last);
  // The optimiser sees through a delegate that is called where it is made, and through small methods.
  const isSeenThrough = callee.name === 'Invoke' || (isParams && evaluation.program.isSmall(callee));
  for (let i = 0; i < args.length; i++)
    if (!isSeenThrough || i !== (isParams ? args.length - 1 : 0)) evaluation.escape(args[i]);
}

function isAbstract(type: Type): boolean {
  return type.kind === 'defined' && (type.definition.isAbstract || type.definition.typeKind === 'delegate');
}

/** `Collection<T>` makes the list that it works through, unless it is handed one. */
function keepsList(type: Type | undefined): boolean {
  if (type?.kind !== 'defined') return false;
  return type.fullName === 'System.Collections.ObjectModel.Collection`1' || keepsList(type.baseType);
}

function construct(site: CallSite, ctor: Method, args: readonly Value[]): Value | undefined {
  const { owner } = ctor;
  const created = createdBy(site.program, ctor, args);
  if (created !== undefined) site.add(created);
  const object = owner.isValueType ? UNKNOWN : instanceOf(owner, site.step);
  if (isDelegateConstructor(ctor)) return having(object, { targets: args[1]?.targets });
  if (owner.primitive === 'string') return object;
  const result = site.invoke(ctor, [object, ...args]);
  if (result === undefined || result.isCompleted) return result;
  const isWrapper =
    site.program.follows && !owner.isValueType && (ctor.signature.parameters.some(isAbstract) || keepsList(owner));
  return isWrapper ? having(object, { madeBy: site.program.use(ctor, [object, ...args]) }) : object;
}

/** The stack's entry for argument 0 of `count`. */
function firstOf(step: Step, count: number): Stack {
  let entry = step.before as Stack;
  for (let i = 1; i < count; i++) entry = entry.below;
  return entry;
}

/** Each argument's declared type is a fact too, which a callee that takes an interface would not have. */
function addBounds(step: Step, args: Value[], parameters: readonly Type[]): void {
  let entry = step.before as Stack;
  for (let i = 1; i <= args.length; i++, entry = entry.below) {
    const value = args[args.length - i];
    const isNarrower = entry.kind === 'object' && entry.type !== parameters[parameters.length - i];
    if (isNarrower && value.bound === undefined && value.constant !== 0)
      args[args.length - i] = having(value, { bound: entry.type });
  }
}

function run(site: CallSite, stack: Value[]): Value | undefined {
  const { step, evaluation } = site;
  const { family } = step.form;
  const callee = step.subject as Method;
  if (step.signature === undefined)
    return site.invoke(
      callee,
      callee.argumentTypes.map(() => UNKNOWN),
    );
  const { parameters, hasThis, convention } = step.signature;
  const pointer = family === 'calli' ? (stack.pop() as Value) : undefined;
  const args: Value[] = new Array(hasThis && family !== 'newobj' ? parameters.length + 1 : parameters.length);
  for (let i = args.length - 1; i >= 0; i--) args[i] = stack.pop() as Value;
  if (pointer !== undefined) {
    if (!site.program.follows || (convention !== 'default' && convention !== 'vararg')) return UNKNOWN;
    if (pointer.targets !== undefined) return site.invokePointer(pointer.targets, args);
    return site.add(mystery('a function pointer', 'the method that it points at is not known'));
  }
  noteArguments(evaluation, callee, args);
  if (site.program.follows) addBounds(step, args, parameters);
  evaluation.passed?.set(step, args);
  if (family === 'newobj') return construct(site, callee, args);
  const type = step.prefix && step.constraint;
  const result =
    type !== undefined
      ? site.invokeOn(type, callee, args)
      : family === 'callvirt'
        ? site.invokeVirtual(callee, args, firstOf(step, args.length).type)
        : site.invoke(callee, args);
  if (result === undefined || result.constant !== undefined) return result;
  if (hasThis && args[0].field !== undefined && MEASURES.has(callee.name)) return measureOf(args[0].field);
  if (step.signature.returnType.primitive === 'void') return result;
  const returned = draftOf(result);
  // A getter's own field is the caller's own only if they share `this`.
  returned.isOwnField &&= result.field?.definition?.isStatic === true || args[0]?.isThis === true;
  returned.source = step;
  return returned;
}

/** Gives what the instruction pushes, if it pushes anything. */
export function evaluateCall(evaluation: Evaluation, step: Step, stack: Value[]): Value | undefined {
  const result = run(new CallSite(evaluation, step), stack);
  if (result === undefined) evaluation.current.thrower = step;
  else if (step.form.family === 'jmp') evaluation.returned = UNKNOWN;
  return step.form.family === 'newobj' || (step.signature && step.signature.returnType.primitive !== 'void')
    ? result
    : undefined;
}
