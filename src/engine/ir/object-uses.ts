/** What a method does with one object: a caught exception, or its own `this`. */
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Stack } from '../../dotnet/flow/stack.ts';
import type { Block, Step } from '../../dotnet/flow/steps.ts';
import type { MethodIr } from './method-ir.ts';

/** These look at an object, and let nothing else have it. */
const LOOKING = new Set(['pop', 'brtrue', 'brfalse', 'branchIf', 'compare', 'ldfld']);
/** These leave what they are given on the stack. */
const PASSING = new Set(['dup', 'isinst', 'castclass']);

const MOST_ROUNDS = 8;
/** The bits of an integer stand for the stack. */
const DEEPEST_STACK = 30;

/** The places that may hold the object. They only ever grow. */
class Holders {
  readonly variables = new Set<number>();
  readonly calls = new Set<Step>();
  /** By block: a bit for each depth of the stack that enters it. */
  readonly entries = new Map<Block, number>();
  readonly #ir: MethodIr;
  hasGrown = true;

  constructor(ir: MethodIr) {
    this.#ir = ir;
  }

  /** False if the object may get out of the method other than as the `this` of a call. */
  follow(block: Block): boolean {
    let held = this.entries.get(block) ?? 0;
    for (const step of block.steps) {
      const [before, after] = [step.before as Stack, step.after as Stack];
      const { family } = step.form;
      if (after.depth > DEEPEST_STACK) return false;
      if (family === 'leave') held = 0;
      const untouched = sharedDepth(before, after);
      const taken = held >>> untouched;
      const top = 1 << (after.depth - 1);
      if (PASSING.has(family)) {
        if ((held >>> (before.depth - 1)) & 1) held |= top;
        continue;
      }
      held &= (1 << untouched) - 1;
      const variable = this.#ir.variableOf(step);
      if ((family === 'ldloc' || family === 'ldarg') && this.variables.has(variable)) held |= top;
      if (taken === 0 || LOOKING.has(family)) continue;
      if (family === 'stloc' && !this.#ir.addressed.has(variable)) this.#add(variable);
      else if (family.startsWith('call') && family !== 'calli' && step.signature?.hasThis && taken === 1)
        this.calls.add(step);
      else return false;
    }
    for (const next of block.liveSuccessors) {
      const known = this.entries.get(next) ?? 0;
      this.hasGrown ||= (held & ~known) !== 0;
      this.entries.set(next, known | held);
    }
    return true;
  }

  #add(variable: number): void {
    this.hasGrown ||= !this.variables.has(variable);
    this.variables.add(variable);
  }
}

/** How many values lie under all that an instruction pops. */
function sharedDepth(before: Stack, after: Stack): number {
  let [a, b] = [before, after];
  while (a !== b && a.depth + b.depth > 0) {
    if (a.depth >= b.depth) a = a.below;
    else b = b.below;
  }
  return a.depth;
}

/**
 * The calls that are made on the exception of a handler or, with no handler, on `this`. `undefined` if it may be used in
 * any other way that lets it out.
 */
export function callsOn(ir: MethodIr, handler?: Region): readonly Step[] | undefined {
  if (ir.hasTailCalls || (handler === undefined ? ir.addressed.has(0) : ir.rethrowing.has(handler))) return undefined;
  const holders = new Holders(ir);
  if (handler === undefined) holders.variables.add(0);
  for (const region of [handler, handler?.filter]) if (region !== undefined) holders.entries.set(region.first, 1);
  const blocks = ir.flow.blocks.filter(({ entry }) => entry !== undefined);
  for (let round = 0; holders.hasGrown; round++) {
    holders.hasGrown = false;
    if (round === MOST_ROUNDS || !blocks.every((block) => holders.follow(block))) return undefined;
  }
  return [...holders.calls];
}
