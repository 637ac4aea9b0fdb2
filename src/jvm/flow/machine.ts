import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import type { Method } from '../classfile/members.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { OBJECT } from '../types/class-names.ts';
import type { ClassContext } from './class-context.ts';
import { type CodeMap, instructionPlace } from './code-map.ts';
import { FlowError, listText, stackNames, typeNames } from './flow-error.ts';
import { Construction, type Frame, NO_SUBROUTINES, type Subroutine } from './frame.ts';
import { type Locals, localAt, localsOf, mapLocals, withLocal } from './locals.ts';
import { EMPTY_STACK, type OperandStack } from './operand-stack.ts';
import { THROWABLE, TOP, Trait, UNINITIALIZED_THIS, VerificationType } from './verification-type.ts';

const NO_STACKS: readonly OperandStack[] = [];

/** The frame at one instruction of a method, and the moves on it that the typing rules are made of. */
export class Machine {
  readonly context: ClassContext;
  readonly map: CodeMap;
  readonly cursor: InstructionCursor;
  /** Undefined for `void`. */
  readonly returnType: VerificationType | undefined;
  /** The locals on entry, one type a slot. */
  readonly parameterSlots: readonly VerificationType[];
  /** By row of the exception table: the stack with which its handler starts. */
  readonly handlerStacks: readonly OperandStack[];

  locals: Locals;
  stack = EMPTY_STACK;
  construction: number;
  subroutines: readonly Subroutine[] = NO_SUBROUTINES;
  /** The stack before the instruction, for errors. */
  incoming = EMPTY_STACK;
  /** Compilers hardly ever store an object before its constructor has run, so the locals rarely need a search. */
  mayHoldUninitialized: boolean;
  #typesByOffset: Map<number, VerificationType> | undefined;

  constructor(context: ClassContext, method: Method, map: CodeMap, isInferring: boolean) {
    const { parameters, slots: parameterSlots, result } = context.constants.callType(method.descriptorIndex);
    const { name } = method;
    const isConstructor = name === '<init>' && context.self.name !== OBJECT;
    let slot = method.isStatic || name === '<clinit>' ? 0 : 1;
    const slots = new Array<VerificationType>(slot + parameterSlots);
    if (slot > 0) slots[0] = isConstructor ? UNINITIALIZED_THIS : context.thisType;
    for (const type of parameters) {
      slots[slot++] = type;
      if (type.isWide) slots[slot++] = TOP;
    }
    context.budget.enterCode(map.code.start, map.code.length);
    context.budget.spend(slots.length);
    this.context = context;
    this.map = map;
    this.cursor = map.code.cursor();
    this.returnType = result;
    this.parameterSlots = slots;
    context.isInferring = isInferring;
    this.locals = localsOf(slots);
    this.construction = isConstructor ? Construction.pending : Construction.done;
    this.mayHoldUninitialized = isConstructor;
    this.handlerStacks = map.handlers.length === 0 ? NO_STACKS : this.#stacksOfHandlers();
  }

  get frame(): Frame {
    const { locals, stack, construction, subroutines } = this;
    return { locals, stack, construction, subroutines };
  }

  set frame(frame: Frame) {
    this.locals = frame.locals;
    this.stack = frame.stack;
    this.construction = frame.construction;
    this.subroutines = frame.subroutines;
  }

  push(type: VerificationType): void {
    this.stack = this.stack.push(type);
  }

  /** Pops `operands`, listed deepest first, and then `receiver` from under them. It returns the last that it popped. */
  take(operands: readonly VerificationType[], receiver?: VerificationType): VerificationType {
    let stack = this.stack;
    let found = TOP;
    for (let position = operands.length - 1; position >= (receiver === undefined ? 0 : -1); position--) {
      const wanted = position < 0 ? (receiver as VerificationType) : operands[position];
      if (wanted.isWide) stack = stack.below;
      found = stack.type;
      if (found !== wanted && !this.context.isAssignable(found, wanted)) {
        throw this.stackFault(receiver === undefined ? operands : [receiver, ...operands]);
      }
      stack = stack.below;
    }
    this.stack = stack;
    return found;
  }

