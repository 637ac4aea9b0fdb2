/*
 * Carries values through one method for one set of arguments, over the blocks of `ControlFlow`. Where the typed flow
 * says that a slot holds a `List`, this says that it holds an `ArrayList`, or an int below 128, and drops the branches
 * that this decides.
 */
import type { InstructionCursor } from '../../../jvm/bytecode/instruction-cursor.ts';
import type { Code } from '../../../jvm/classfile/code.ts';
import type { BasicBlock } from '../../../jvm/flow/blocks.ts';
import { ControlFlow } from '../../../jvm/flow/control-flow.ts';
import { StepBudget } from '../../../jvm/flow/step-budget.ts';
import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import { classifyPaths, type Paths } from '../paths.ts';
import { branch, type Shortage, type Way } from './branches.ts';
import { holding, type Slot, UNKNOWN_SLOT } from './slot.ts';
import { ValueFrame } from './value-frame.ts';
import { type Step, type Surroundings, ValueMachine } from './value-machine.ts';
import { anyOf, constantOf, join, notNull, UNKNOWN, type Value } from './values.ts';

/** A slot costs this many of the steps that the typed flow counts. */
const STEPS_PER_SLOT = 4;

export interface ShortageEdge extends Shortage {
  readonly from: number;
  readonly to: number;
}

function entryFrame({ member }: MethodDefinition, args: readonly Value[]): ValueFrame {
  const { parameters } = callShape(member.descriptor);
  const frame = new ValueFrame([], []);
  const first = member.isStatic ? 0 : 1;
  if (first === 1) frame.push(holding(args[0] ?? UNKNOWN, { kind: 'this' }));
  for (let at = 0; at < parameters.length; at++) frame.push(holding(args[first + at] ?? UNKNOWN), parameters[at]);
  return new ValueFrame(frame.stack, []);
}

export class ValueFlow {
  readonly code: Code;
  readonly control: ControlFlow;
  /** By block: where control can really go, handlers too. */
  readonly successors: number[][];
  readonly returningBlocks = new Set<number>();
  /** By the block that they leave. */
  readonly shortages = new Map<number, ShortageEdge[]>();
  readonly budget = new StepBudget();
  /** By the block that returns it. */
  readonly #results = new Map<number, Slot>();
  readonly #machine: ValueMachine;
  readonly #frames: (ValueFrame | undefined)[] = [];
  readonly #isWaiting: Uint8Array;
  readonly #caught: readonly Slot[];
  #firstWaiting = 0;
  #paths: Paths | undefined;

  constructor(method: MethodDefinition, code: Code, args: readonly Value[], surroundings: Surroundings) {
    this.code = code;
    this.control = new ControlFlow(code);
    const { blocks } = this.control;
    this.successors = blocks.map(() => []);
    this.#machine = new ValueMachine(method.owner, surroundings);
    this.#caught = code.exceptionTable.map(({ catch_type: type }) =>
      holding(notNull(anyOf(type === 0 ? 'java/lang/Throwable' : code.pool.className(type)))),
    );
    this.budget.enterCode(code.start, code.length);
    this.#frames[0] = entryFrame(method, args);
    this.#isWaiting = new Uint8Array(blocks.length).fill(1, 0, 1);
    const cursor = code.cursor();
    while (this.#firstWaiting < blocks.length) {
      const index = this.#firstWaiting++;
      if (this.#isWaiting[index] === 0) continue;
      this.#isWaiting[index] = 0;
      this.#run(blocks[index], cursor);
    }
  }

  /** The instructions that matter to allocation and can be reached, by offset. */
  get steps(): ReadonlyMap<number, Step> {
    return this.#machine.steps;
  }

  /** What the code between two offsets stores in arrays of objects, if calls are followed. */
  elementsBetween(start: number, end: number): Value[] {
    const values: Value[] = [];
    for (let offset = start; offset < end; offset++) {
      const slot = this.#machine.elements?.get(offset);
      if (slot !== undefined) values.push(slot.value);
    }
    return values;
  }

