/* An exception costs nothing while it ends the work. One that is caught and dropped is garbage like any other. */
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { reachable } from '../paths.ts';
import type { Node, Program } from './program.ts';
import type { ValueFlow } from './value-flow.ts';
import type { Step } from './value-machine.ts';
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

class Search {
  readonly #program: Program;
  readonly #catcher: ClassDefinition;
  readonly #caught: string;
  /** Also an exception that was made long ago, which costs nothing but does run the handler. */
  readonly #countsKept: boolean;
  readonly #seen = new Set<Node>();

  constructor(program: Program, catcher: ClassDefinition, caught: string, countsKept: boolean) {
    this.#program = program;
    this.#catcher = catcher;
    this.#caught = caught;
    this.#countsKept = countsKept;
  }

  /** The method's own `throw` needs no search: the `new` before it is a site already. */
  mayThrow(flow: ValueFlow, start: number, end: number, countsThrows: boolean): boolean {
    const cursor = flow.code.cursor();
    flow.budget.spend(end - start);
    for (cursor.seek(start); cursor.next() && cursor.offset < end; ) {
      const name = IMPLICIT.filter(([pattern]) => pattern.test(cursor.info.mnemonic)).map(([, thrown]) => thrown);
      if (name.some((thrown) => this.#isCaught({ name: thrown, isExact: true }))) return true;
      const step = flow.steps.get(cursor.offset);
      if (step !== undefined && (countsThrows || step.kind !== 'throw') && this.#stepThrows(step)) return true;
    }
    return false;
  }

  #isCaught(shape: Shape): boolean {
    return this.#program.isInstance(this.#catcher, shape, this.#caught) !== false;
  }

  #stepThrows(step: Step): boolean {
    // One from a field was made long ago, and a plain Throwable is what `finally` throws again.
    if (step.kind === 'throw') {
      if (this.#countsKept) return true;
      return (
        step.exception.origin?.kind !== 'field' &&
        asReference(step.exception.value).shapes.some(
          (shape) => (shape.isExact || shape.name !== THROWABLE) && this.#isCaught(shape),
        )
      );
    }
    if (step.kind !== 'call') return false;
    return this.#program.dispatcher.targets(step.invocation).some(({ runs, unknown, throws = [] }) => {
      if (runs === undefined)
        return unknown !== undefined || throws.some((name) => this.#isCaught({ name, isExact: true }));
      const node = this.#program.node(runs.method, runs.args);
      if (this.#seen.has(node)) return false;
      if (this.#seen.add(node).size > MOST_METHODS) return true;
      const flow = this.#program.flow(node);
      return flow !== undefined && runs.method.owner.read(() => this.mayThrow(flow, 0, flow.code.length, true));
    });
  }
}

/** By the offset of each handler that may drop an exception made for it: the class that it catches. */
export function caughtExceptions(program: Program, owner: ClassDefinition, flow: ValueFlow): Map<number, string> {
  const caught = new Map<number, string>();
  for (const { start_pc, end_pc, handler_pc, catch_type } of flow.code.exceptionTable) {
    const { when } = flow.paths;
    if (caught.has(handler_pc) || when[flow.control.blockAt(handler_pc).index] === 'throw') continue;
    if (when[flow.control.blockAt(start_pc).index] === 'throw') continue;
    const name = catch_type === 0 ? THROWABLE : flow.code.pool.className(catch_type);
    if (new Search(program, owner, name, false).mayThrow(flow, start_pc, end_pc, false)) caught.set(handler_pc, name);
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
    const search = catch_type === 0 ? undefined : new Search(program, owner, code.pool.className(catch_type), true);
    if (search?.mayThrow(flow, start_pc, end_pc, true) ?? true) idle.delete(blockOf(handler_pc));
  }
  return reachable(
    successors.map((next) => next.filter((block) => !idle.has(block))),
    [0],
  );
}