  load(slot: number, wanted: VerificationType): VerificationType {
    const found = localAt(this.locals, slot);
    if (found !== wanted && (found.traits & wanted.accepts) === 0) {
      throw this.fault(`${wanted} in local ${slot}`, found === TOP ? 'no usable value' : `${found}`);
    }
    if (this.subroutines.length > 0) this.#touch(slot, found);
    return found;
  }

  store(slot: number, type: VerificationType): void {
    let locals = withLocal(this.locals, slot, type);
    if (type.isWide) locals = withLocal(locals, slot + 1, TOP);
    if (slot > 0 && localAt(locals, slot - 1).isWide) locals = withLocal(locals, slot - 1, TOP);
    if (locals !== this.locals) this.context.budget.spend(locals.length);
    this.locals = locals;
    if (type.traits & Trait.uninitialized) this.mayHoldUninitialized = true;
    if (this.subroutines.length > 0) this.#touch(slot, type);
  }

  /** Changes uninitialised objects wherever they are, on the stack or in locals. */
  replaceUninitialized(change: (type: VerificationType) => VerificationType): void {
    const { budget } = this.context;
    this.stack = this.stack.combine(undefined, budget, change);
    if (!this.mayHoldUninitialized) return;
    this.locals = mapLocals(this.locals, budget, (type, slot) => {
      const changed = change(type);
      if (changed !== type && this.subroutines.length > 0) this.#touch(slot, changed);
      return changed;
    });
  }

  /** The type of the object that the `new` at `offset` makes. */
  uninitialized(offset: number, classIndex: PoolIndex): VerificationType {
    const { name } = this.context.constants.classType(classIndex);
    return this.#intern(offset, new VerificationType('uninitialized', name, Trait.uninitialized, 0, offset));
  }

  returnAddress(entry: number): VerificationType {
    return this.#intern(~entry, new VerificationType('returnAddress', 'return address', Trait.returnAddress, 0, entry));
  }

  fault(expected: string, found: string): FlowError {
    return new FlowError({ ...instructionPlace(this.cursor), expected, found }, stackNames(this.incoming));
  }

  overflow(height: number): FlowError {
    return this.fault(`a stack within max_stack, which is ${this.map.code.maxStack}`, `one of height ${height}`);
  }

  fallsOffEnd(): FlowError {
    return this.fault('a return, throw or jump before the end of the code', this.cursor.mnemonic);
  }

  /** The top of the stack is not `wanted`. */
  stackFault(wanted: readonly VerificationType[], purpose = 'on top of the stack'): FlowError {
    return this.stackMismatch(typeNames(wanted), purpose, this.incoming);
  }

  stackMismatch(wanted: readonly string[], purpose: string, stack: OperandStack): FlowError {
    const found = stackNames(stack);
    const texts = { expected: `${listText(wanted)} ${purpose}`, found: listText(found) };
    return new FlowError({ ...instructionPlace(this.cursor), ...texts }, found, wanted);
  }

  #intern(key: number, type: VerificationType): VerificationType {
    this.#typesByOffset ??= new Map();
    const known = this.#typesByOffset.get(key);
    if (known === undefined) this.#typesByOffset.set(key, type);
    return known ?? type;
  }

  #stacksOfHandlers(): OperandStack[] {
    return this.map.handlers.map(({ catch_type }, row) => EMPTY_STACK.push(this.#caught(catch_type, row)));
  }

  #caught(index: PoolIndex, row: number): VerificationType {
    const type = index === 0 ? THROWABLE : this.context.constants.classType(index);
    if (this.context.isAssignable(type, THROWABLE)) return type;
    throw this.map.handlerFault(row, 'catch_type', `a subclass of ${THROWABLE}`, `${type}`);
  }

  #touch(slot: number, type: VerificationType): void {
    const bits = (type.isWide ? 3n : 1n) << BigInt(slot);
    this.context.budget.spend(this.subroutines.length * (16 + (this.map.code.maxLocals >> 5)));
    this.subroutines = this.subroutines.map(({ entry, touched }) => ({ entry, touched: touched | bits }));
  }
}
