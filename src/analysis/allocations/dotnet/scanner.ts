/** Turns an evaluated use into the sites, unknown calls and calls that the shared analysis follows. */
import { FormatError } from '../../../binary/errors.ts';
import { InvalidIlError } from '../../../dotnet/flow/invalid-il.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { PortablePdb } from '../../../dotnet/pdb/portable-pdb.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import { ExpansionError } from '../../../dotnet/types/system/type-system.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { UserMethods } from '../../source/dotnet/compiler-names.ts';
import { sourceLine } from '../../source/dotnet/source-line.ts';
import { DEFINITION, type MethodName, type Place } from '../../source/place.ts';
import type { Call, Callbacks, CallGraph, Scan } from '../platform.ts';
import { findingKey, rarer, type Site, siteAt, type UnknownCall, type When } from '../site.ts';
import { fixFor } from './advice.ts';
import { CallbackFinder } from './callbacks.ts';
import type { Catch } from './caught.ts';
import { type Allocation, allocation, type Use } from './effects.ts';
import { type Act, type Evaluation, isAllocating, type LiveBlock } from './evaluation.ts';
import { RUNAWAY } from './libraries.ts';
import type { Program } from './program.ts';
import { rareStepsIn, thinned } from './rare-steps.ts';
import { timingOf } from './timing.ts';

type Symbols = (module: ModuleDefinition) => PortablePdb | undefined;

interface OpenScan {
  readonly sites: Site[];
  readonly unknownCalls: UnknownCall[];
  readonly calls: Call<Use>[];
}

function isActing(one: LiveBlock | undefined): boolean {
  return one !== undefined && one.acts.length > 0;
}

/** What .NET 10 can put on the stack when it does not outlive the call. */
function fitsOnStack({ kind, bytes }: Allocation): boolean {
  return bytes !== undefined && bytes <= 512 && kind !== 'string' && kind !== 'hidden box';
}

/** Its size is not stated, because the runtime adds a stack trace. */
function exceptionAt({ program }: Evaluation, { handler: { catchType }, step }: Catch, when: When): Act {
  const type = catchType?.primitive === undefined ? catchType : undefined;
  return { step, effect: allocation('exception', type ?? program.system.core('System.Exception'), undefined, when) };
}

/** A gate keeps hundreds of thousands, and a closure for `place` would be larger than the call. */
class CallAt implements Call<Use> {
  readonly target: Use;
  readonly when: When;
  readonly inLoop: boolean;
  readonly #scanner: Scanner;
  readonly #caller: Method;
  readonly #offset: number;
  #place: Place | undefined;

  constructor(scanner: Scanner, caller: Method, offset: number, target: Use, when: When, inLoop: boolean) {
    this.target = target;
    this.when = when;
    this.inLoop = inLoop;
    this.#scanner = scanner;
    this.#caller = caller;
    this.#offset = offset;
  }

  place(): Place {
    this.#place ??= this.#scanner.placeOf(this.#caller, this.#offset);
    return this.#place;
  }
}

export class Scanner implements CallGraph<Use> {
  readonly program: Program;
  readonly userMethods = new UserMethods();
  readonly #symbols: Symbols;
  #callbacks: CallbackFinder | undefined;

  constructor(program: Program, symbols: Symbols) {
    this.program = program;
    this.#symbols = symbols;
  }

  isInput({ method, overrides }: Use): boolean {
    return overrides !== undefined || this.program.libraries.isInput(method.scope.module);
  }

  isOverInput({ method }: Use): boolean {
    const isOwn = (type: Type): boolean =>
      type.kind === 'defined' &&
      (this.program.libraries.isUsers(type.definition.module) || type.typeArguments.some(isOwn));
    return isOwn(method.owner) || method.methodArguments.some(isOwn);
  }

  scan(use: Use): Scan<Use> {
    const { method, overrides } = use;
    if (overrides !== undefined) {
      const calls = overrides.map((target) => new CallAt(this, method, 0, target, 'sometimes', false));
      return { sites: [], unknownCalls: [], calls };
    }
    try {
      const obstacle = this.program.libraries.obstacle(method);
      if (obstacle !== undefined) return this.#stopAt(method, obstacle);
      return this.scanOf(this.program.takeEvaluation(use) as Evaluation);
    } catch (error) {
      if (error instanceof ExpansionError) return this.#stopAt(method, RUNAWAY);
      if (error instanceof InvalidIlError || (error instanceof FormatError && !this.isInput(use)))
        return this.#stopAt(method, error.message);
      throw error;
    }
  }