  /** Undefined if it never returns. */
  get result(): Value | undefined {
    const values = Array.from(this.#results.values(), ({ value }) => value);
    return values.length === 0 ? undefined : values.reduce(join);
  }

  /** What a constructor, with those that it calls, puts in the final fields of `this` that hold objects. */
  get finalFields(): ReadonlyMap<string, Value> {
    const fields = new Map<string, Value>();
    function add(field: string, value: Value): void {
      fields.set(field, join(fields.get(field) ?? value, value));
    }
    for (const step of this.steps.values()) {
      if (step.kind === 'store' && step.isOwnFinal) add(step.field, step.slot.value);
      if (
        step.kind !== 'call' ||
        step.invocation.reference.name !== '<init>' ||
        step.operands[0]?.origin?.kind !== 'this'
      )
        continue;
      for (const [field, value] of this.#machine.surroundings.constructed(step.invocation)) add(field, value);
    }
    return fields;
  }

  get paths(): Paths {
    this.#paths ??= classifyPaths(this.successors, [...this.returningBlocks]);
    return this.#paths;
  }

  #run(block: BasicBlock, cursor: InstructionCursor): void {
    const frame = (this.#frames[block.index] as ValueFrame).copy();
    const isLeftByLast = block.exit !== 'next' && block.exit !== 'throw';
    this.budget.spend(STEPS_PER_SLOT * (block.end - block.start));
    this.successors[block.index] = [];
    this.#enterHandlers(block, frame);
    for (cursor.seek(block.start); cursor.next(); ) {
      const isLast = cursor.offset + cursor.size >= block.end;
      if (isLast && isLeftByLast) break;
      if (!this.#machine.execute(frame, cursor)) return;
      if (block.handlers.length > 0 && cursor.info.pushes === '') this.#enterHandlers(block, frame);
      if (isLast) break;
    }
    this.#leave(block, frame, cursor);
  }

  #enterHandlers(block: BasicBlock, { locals }: ValueFrame): void {
    if (block.handlers.length === 0) return;
    const isFirstTime = this.successors[block.index].length === 0;
    for (const { row, target } of block.handlers) {
      this.#merge(block, target, new ValueFrame(locals, [this.#caught[row]]));
      // The handler of `finally` or `synchronized` covers itself, which is no loop to the programmer.
      if (isFirstTime && target !== block) this.successors[block.index].push(target.index);
    }
  }

  #leave(block: BasicBlock, frame: ValueFrame, cursor: InstructionCursor): void {
    const { control } = this;
    if (block.exit === 'return') {
      const { pops } = cursor.info;
      this.#results.set(block.index, pops === '' ? UNKNOWN_SLOT : frame.pop(pops));
      this.returningBlocks.add(block.index);
    } else if (block.exit === 'branch') {
      const [jump, onward] = branch(frame, cursor.info.mnemonic);
      this.shortages.delete(block.index);
      this.#take(block, control.blockAt(cursor.target), jump);
      if (block.end < this.code.length) this.#take(block, control.blocks[block.index + 1], onward);
    } else if (block.exit === 'switch') {
      const key = constantOf(frame.pop().value);
      const targets = key === undefined ? block.successors : [control.blockAt(caseTarget(cursor, key))];
      for (const target of targets) this.#go(block, target, frame);
    } else if (block.exit === 'subroutine') {
      // What the subroutine does to the locals is not followed back out of it.
      for (const target of block.successors) {
        const isEntry = target.start === cursor.target;
        this.#go(block, target, new ValueFrame([], isEntry ? [...frame.stack, UNKNOWN_SLOT] : frame.stack));
      }
    } else if (block.exit === 'resume') this.returningBlocks.add(block.index);
    else for (const target of block.successors) this.#go(block, target, frame);
  }

  #take(from: BasicBlock, to: BasicBlock, way: Way | undefined): void {
    if (way === undefined) return;
    this.#go(from, to, way.frame);
    if (way.shortage === undefined) return;
    const edge = { field: way.shortage.field, kind: way.shortage.kind, from: from.index, to: to.index };
    this.shortages.set(from.index, [...(this.shortages.get(from.index) ?? []), edge]);
  }

  #go(from: BasicBlock, to: BasicBlock, frame: ValueFrame): void {
    this.successors[from.index].push(to.index);
    this.#merge(from, to, frame);
  }

  #merge(from: BasicBlock, { index }: BasicBlock, frame: ValueFrame): void {
    const known = this.#frames[index];
    this.budget.spend(STEPS_PER_SLOT * (frame.locals.length + frame.stack.length + 1));
    if (known === undefined) this.#frames[index] = frame.copy();
    else if (!known.absorb(frame, index <= from.index)) return;
    this.#isWaiting[index] = 1;
    this.#firstWaiting = Math.min(this.#firstWaiting, index);
  }
}

function caseTarget(cursor: InstructionCursor, key: number): number {
  for (let at = 0; at < cursor.caseCount; at++) if (cursor.caseValue(at) === key) return cursor.caseTarget(at);
  return cursor.target;
}
