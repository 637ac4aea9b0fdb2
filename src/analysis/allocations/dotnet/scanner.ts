/** Turns an evaluated use into the sites, unknown calls and calls that the shared analysis follows. */
import { FormatError } from '../../../binary/errors.ts';
import { cached } from '../../../binary/maps.ts';
import { InvalidIlError } from '../../../dotnet/flow/invalid-il.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { PortablePdb } from '../../../dotnet/pdb/portable-pdb.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import { ExpansionError } from '../../../dotnet/types/system/type-system.ts';
import { UserMethods } from '../../source/dotnet/compiler-names.ts';
import { sourceLine } from '../../source/dotnet/source-line.ts';
import { DEFINITION, type MethodName, type Place } from '../../source/place.ts';
import type { Call, CallGraph, Scan } from '../platform.ts';
import { findingKey, rarer, type Site, type UnknownCall, type When } from '../site.ts';
import { fixFor } from './advice.ts';
import type { Catch } from './caught.ts';
import { type Allocation, allocation, type Use } from './effects.ts';
import type { Act, Evaluation } from './evaluation.ts';
import { RUNAWAY } from './libraries.ts';
import type { Program } from './program.ts';
import { timingOf } from './timing.ts';

type Symbols = (module: ModuleDefinition) => PortablePdb | undefined;

/** What .NET 10 can put on the stack when it does not outlive the call. */
function fitsOnStack({ kind, bytes }: Allocation): boolean {
  return bytes !== undefined && bytes <= 512 && kind !== 'string' && kind !== 'hidden box';
}

/** Its size is not stated, because the runtime adds a stack trace. */
function exceptionAt({ program }: Evaluation, { handler: { catchType }, step }: Catch, when: When): Act {
  const type = catchType?.primitive === undefined ? catchType : undefined;
  return { step, effect: allocation('exception', type ?? program.system.core('System.Exception'), undefined, when) };
}

export class Scanner implements CallGraph<Use> {
  readonly program: Program;
  readonly userMethods = new UserMethods();
  readonly #symbols: Symbols;
  readonly #texts = new Map<Method, string>();

  constructor(program: Program, symbols: Symbols) {
    this.program = program;
    this.#symbols = symbols;
  }

  isInput({ method, overrides }: Use): boolean {
    return overrides !== undefined || this.program.libraries.isInput(method.scope.module);
  }

  scan(use: Use): Scan<Use> {
    const { method, overrides } = use;
    if (overrides !== undefined) {
      const place = (): Place => this.placeOf(method, 0);
      const calls = overrides.map((target): Call<Use> => ({ target, when: 'sometimes', inLoop: false, place }));
      return { sites: [], unknownCalls: [], calls };
    }
    try {
      const obstacle = this.program.libraries.obstacle(method);
      if (obstacle !== undefined) return this.#stopAt(method, obstacle);
      return this.scanOf(this.program.evaluate(use) as Evaluation);
    } catch (error) {
      if (error instanceof ExpansionError) return this.#stopAt(method, RUNAWAY);
      if (error instanceof InvalidIlError || (error instanceof FormatError && !this.isInput(use)))
        return this.#stopAt(method, error.message);
      throw error;
    }
  }

  scanOf(evaluation: Evaluation): Scan<Use> {
    const scan = { sites: [] as Site[], unknownCalls: [] as UnknownCall[], calls: [] as Call<Use>[] };
    const { method } = evaluation.flow;
    if (!evaluation.flow.hasHandlers && !evaluation.live.some((one) => one?.acts.length)) return scan;
    const timing = timingOf(evaluation);

    for (const one of evaluation.live) {
      if (one === undefined) continue;
      const { index } = one.block;
      const inLoop = timing.inLoop[index] === 1;
      const caught = timing.catches.get(one);
      const isRoutine = caught !== undefined && timing.when[caught.handler.first.index] !== 'throw';
      const thrown = isRoutine ? exceptionAt(evaluation, caught, one.thrower ? 'always' : 'sometimes') : undefined;
      for (const { step, effect } of thrown === undefined ? one.acts : [...one.acts, thrown]) {
        const when = rarer(effect.when, timing.when[index]);
        let known: Place | undefined;
        const place = (): Place => (known ??= this.placeOf(method, step.offset));
        if (effect.is === 'invocation') scan.calls.push({ target: effect.use, when, inLoop, place });
        else if (effect.is === 'mystery')
          scan.unknownCalls.push(unknownCall(place(), when, inLoop, effect.callee, effect.reason));
        else {
          const kind = evaluation.paramsArrays.has(step) && effect.kind === 'array' ? 'params array' : effect.kind;
          const made = allocation(kind, effect.type, effect.bytes, when);
          scan.sites.push(siteAt(place(), made, inLoop, this.#mayBeRemoved(evaluation, step, effect)));
        }
      }
    }
    return scan;
  }

  nameOf(method: Method): MethodName {
    const definition = method.definition as MethodDefinition;
    return {
      type: definition.declaringType.fullName,
      name: method.name,
      method: this.#textOf(method),
      source: sourceLine(this.#symbols(definition.module), definition.token, 0),
    };
  }

  placeOf(method: Method, offset: number): Place {
    const definition = method.definition as MethodDefinition;
    const body = this.#textOf(method);
    const written = this.userMethods.of(definition);
    const name = written === definition ? body : this.#textOf(this.program.system.method(written));
    return {
      method: name,
      body,
      offset,
      source: sourceLine(this.#symbols(definition.module), definition.token, offset),
      [DEFINITION]: definition,
    };
  }

  #textOf(method: Method): string {
    return cached(this.#texts, method, () => `${method}`);
  }

  #mayBeRemoved({ escaping }: Evaluation, step: Step, effect: Allocation): boolean {
    if (this.program.runtime === 'mono') return false;
    const { family } = step.form;
    const isLocal = (family === 'box' || family === 'newobj' || family === 'newarr') && !escaping.has(step);
    return step.removal !== undefined || family === 'ldtoken' || (isLocal && fitsOnStack(effect));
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

export function siteAt(
  place: Place,
  { kind, type, bytes, when }: Allocation,
  inLoop: boolean,
  mayBeRemoved: boolean,
): Site {
  const allocated = `${type}`;
  const key = findingKey(place.method, kind, allocated);
  const { method, body, offset, source } = place;
  const fix = fixFor(kind, when, allocated);
  return {
    kind,
    allocated,
    bytes: bytes ?? null,
    when,
    inLoop,
    mayBeRemoved,
    fix,
    method,
    body,
    offset,
    source,
    key,
    [DEFINITION]: place[DEFINITION],
  };
}
