/* Verification by type inference (JVMS 4.10.2): frames are merged where paths meet, until none changes. */
import type { Method } from '../classfile/members.ts';
import { allSuccessors, type BasicBlock, basicBlocks, fallsThrough, postorder } from './blocks.ts';
import type { ClassContext } from './class-context.ts';
import type { CodeMap } from './code-map.ts';
import { stackNames } from './flow-error.ts';
import { constructionAfterThrow, type Frame, type FrameObserver, type Subroutine } from './frame.ts';
import { combineLocals, localAt, mapLocals } from './locals.ts';
import { Machine } from './machine.ts';
import { execute } from './rules.ts';
import { TOP } from './verification-type.ts';

/** Running an instruction or merging two frames costs as much as comparing this many slots. */
const STEPS_PER_VISIT = 8;

/** What is known of one subroutine so far. */
interface SubroutineUses {
  /** The frame before each `jsr`, by the block that it ends. */
  readonly calls: Map<BasicBlock, Frame>;
  exit?: { readonly offset: number; readonly frame: Frame };
}

/** The subroutines that both paths are in, with all that either has touched; `ours` itself if that is no change. */
function mergeSubroutines(ours: readonly Subroutine[], theirs: readonly Subroutine[]): readonly Subroutine[] {
  if (ours === theirs || ours.length === 0) return ours;
  const byEntry = new Map(theirs.map(({ entry, touched }) => [entry, touched]));
  const merged = ours.flatMap(({ entry, touched }) => {
    const other = byEntry.get(entry);
    return other === undefined ? [] : { entry, touched: touched | other };
  });
  return merged.length === ours.length && merged.every(({ touched }, at) => touched === ours[at].touched)
    ? ours
    : merged;
}

interface InferredFrames {
  /** In code order. */
  readonly blocks: readonly BasicBlock[];
  /** The frame at the start of each block that is reached. */
  readonly entries: ReadonlyMap<BasicBlock, Frame>;
  /** The frame on entry to the method, before any jump back to its start. */
  readonly initial: Frame;
}

