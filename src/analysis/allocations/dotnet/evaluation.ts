/**
 * Runs one use of a method on `Value`s until nothing changes, over the blocks and types of the flow analysis.
 * That finds which blocks can run for these arguments, and the effects of each instruction in them.
 */
import type { Relation } from '../../../dotnet/flow/forms.ts';
import type { MethodFlow } from '../../../dotnet/flow/method-flow.ts';
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Block, Step } from '../../../dotnet/flow/steps.ts';
import type { Field, Method } from '../../../dotnet/types/system/members.ts';
import { isRuntimeAsync } from '../../../dotnet/types/system/runtime-async.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { boxed, loadedHandle, newArray } from './allocations.ts';
import { returnInTask, taskOf } from './async-facts.ts';
import { evaluateCall } from './calls.ts';
import type { Effect, Use } from './effects.ts';
import { type Fault, faultsAt } from './faults.ts';
import { arithmetic, cast, literal, loadedField, sizeOf } from './operations.ts';
import type { Body, Program } from './program.ts';
import {
  constant,
  decide,
  having,
  join,
  measureOf,
  outcomeOf,
  type Test,
  THIS,
  testOf,
  UNKNOWN,
  type Value,
  ZERO,
} from './value.ts';
import { variableOf } from './variables.ts';

export interface Act {
  readonly step: Step;
  readonly effect: Effect;
}

/** A block that can run. */
export interface LiveBlock {
  readonly block: Block;
  variables: readonly Value[];
  stack: readonly Value[];
  acts: Act[];
  /** The first of each class. */
  faults: readonly Fault[];
  /** The successors that can follow it. */
  next: readonly Block[];
  /** What holds when its branch is taken. */
  test: Test | undefined;
  /** What it leaves on top of the stack. */
  top: Value | undefined;
  /** Its `throw`, or its call that never returns. */
  thrower: Step | undefined;
  isStale: boolean;
}

const NO_VALUES: readonly Value[] = [];
const NO_ACTS: Act[] = [];
const NO_BLOCKS: readonly Block[] = [];
const NO_FAULTS: readonly Fault[] = [];

export function isAllocating({ form: { family } }: Step): boolean {
  return family === 'box' || family === 'newobj' || family === 'newarr';
}

export class Evaluation {
  readonly program: Program;
  readonly body: Body;
  readonly flow: MethodFlow;
  /** By block index. */
  readonly live: (LiveBlock | undefined)[];
  /** `undefined` if it never returns. */
  returned: Value | undefined;
  /** The runtime makes it async, and it can only end by a throw, which its caller does not see. */
  readonly alwaysFails: boolean;
  /** The values that it stores in fields, if calls are followed. */
  readonly stored: Map<Step, Value> | undefined;
  /** What the user's code passes to each call and stores in each element, if calls are followed. */
  readonly passed: Map<Step, readonly Value[]> | undefined;
  /** What it stores in static fields, by field. */
  initialised: Map<Field, Value> | undefined;
  /** The allocations that may outlive the call. */
  escaping: Set<Step> | undefined;
  paramsArrays: Set<Step> | undefined;
  /** The block being run. */
  current!: LiveBlock;
  /** What the block's last `GetAwaiter` was called on. */
  awaited = UNKNOWN;
  #variables: Value[] = [];
  readonly #stack: Value[] = [];
  #firstStale = 0;
  readonly #findsFaults: boolean;
  readonly #isAsync: boolean;

