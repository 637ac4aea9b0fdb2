import { FormatError } from '../../binary/errors.ts';
import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { type Code, type ExceptionHandler, HANDLER_SIZE } from '../classfile/code.ts';
import type { StepBudget } from './step-budget.ts';

const LONGEST_CODE = 0xffff;
const HANDLER_FIELDS = ['start_pc', 'end_pc', 'handler_pc', 'catch_type'] as const;
const NO_HANDLERS: readonly number[] = [];

/** Apart from the constructor, so that V8 compiles this loop once, whatever paths the rest has yet to take. */
function startsOf(code: Code, inspect: ((cursor: InstructionCursor) => void) | undefined): number[] {
  const { start, length } = code;
  const starts = new Array<number>((length >> 4) + 1);
  for (let i = 0; i < starts.length; i++) starts[i] = 0;
  for (const cursor = code.cursor(); cursor.next(); ) {
    const offset = cursor.position - start;
    starts[offset >> 4] |= 1 << (offset & 15);
    inspect?.(cursor);
  }
  return starts;
}

/** Where the instructions of a method start, and its exception table, checked against them. */
export class CodeMap {
  readonly code: Code;
  readonly handlers: readonly ExceptionHandler[];
  /** Sixteen offsets a number. A typed array would cost a native allocation for each method. */
  readonly #starts: number[];

  /** `inspect` sees each instruction, which saves a checker a pass of its own. */
  constructor(code: Code, inspect?: (cursor: InstructionCursor) => void) {
    const { length } = code;
    if (length === 0 || length > LONGEST_CODE) {
      const structure = `${code.path}.code_length`;
      throw new FormatError({ offset: code.start - 4, structure, expected: '1 to 65535', found: `${length}` });
    }
    this.code = code;
    this.#starts = startsOf(code, inspect);
    this.handlers = code.exceptionTable;
    for (let row = 0; row < this.handlers.length; row++) this.#checkHandler(row);
  }

  isInstruction(offset: number): boolean {
    return offset >= 0 && offset < this.code.length && ((this.#starts[offset >> 4] >> (offset & 15)) & 1) === 1;
  }

  /** Where a range of instructions may end. */
  isBoundary(offset: number): boolean {
    return offset === this.code.length || this.isInstruction(offset);
  }

  /** Completes "found …" for an offset at which no instruction starts. */
  describe(offset: number): string {
    const isInside = offset >= 0 && offset < this.code.length;
    return `${offset}, which is ${isInside ? 'inside an instruction' : `outside the ${this.code.length} bytes of code`}`;
  }

  /** Passes a branch's target through, if an instruction starts there. */
  checkTarget(cursor: InstructionCursor, target: number): number {
    if (this.isInstruction(target)) return target;
    throw instructionFault(cursor, 'a jump to the start of an instruction', this.describe(target));
  }

  handlerFault(row: number, field: keyof ExceptionHandler, expected: string, found: string): FormatError {
    const { start, length, path } = this.code;
    const offset = start + length + 2 + HANDLER_SIZE * row + 2 * HANDLER_FIELDS.indexOf(field);
    return new FormatError({ offset, structure: `${path}.exception_table[${row}].${field}`, expected, found });
  }

  #checkHandler(row: number): void {
    const handler = this.handlers[row];
    for (const field of ['start_pc', 'end_pc', 'handler_pc'] as const) {
      const offset = handler[field];
      if (field === 'end_pc' ? this.isBoundary(offset) : this.isInstruction(offset)) continue;
      throw this.handlerFault(row, field, 'the start of an instruction', this.describe(offset));
    }
    if (handler.end_pc <= handler.start_pc) {
      throw this.handlerFault(row, 'end_pc', `an offset after ${handler.start_pc}`, `${handler.end_pc}`);
    }
  }
}

export function instructionPlace(cursor: InstructionCursor): { offset: number; structure: string } {
  return { offset: cursor.position, structure: `${cursor.code.path}.code[${cursor.offset}]` };
}

export function instructionFault(cursor: InstructionCursor, expected: string, found: string): FormatError {
  return new FormatError({ ...instructionPlace(cursor), expected, found });
}

/** Tells which rows of an exception table cover an offset, for offsets that never go down. */
export class HandlerSweep {
  readonly #handlers: readonly ExceptionHandler[];
  readonly #budget: StepBudget;
  /** The rows that have not begun, the next one last. */
  readonly #waiting: number[];
  #active = NO_HANDLERS;
  #nextChange = 0;

  constructor(handlers: readonly ExceptionHandler[], budget: StepBudget) {
    this.#handlers = handlers;
    this.#budget = budget;
    this.#waiting = handlers.map((_, row) => row).sort((a, b) => handlers[b].start_pc - handlers[a].start_pc);
  }

  /** In table order. It is the same array for as long as the answer is the same. */
  at(offset: number): readonly number[] {
    if (offset < this.#nextChange) return this.#active;
    const handlers = this.#handlers;
    const waiting = this.#waiting;
    const active = this.#active.slice();
    while (waiting.length > 0 && handlers[waiting[waiting.length - 1]].start_pc <= offset) {
      active.push(waiting.pop() as number);
    }
    this.#budget.spend(8 * active.length);
    this.#active = active.filter((row) => handlers[row].end_pc > offset).sort((a, b) => a - b);
    const nextStart = waiting.length > 0 ? handlers[waiting[waiting.length - 1]].start_pc : LONGEST_CODE;
    this.#nextChange = this.#active.reduce((next, row) => Math.min(next, handlers[row].end_pc), nextStart);
    return this.#active;
  }
}