class FrameInference {
  readonly #machine: Machine;
  readonly #blocks: readonly BasicBlock[];
  readonly #entries = new Map<BasicBlock, Frame>();
  readonly #changed = new Set<BasicBlock>();
  readonly #subroutines = new Map<number, SubroutineUses>();

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#blocks = basicBlocks(machine.map, machine.context.budget);
  }

  /** In reverse postorder, code without loops settles in one round. */
  run(observe: FrameObserver | undefined): InferredFrames {
    const initial = this.#machine.frame;
    const order = postorder(this.#blocks[0], allSuccessors).reverse();
    this.#flowInto(order[0], initial);
    while (this.#changed.size > 0) {
      this.#machine.context.budget.spend(order.length);
      for (const block of order) if (this.#changed.delete(block)) this.#visit(block, observe);
    }
    return { blocks: this.#blocks, entries: this.#entries, initial };
  }

  #visit(block: BasicBlock, observe: FrameObserver | undefined): void {
    const machine = this.#machine;
    const { cursor } = machine;
    const { maxStack } = machine.map.code;
    let frame = this.#entries.get(block) as Frame;
    let before = frame;
    let thrown: Frame | undefined;
    machine.frame = frame;
    machine.context.budget.spend(STEPS_PER_VISIT * (block.end - block.start));
    cursor.seek(block.start);
    do {
      before = frame;
      cursor.next();
      machine.incoming = before.stack;
      thrown = this.#throwFrom(block, before, thrown);
      execute(machine, maxStack);
      frame = machine.frame;
      observe?.(cursor.offset, before, frame);
      if (cursor.info.flow === 'call' && block.handlers.length > 0) {
        const construction = constructionAfterThrow(before.construction, frame.construction);
        thrown = this.#throwFrom(block, { ...frame, construction }, thrown);
      }
    } while (cursor.offset + cursor.size < block.end);
    this.#leave(block, before, frame);
  }

  /** Merges a frame into the block's handlers, unless it adds nothing to the one that was `last` merged. */
  #throwFrom(block: BasicBlock, frame: Frame, last: Frame | undefined): Frame {
    const { locals, construction, subroutines } = frame;
    if (locals === last?.locals && construction === last.construction && subroutines === last.subroutines) return last;
    const machine = this.#machine;
    for (const { row, target } of block.handlers) {
      if (machine.map.code.maxStack === 0) throw machine.overflow(1);
      this.#flowInto(target, { locals, stack: machine.handlerStacks[row], construction, subroutines });
    }
    return frame;
  }

  #leave(block: BasicBlock, before: Frame, frame: Frame): void {
    const machine = this.#machine;
    const { cursor } = machine;
    if (block.exit === 'subroutine') {
      const uses = this.#usesOf(cursor.target);
      uses.calls.set(block, before);
      this.#flowInto(block.successors[0], frame);
      if (uses.exit !== undefined) this.#resume(cursor.target, block, before, uses.exit.frame);
    } else if (block.exit === 'resume') {
      const entry = localAt(frame.locals, cursor.local).offset;
      const uses = this.#usesOf(entry);
      if (uses.exit !== undefined && uses.exit.offset !== cursor.offset) {
        throw machine.fault(`one ret for the subroutine at ${entry}`, `another at ${uses.exit.offset}`);
      }
      uses.exit = { offset: cursor.offset, frame };
      for (const [caller, call] of uses.calls) this.#resume(entry, caller, call, frame);
    } else {
      if (fallsThrough(block.exit) && block.end === machine.map.code.length) throw machine.fallsOffEnd();
      for (const successor of block.successors) this.#flowInto(successor, frame);
    }
  }

  #usesOf(entry: number): SubroutineUses {
    const uses = this.#subroutines.get(entry) ?? { calls: new Map() };
    this.#subroutines.set(entry, uses);
    return uses;
  }

  /** JVMS 4.10.2.5: after a `jsr`, the locals that the subroutine did not touch are those of the caller. */
  #resume(entry: number, caller: BasicBlock, call: Frame, exit: Frame): void {
    const machine = this.#machine;
    const { budget } = machine.context;
    const depth = exit.subroutines.findIndex((open) => open.entry === entry);
    if (depth < 0)
      throw machine.fault(`a ret inside the subroutine at ${entry}`, 'one that is also reached from outside');
    if (caller.index + 1 === this.#blocks.length) throw machine.fallsOffEnd();
    const bits = exit.subroutines[depth].touched.toString(2);
    budget.spend(bits.length + exit.subroutines.length);
    const isTouched = (slot: number): boolean => bits[bits.length - 1 - slot] === '1';
    const kept = mapLocals(call.locals, budget, (type, slot) => (type.isWide && isTouched(slot + 1) ? TOP : type));
    const locals = combineLocals(kept, exit.locals, budget, (ours, theirs, slot) => (isTouched(slot) ? theirs : ours));
    this.#flowInto(this.#blocks[caller.index + 1], { ...exit, locals, subroutines: exit.subroutines.slice(0, depth) });
  }

  #flowInto(block: BasicBlock, frame: Frame): void {
    const known = this.#entries.get(block);
    const merged = known === undefined ? frame : this.#merge(block, known, frame);
    if (merged === known) return;
    this.#entries.set(block, merged);
    this.#changed.add(block);
  }

  #merge(block: BasicBlock, known: Frame, frame: Frame): Frame {
    const machine = this.#machine;
    const { merge, budget } = machine.context;
    const refuse = (): never => {
      const purpose = `as the stack at ${block.start}, to agree with another path`;
      throw machine.stackMismatch(stackNames(known.stack), purpose, frame.stack);
    };
    const open = known.subroutines.length + frame.subroutines.length;
    budget.spend(STEPS_PER_VISIT + open * (STEPS_PER_VISIT + (machine.map.code.maxLocals >> 5)));
    if (known.stack.height !== frame.stack.height) refuse();
    const stack = known.stack.combine(frame.stack, budget, (ours, theirs) => {
      const type = merge(ours, theirs);
      return type === TOP ? refuse() : type;
    });
    const locals = combineLocals(known.locals, frame.locals, budget, merge);
    const construction = Math.max(known.construction, frame.construction);
    const subroutines = mergeSubroutines(known.subroutines, frame.subroutines);
    const isSame =
      stack === known.stack &&
      locals === known.locals &&
      construction === known.construction &&
      subroutines === known.subroutines;
    return isSame ? known : { locals, stack, construction, subroutines };
  }
}

/** Throws a `FormatError` at the first fault. Code that nothing reaches is not typed. */
export function inferFrames(
  context: ClassContext,
  method: Method,
  map: CodeMap,
  observe?: FrameObserver,
): InferredFrames {
  return new FrameInference(new Machine(context, method, map, true)).run(observe);
}