  constructor(program: Program, body: Body, use: Use) {
    const { flow } = body;
    this.program = program;
    this.body = body;
    this.flow = flow;
    this.stored = program.follows ? new Map() : undefined;
    this.passed = program.follows && !this.isFramework ? new Map() : undefined;
    // A framework tests its arguments and throws for itself, except before it divides.
    this.#findsFaults = (program.follows || flow.hasHandlers) && !this.isFramework;
    this.#isAsync = isRuntimeAsync(flow.method);
    this.live = new Array(flow.blocks.length).fill(undefined);
    const variables: Value[] = new Array(body.variables.isLost.length).fill(UNKNOWN);
    for (let i = 0; i < use.args.length; i++) variables[i] = use.args[i];
    if (!flow.method.isStatic) variables[0] = variables[0] === UNKNOWN ? THIS : having(variables[0], { isThis: true });
    this.#reach(flow.blocks[0], variables, NO_VALUES);
    while (this.#firstStale < this.live.length) {
      const live = this.live[this.#firstStale++];
      if (live?.isStale) this.#run(live);
    }
    this.alwaysFails = this.#isAsync && this.returned === undefined;
    if (this.#isAsync) this.returned = taskOf(this);
  }

  get isFramework(): boolean {
    return this.program.libraries.isFramework(this.flow.method.scope.module);
  }

  add(step: Step, effect: Effect): void {
    const { current } = this;
    if (current.acts === NO_ACTS) current.acts = [{ step, effect }];
    else current.acts.push({ step, effect });
  }

  escape({ source }: Value): void {
    if (source !== undefined && isAllocating(source)) this.escaping = (this.escaping ?? new Set()).add(source);
  }

  #reach(block: Block, variables: readonly Value[], stack: readonly Value[]): void {
    let live = this.live[block.index];
    if (live === undefined) {
      live = {
        block,
        variables,
        stack,
        acts: NO_ACTS,
        faults: NO_FAULTS,
        next: NO_BLOCKS,
        test: undefined,
        top: undefined,
        thrower: undefined,
        isStale: true,
      };
      this.live[block.index] = live;
    } else {
      const joinedVariables = this.#joinAll(live.variables, variables);
      const joinedStack = this.#joinAll(live.stack, stack);
      if (joinedVariables === live.variables && joinedStack === live.stack) return;
      live.variables = joinedVariables;
      live.stack = joinedStack;
      live.isStale = true;
    }
    this.#firstStale = Math.min(this.#firstStale, block.index);
    if (block.region.kind === 'try') this.#reachHandlers(live);
  }

  /** `known` itself if it covers `arriving`. */
  #joinAll(known: readonly Value[], arriving: readonly Value[]): readonly Value[] {
    let joined: Value[] | undefined;
    for (let i = 0; known !== arriving && i < known.length; i++) {
      if (known[i] === arriving[i]) continue;
      const value = join(known[i], arriving[i]);
      // An object that can no longer be followed may go anywhere.
      if (value.source === undefined) {
        this.escape(known[i]);
        this.escape(arriving[i]);
      }
      if (value === known[i]) continue;
      joined ??= known.slice();
      joined[i] = value;
    }
    return joined ?? known;
  }

