/* Verification by type checking (JVMS 4.10.1): one pass, in which every jump must fit the frame declared at its target. */
import { OPCODES } from '../bytecode/opcodes.ts';
import type { Method } from '../classfile/members.ts';
import type { ClassContext } from './class-context.ts';
import { type CodeMap, HandlerSweep } from './code-map.ts';
import { stackNames } from './flow-error.ts';
import { Construction, constructionAfterThrow, type Frame, type FrameObserver } from './frame.ts';
import { firstMismatch, type Locals, localAt } from './locals.ts';
import { Machine } from './machine.ts';
import type { OperandStack } from './operand-stack.ts';
import { execute } from './rules.ts';
import { declaredFrames } from './stack-map.ts';
import { TOP } from './verification-type.ts';

const PAST_ALL_CODE = 0x10000;
const GOES_STRAIGHT_ON = OPCODES.map(({ flow }) => flow === 'next' || flow === 'call');

class FrameChecker {
  readonly #machine: Machine;
  readonly #frames: ReadonlyMap<number, Frame>;
  /** What the handlers were last checked with. Most instructions change none of it. */
  #checkedRows: readonly number[] | undefined;
  #checkedLocals: Locals | undefined;
  #checkedConstruction = 0;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#frames = declaredFrames(machine);
  }

  run(observe: FrameObserver | undefined): void {
    const machine = this.#machine;
    const { cursor, map } = machine;
    const { maxStack, start } = map.code;
    const sweep = map.handlers.length > 0 ? new HandlerSweep(map.handlers, machine.context.budget) : undefined;
    const frameOffsets = this.#frames.keys();
    let nextFrame = frameOffsets.next().value ?? PAST_ALL_CODE;
    let fallsThrough = true;
    while (cursor.next()) {
      const offset = cursor.position - start;
      if (offset === nextFrame) {
        if (fallsThrough) this.#jump(offset);
        machine.frame = this.#frames.get(offset) as Frame;
        nextFrame = frameOffsets.next().value ?? PAST_ALL_CODE;
      } else if (!fallsThrough) {
        throw machine.fault('a stack map frame after a jump, return or throw', 'none');
      }
      const before = observe && machine.frame;
      if (sweep === undefined) execute(machine, maxStack);
      else this.#executeCovered(sweep.at(offset), maxStack);
      if (before !== undefined) observe?.(offset, before, machine.frame);
      fallsThrough = GOES_STRAIGHT_ON[cursor.opcode] || this.#leave();
    }
    if (fallsThrough) throw machine.fallsOffEnd();
  }

  #executeCovered(rows: readonly number[], maxStack: number): void {
    const machine = this.#machine;
    const { construction, cursor } = machine;
    machine.incoming = machine.stack;
    this.#checkHandlers(rows, construction);
    execute(machine, maxStack);
    // A constructor may throw after it has done its work, so the handlers must also fit the locals that it leaves.
    if (cursor.info.flow === 'call')
      this.#checkHandlers(rows, constructionAfterThrow(construction, machine.construction));
  }

  #checkHandlers(rows: readonly number[], construction: number): void {
    const { locals, handlerStacks, map } = this.#machine;
    if (rows === this.#checkedRows && locals === this.#checkedLocals && construction === this.#checkedConstruction)
      return;
    for (const row of rows) this.#fit(map.handlers[row].handler_pc, 'handler', handlerStacks[row], construction);
    this.#checkedRows = rows;
    this.#checkedLocals = locals;
    this.#checkedConstruction = construction;
  }

  /** Checks the targets of a jump, a return or a throw, and tells whether control may also go on to the next one. */
  #leave(): boolean {
    const { cursor } = this.#machine;
    const { flow } = cursor.info;
    if (flow === 'return' || flow === 'throw') return false;
    this.#jump(cursor.target);
    if (flow === 'switch') for (let left = cursor.caseCount; left > 0; left--) this.#jump(cursor.caseTarget(left - 1));
    return flow === 'branch';
  }

  #jump(target: number): void {
    this.#fit(target, 'frame', this.#machine.stack, this.#machine.construction);
  }

  #fit(target: number, role: 'frame' | 'handler', stack: OperandStack, construction: number): void {
    const machine = this.#machine;
    const { isAssignable, budget } = machine.context;
    const frame = this.#frames.get(target);
    if (frame === undefined) {
      machine.map.checkTarget(machine.cursor, target);
      throw machine.fault(`a stack map frame at ${role === 'frame' ? 'the target' : 'the handler'}, ${target}`, 'none');
    }
    budget.spend(4 + stack.height);
    let fits = stack.height === frame.stack.height;
    for (
      let found = stack, wanted = frame.stack;
      fits && found !== wanted;
      found = found.below, wanted = wanted.below
    ) {
      fits = isAssignable(found.type, wanted.type);
    }
    if (!fits) throw machine.stackMismatch(stackNames(frame.stack), `as the stack of the ${role} at ${target}`, stack);
    const slot =
      machine.locals === frame.locals ? -1 : firstMismatch(machine.locals, frame.locals, budget, isAssignable);
    if (slot >= 0) {
      const found = localAt(machine.locals, slot);
      const expected = `${localAt(frame.locals, slot)} in local ${slot} for the ${role} at ${target}`;
      throw machine.fault(expected, found === TOP ? 'no usable value' : `${found}`);
    }
    if (construction !== Construction.done && frame.construction === Construction.done) {
      throw machine.fault(`a completed call of super() or this() for the ${role} at ${target}`, 'uninitialized this');
    }
  }
}

/** Throws a `FormatError` at the first fault. */
export function checkFrames(context: ClassContext, method: Method, map: CodeMap, observe?: FrameObserver): void {
  new FrameChecker(new Machine(context, method, map, false)).run(observe);
}