  callbacks(use: Use, offsets: ReadonlySet<number>): Callbacks<Use>[] {
    const { program } = this;
    const { method } = use;
    if (program.libraries.obstacle(method) !== undefined) return [];
    this.#callbacks ??= new CallbackFinder(program);
    return this.#callbacks.at(use, offsets, (offset) => this.placeOf(method, offset));
  }

  scanOf(evaluation: Evaluation): OpenScan {
    const scan: OpenScan = { sites: [], unknownCalls: [], calls: [] };
    const { live } = evaluation;
    if (!evaluation.flow.hasHandlers && !live.some(isActing)) return scan;
    const timing = timingOf(evaluation);
    const rare =
      this.program.follows && this.program.runtime === 'coreclr' ? rareStepsIn(evaluation.flow.method) : undefined;

    for (let index = 0; index < live.length; index++) {
      const one = live[index];
      if (one === undefined) continue;
      const inLoop = timing.inLoop[index] === 1;
      const when = timing.when[index];
      const acts = rare === undefined ? one.acts : thinned(this.program, one.acts, rare);
      for (let i = 0; i < acts.length; i++) this.#add(scan, evaluation, acts[i], when, inLoop);
      const caught = timing.catches.size === 0 ? undefined : timing.catches.get(one);
      if (caught === undefined || timing.when[caught.handler.first.index] === 'throw') continue;
      const thrown = exceptionAt(evaluation, caught, one.thrower ? 'always' : 'sometimes');
      this.#add(scan, evaluation, thrown, when, inLoop);
    }
    return scan;
  }

  nameOf(method: Method): MethodName {
    const definition = method.definition as MethodDefinition;
    return {
      type: definition.declaringType.fullName,
      name: method.name,
      method: method.toString(),
      source: sourceLine(this.#symbols(definition.module), definition.token, 0),
    };
  }

  placeOf(method: Method, offset: number): Place {
    const definition = method.definition as MethodDefinition;
    const place: Place = {
      method: this.#writtenText(method),
      body: method.toString(),
      offset,
      source: sourceLine(this.#symbols(definition.module), definition.token, offset),
    };
    // V8 makes a literal with a computed key in its runtime, ten times as slowly.
    place[DEFINITION] = definition;
    return place;
  }

  #writtenText(method: Method): string {
    const written = this.userMethods.of(method.definition as MethodDefinition);
    return (written === method.definition ? method : this.program.system.method(written)).toString();
  }

  #add(scan: OpenScan, evaluation: Evaluation, { step, effect }: Act, blockWhen: When, inLoop: boolean): void {
    const { method } = evaluation.flow;
    const when = rarer(effect.when, blockWhen);
    if (effect.is === 'allocation') {
      const kind = effect.kind === 'array' && evaluation.paramsArrays?.has(step) ? 'params array' : effect.kind;
      const made = allocation(kind, effect.type, effect.bytes, when);
      const mayBeRemoved = this.#mayBeRemoved(evaluation, step, effect);
      scan.sites.push(allocationAt(this.placeOf(method, step.offset), made, inLoop, mayBeRemoved));
    } else if (effect.is === 'mystery') {
      scan.unknownCalls.push(
        unknownCall(this.placeOf(method, step.offset), when, inLoop, effect.callee, effect.reason),
      );
    } else scan.calls.push(new CallAt(this, method, step.offset, effect.use, when, inLoop));
  }

  #mayBeRemoved({ escaping }: Evaluation, step: Step, effect: Allocation): boolean {
    if (this.program.runtime === 'mono') return false;
    const isLocal = isAllocating(step) && !escaping?.has(step);
    return step.removal !== undefined || step.form.family === 'ldtoken' || (isLocal && fitsOnStack(effect));
  }

  #stopAt(method: Method, reason: string): Scan<Use> {
    const unknownCalls =
      reason === 'harmless' ? [] : [unknownCall(this.placeOf(method, 0), 'always', false, `${method}`, reason)];
    return { sites: [], unknownCalls, calls: [] };
  }
}

function unknownCall(place: Place, when: When, inLoop: boolean, callee: string, reason: string): UnknownCall {
  return {
    callee,
    reason,
    when,
    inLoop,
    ...place,
    key: findingKey(place.method, 'unknown call', callee),
  };
}

export function allocationAt(
  place: Place,
  { kind, type, bytes, when }: Allocation,
  inLoop: boolean,
  mayBeRemoved: boolean,
): Site {
  const allocated = type.toString();
  const fix = fixFor(kind, when, allocated);
  return siteAt(place, { kind, allocated, bytes: bytes ?? null, when, inLoop, mayBeRemoved, fix });
}