  #reachHandlers({ block, variables }: LiveBlock): void {
    const { assignedInTry } = this.body.variables;
    for (let { region } = block; region.kind === 'try' && region.first === block; region = region.parent as Region) {
      const surviving = variables.map((value, i) => (assignedInTry.has(i) ? UNKNOWN : value));
      for (const handler of region.handlers) {
        if (handler.filter !== undefined) this.#reach(handler.filter.first, surviving, [UNKNOWN]);
        this.#reach(handler.first, surviving, handler.kind === 'catch' ? [UNKNOWN] : []);
      }
    }
  }

  #run(live: LiveBlock): void {
    const { block } = live;
    this.current = live;
    this.awaited = UNKNOWN;
    this.#variables = live.variables as Value[];
    const stack = this.#stack;
    while (stack.length > 0) stack.pop();
    for (let i = 0; i < live.stack.length; i++) stack.push(live.stack[i]);
    live.isStale = false;
    live.acts = NO_ACTS;
    live.faults = NO_FAULTS;
    live.thrower = undefined;
    live.next = block.liveSuccessors;
    for (let i = 0; i < block.steps.length && live.thrower === undefined; i++) this.#step(block.steps, i);
    if (live.thrower !== undefined) live.next = NO_BLOCKS;
    live.top = stack.length === 0 ? undefined : stack[stack.length - 1];
    const left = stack.length === 0 ? NO_VALUES : stack.slice();
    for (let i = 0; i < live.next.length; i++) this.#goOn(block, live.next[i], left);
  }

  /** Past a test for null, an object is known to be there. That matters if its class is known, and for faults. */
  #goOn({ steps, last, successors }: Block, next: Block, left: readonly Value[]): void {
    let variables = this.#variables;
    let stack = left;
    const side = last.form.family === 'brtrue' ? 0 : last.form.family === 'brfalse' ? 1 : undefined;
    const tested =
      side === undefined || successors[1 - side] === next || steps.length < 2 ? undefined : steps[steps.length - 2];
    const mayFault = this.#findsFaults && last.before?.kind === 'object';
    if (tested?.form.family === 'ldarg' || tested?.form.family === 'ldloc') {
      const variable = variableOf(tested, this.flow);
      const value = variables[variable];
      const matters = mayFault || (value.exact ?? value.bound) !== undefined;
      if (matters && !value.isNonNull) variables = variables.with(variable, having(value, { isNonNull: true }));
    } else if (mayFault && tested?.form.family === 'dup') {
      stack = stack.with(-1, having(stack[stack.length - 1], { isNonNull: true }));
    }
    const isNullSide = side !== undefined && successors[side] !== next && this.program.follows;
    this.#reach(next, isNullSide ? this.#afterFailedCast(steps, variables) : variables, stack);
  }

  /** A type test that no object in the variable can fail has shown that it is null. */
  #afterFailedCast(steps: readonly Step[], variables: Value[]): Value[] {
    const isKept = steps.at(-2)?.form.family === 'ldloc' && steps.at(-3)?.form.family === 'stloc';
    const at = steps.length - (isKept && steps.at(-2)?.operand === steps.at(-3)?.operand ? 4 : 2);
    if (at < 1 || steps[at].form.family !== 'isinst' || steps[at - 1].form.family !== 'ldarg') return variables;
    const variable = variableOf(steps[at - 1], this.flow);
    const { exact, bound } = variables[variable];
    if (this.body.variables.isLost[variable] === 1 || (exact ?? bound) === undefined) return variables;
    const passes = cast(steps[at], having(variables[variable], { isNonNull: true })).isNonNull;
    return passes ? variables.with(variable, ZERO) : variables;
  }

  #pop(): Value {
    return this.#stack.pop() as Value;
  }

  #assign(step: Step, value: Value): void {
    const variable = variableOf(step, this.flow);
    if (this.body.variables.isLost[variable] === 1) this.escape(value);
    else if (this.#variables[variable] !== value) {
      if (this.#variables === this.current.variables) this.#variables = this.#variables.slice();
      this.#variables[variable] = value;
    }
  }

  /** For the `initobj` at `index`. A copy of the address may stay on the stack. */
  #clear(index: number): void {
    const { steps } = this.current.block;
    const isCopy = steps[index - 1]?.form.family === 'dup';
    const address = steps[index - (isCopy ? 2 : 1)];
    if (address?.form.family !== 'ldloca' && address?.form.family !== 'ldarga') return;
    this.#assign(address, ZERO);
    if (isCopy) this.#stack[this.#stack.length - 2] = this.#valueOf(address);
  }

  #valueOf(step: Step): Value {
    const variable = variableOf(step, this.flow);
    return this.body.variables.isLost[variable] === 1 ? UNKNOWN : this.#variables[variable];
  }

  #branch(relation: Relation, isUnsigned: boolean, right: Value): void {
    const { current } = this;
    const left = this.#pop();
    const isTaken = decide(relation, isUnsigned, left, right);
    current.test = testOf(relation, isUnsigned, left, right);
    if (isTaken !== undefined && current.next.length === 2) current.next = [current.next[isTaken ? 0 : 1]];
  }

  #addFaults(step: Step): void {
    const { current } = this;
    for (const thrown of faultsAt(this, step, this.#stack))
      if (!current.faults.some((fault) => fault.thrown === thrown))
        current.faults = [...current.faults, { step, thrown }];
  }

  #step(steps: readonly Step[], index: number): void {
    const step = steps[index];
    const { form } = step;
    const { family } = form;
    if (this.#findsFaults || family === 'div' || family === 'rem') this.#addFaults(step);
    const value = this.#apply(step, index);
    const after = step.after as Stack;
    const stack = this.#stack;
    const pushes = value === undefined ? form.pushes : 1;
    if (this.current.thrower !== undefined) return;
    while (stack.length > after.depth - pushes) stack.pop();
    if (pushes === 0) return;
    const { known } = after;
    stack.push(typeof known === 'number' ? constant(known) : known === null ? ZERO : (value ?? UNKNOWN));
  }

  /** Gives the value that it pushes, if anything is known of it. It need not pop what it takes. */
  #apply(step: Step, index: number): Value | undefined {
    const { form } = step;
    const stack = this.#stack;
    switch (form.family) {
      case 'ldarg':
      case 'ldarga':
      case 'ldloc':
      case 'ldloca':
        return this.#valueOf(step);
      case 'ldc':
        return undefined;
      case 'starg':
      case 'stloc':
        this.#assign(step, this.#pop());
        return undefined;
      case 'initobj':
        this.#clear(index);
        return undefined;
      case 'dup':
        return stack[stack.length - 1];
      case 'ldobj':
        return this.#pop();
      case 'ldstr':
        return literal(this, step);
      case 'sizeof':
        return sizeOf(this, step);
      case 'ldtoken':
        return loadedHandle(this, step);
      case 'ldftn':
      case 'ldvirtftn': {
        const isVirtual = form.family === 'ldvirtftn' || step.prefix !== undefined;
        return having(UNKNOWN, { targets: [{ method: step.subject as Method, isVirtual }] });
      }
      case 'ldfld':
      case 'ldflda':
        return loadedField(this, step, this.#pop());
      case 'ldsfld':
      case 'ldsflda':
        this.program.initialise(this, step, (step.subject as Field).owner);
        return loadedField(this, step, undefined);
      case 'stsfld':
      case 'stfld':
        if (form.family === 'stsfld') this.program.initialise(this, step, (step.subject as Field).owner);
        this.stored?.set(step, stack[stack.length - 1]);
        if (this.program.follows && form.family === 'stsfld')
          this.initialised = (this.initialised ?? new Map()).set(step.subject, stack[stack.length - 1]);
        this.escape(this.#pop());
        return undefined;
      case 'stelem':
      case 'stobj':
        this.passed?.set(step, stack.slice(-1));
        this.escape(this.#pop());
        return undefined;
      case 'ldlen': {
        const { field } = this.#pop();
        return field && measureOf(field);
      }
      case 'box':
        return boxed(this, step, this.#pop());
      case 'newarr':
        return newArray(this, step, this.#pop());
      case 'isinst':
      case 'castclass':
        return cast(step, this.#pop());
      case 'unbox.any':
        return step.removal === 'always' || (step.subject as Type).isReferenceType ? this.#pop() : undefined;
      case 'call':
      case 'callvirt':
      case 'calli':
      case 'newobj':
      case 'jmp':
        return evaluateCall(this, step, stack);
      case 'compare': {
        const right = this.#pop();
        const left = this.#pop();
        const outcome = decide(form.relation as Relation, form.isUnsigned, left, right);
        if (outcome !== undefined) return constant(outcome);
        return outcomeOf(testOf(form.relation as Relation, form.isUnsigned, left, right));
      }
      case 'brtrue':
      case 'brfalse':
        this.#branch(form.family === 'brtrue' ? 'ne' : 'eq', false, ZERO);
        return undefined;
      case 'branchIf':
        this.#branch(form.relation as Relation, form.isUnsigned, this.#pop());
        return undefined;
      case 'switch': {
        const { constant: choice } = this.#pop();
        const { next } = this.current;
        if (choice !== undefined) this.current.next = [next[Math.min(choice >>> 0, next.length - 1)]];
        return undefined;
      }
      case 'ret': {
        const value = stack.length === 0 ? UNKNOWN : this.#pop();
        const type = (step.before as Stack).type;
        const isObject = (step.before as Stack).kind === 'object' && value.bound === undefined && value.constant !== 0;
        const typed = isObject ? having(value, { bound: type }) : value;
        this.escape(value);
        if (this.#isAsync) returnInTask(this, step, value);
        this.returned = this.returned === undefined ? typed : join(this.returned, typed);
        return undefined;
      }
      case 'throw':
      case 'rethrow':
        if (form.family === 'throw') this.escape(this.#pop());
        this.current.thrower = step;
        return undefined;
      default: {
        const { steps, last } = this.current.block;
        return arithmetic(step, stack, last.form.family === 'switch' && steps[steps.length - 2] === step);
      }
    }
  }
}
