/* An exception costs nothing while it ends the work. One that is caught and dropped is garbage like any other. */
import { memoized, oncePer } from '../../../binary/maps.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { reachable } from '../paths.ts';
import type { Node, Program } from './program.ts';
import type { Slot } from './slot.ts';
import type { Target } from './target.ts';
import type { ValueFlow } from './value-flow.ts';
import { asReference, type Shape } from './values.ts';

const THROWABLE = 'java/lang/Throwable';
/** With more methods to look through, one of them is taken to throw. */
const MOST_METHODS = 64;

/** What the JVM itself throws, by mnemonic. */
const IMPLICIT: readonly (readonly [RegExp, string])[] = [
  [/^[il](div|rem)$/, 'java/lang/ArithmeticException'],
  [/^.a(load|store)$/, 'java/lang/ArrayIndexOutOfBoundsException'],
  [/^aastore$/, 'java/lang/ArrayStoreException'],
  [/^(...field|invoke(virtual|interface)|arraylength|monitorenter|.a(load|store))$/, 'java/lang/NullPointerException'],
  [/^checkcast$/, 'java/lang/ClassCastException'],
];

const impliedBy = memoized((mnemonic: string) =>
  IMPLICIT.flatMap(([pattern, thrown]) => (pattern.test(mnemonic) ? thrown : [])),
);

/** What some code may throw by itself, and what it calls. */
class Throws {
  /** The classes that the machine or a native method makes. */
  readonly raised = new Set<string>();
  /** What its own `throw` has made. */
  readonly made: Shape[] = [];
  readonly callees = new Set<Node>();
  hasThrow = false;
  hasUnknownCall = false;

  add(program: Program, flow: ValueFlow, start: number, end: number): this {
    const cursor = flow.code.cursor();
    flow.budget.spend(end - start);
    for (cursor.seek(start); cursor.next() && cursor.offset < end; ) {
      for (const name of impliedBy(cursor.info.mnemonic)) this.raised.add(name);
      const step = flow.steps.get(cursor.offset);
      if (step?.kind === 'throw') this.#addThrow(step.exception);
      if (step?.kind === 'call')
        for (const target of program.dispatcher.targets(step.invocation)) this.#addCall(program, target);
    }
    return this;
  }

  /** One from a field was made long ago, and a plain Throwable is what `finally` throws again. */
  #addThrow(exception: Slot): void {
    this.hasThrow = true;
    if (exception.origin?.kind === 'field') return;
    this.made.push(...asReference(exception.value).shapes.filter(({ name, isExact }) => isExact || name !== THROWABLE));
  }

  #addCall(program: Program, { runs, crowd, unknown, throws = [] }: Target): void {
    const isTooMany =
      crowd !== undefined && (crowd.targets.length > MOST_METHODS || crowd.targets.some((one) => one.crowd));
    for (const target of isTooMany ? [] : (crowd?.targets ?? [])) this.#addCall(program, target);
    if (runs !== undefined) this.callees.add(program.node(runs.method, runs.args));
    this.hasUnknownCall ||= isTooMany || unknown !== undefined;
    for (const name of throws) this.raised.add(name);
  }
}

const throwsUnder = oncePer((program: Program) =>
  memoized(
    (node: Node): Throws =>
      program.lookAt(node, (flow) =>
        node.method.owner.read(() => (flow ? new Throws().add(program, flow, 0, flow.code.length) : new Throws())),
      ),
  ),
);

/**
 * Whether the code under a `try` may throw what is `caught`. With `countsKept`, also an exception that was made long
 * ago, which costs nothing but does run the handler. Without, not by its own `throw`, whose `new` is a site already.
 */
function mayThrow(
  program: Program,
  catcher: ClassDefinition,
  own: Throws,
  caught: string,
  countsKept: boolean,
): boolean {
  const isCaught = (shape: Shape): boolean => program.isInstance(catcher, shape, caught) !== false;
  const throwsHere = (throws: Throws): boolean =>
    throws.hasUnknownCall ||
    (countsKept ? throws.hasThrow : throws !== own && throws.made.some(isCaught)) ||
    [...throws.raised].some((name) => isCaught({ name, isExact: true }));
  if (throwsHere(own)) return true;
  const nodes = new Set(own.callees);
  for (const node of nodes) {
    if (nodes.size > MOST_METHODS) return true;
    const throws = throwsUnder(program)(node);
    if (throwsHere(throws)) return true;
    for (const callee of throws.callees) nodes.add(callee);
  }
  return false;
}

/** By the offset of each handler that may drop an exception made for it: the class that it catches. */
export function caughtExceptions(program: Program, owner: ClassDefinition, flow: ValueFlow): Map<number, string> {
  const caught = new Map<number, string>();
  for (const { start_pc, end_pc, handler_pc, catch_type } of flow.code.exceptionTable) {
    const { when } = flow.paths;
    if (caught.has(handler_pc) || when[flow.control.blockAt(handler_pc).index] === 'throw') continue;
    if (when[flow.control.blockAt(start_pc).index] === 'throw') continue;
    const name = catch_type === 0 ? THROWABLE : flow.code.pool.className(catch_type);
    const own = new Throws().add(program, flow, start_pc, end_pc);
    if (mayThrow(program, owner, own, name, false)) caught.set(handler_pc, name);
  }
  return caught;
}

/** 0 for each block that runs only after an error of the machine's own, since nothing under its `try` throws to it. */
export function blocksInUse(program: Program, owner: ClassDefinition, flow: ValueFlow): Uint8Array {
  const { code, control, successors } = flow;
  const blockOf = (offset: number): number => control.blockAt(offset).index;
  const idle = new Set(code.exceptionTable.map(({ handler_pc }) => blockOf(handler_pc)));
  for (const { start_pc, end_pc, handler_pc, catch_type } of code.exceptionTable) {
    if (!idle.has(blockOf(handler_pc))) continue;
    // That of a `finally` ends in a throw anyway.
    const own = catch_type === 0 ? undefined : new Throws().add(program, flow, start_pc, end_pc);
    if (own === undefined || mayThrow(program, owner, own, code.pool.className(catch_type), true))
      idle.delete(blockOf(handler_pc));
  }
  return reachable(
    successors.map((next) => next.filter((block) => !idle.has(block))),
    [0],
  );
}
