/** A body's instructions as objects, cut into basic blocks. */
import { FormatError } from '../../binary/errors.ts';
import type { ExceptionClause } from '../cil/exception-clauses.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import type { Opcode } from '../cil/opcodes.ts';
import type { Field, Method } from '../types/system/members.ts';
import type { CallSignature, Type } from '../types/system/types.ts';
import { type Form, formOf } from './forms.ts';
import { InvalidIlError } from './invalid-il.ts';
import type { Region } from './regions.ts';
import type { Stack } from './stack.ts';

/** One instruction. What typing adds stays `undefined` in code that is never reached. */
export class Step {
  declare readonly offset: number;
  declare readonly opcode: Opcode;
  declare readonly form: Form;
  /** A constant, a variable's number or a token. For a branch see `Block.successors`; for `ldc.i8`, `int64`. */
  // Not `declare`d: V8 would make the field a float at the first `ldc.r8`, and with it every token read from it.
  readonly operand: number;
  declare readonly int64: bigint | undefined;
  declare before: Stack | undefined;
  declare after: Stack | undefined;
  /** What the token names, or the type in the mnemonic of a load or a store. */
  declare subject: Type | Method | Field | undefined;
  /** Of a call, with any extra arguments. */
  declare signature: CallSignature | undefined;
  /** The prefix just before this instruction, whose own `prefix` is the one before that. */
  declare prefix: Step | undefined;
  /**
   * Set by folding on a `box` that allocates nothing: `always`, and then also on the casts that undo it, or only in
   * `optimised` code.
   */
  declare removal: 'always' | 'optimised' | undefined;

  constructor(cursor: InstructionCursor, prefix: Step | undefined) {
    const { opcode } = cursor;
    const form = formOf(opcode);
    const kind = opcode.operand;
    this.offset = cursor.offset;
    this.opcode = opcode;
    this.form = form;
    if (kind === 'none') this.operand = form.builtIn ?? 0;
    else this.operand = kind === 'float32' || kind === 'float64' ? cursor.float : cursor.integer;
    this.int64 = kind === 'int64' ? cursor.int64 : undefined;
    this.before = undefined;
    this.after = undefined;
    this.subject = undefined;
    this.signature = undefined;
    this.prefix = prefix;
    this.removal = undefined;
  }

  prefixed(mnemonic: 'constrained.' | 'tail.' | 'readonly.'): Step | undefined {
    let { prefix } = this;
    while (prefix !== undefined && prefix.opcode.mnemonic !== mnemonic) prefix = prefix.prefix;
    return prefix;
  }

  /** The type of a `constrained.` prefix. */
  get constraint(): Type | undefined {
    return this.prefixed('constrained.')?.subject as Type | undefined;
  }
}

export class Block {
  readonly index: number;
  /** Never empty. */
  readonly steps: Step[] = [];
  /** The IL offsets of the last instruction's targets. */
  targets: readonly number[] = [];
  /** The targets in order, then the next block if control can fall into it. Handlers are not among them. */
  successors: readonly Block[] = [];
  /** The only successor that can be taken, where folding decided a branch. */
  decided: Block | undefined;
  /** The innermost around it. */
  region!: Region;
  /** `undefined` if it is never reached. */
  entry: Stack | undefined;

  constructor(index: number) {
    this.index = index;
  }

  get offset(): number {
    return this.steps[0].offset;
  }

  get last(): Step {
    return this.steps[this.steps.length - 1];
  }

  get liveSuccessors(): readonly Block[] {
    return this.decided === undefined ? this.successors : [this.decided];
  }
}

export function fallsThrough({ opcode: { flow } }: Step): boolean {
  return flow === 'next' || flow === 'call' || flow === 'conditional' || flow === 'prefix';
}

function targetsAt(cursor: InstructionCursor): number[] | undefined {
  const { operand, flow } = cursor.opcode;
  if (flow === 'next' || flow === 'call' || flow === 'prefix') return undefined;
  if (operand === 'switch') return Array.from({ length: cursor.targetCount }, (_, index) => cursor.target(index));
  return operand === 'target8' || operand === 'target32' ? [cursor.integer] : [];
}

interface Decoded {
  readonly steps: Step[];
  /** For each instruction that ends a block. */
  readonly targets: Map<Step, number[]>;
}

function decode(body: MethodBody): Decoded {
  const steps: Step[] = [];
  const targets = new Map<Step, number[]>();
  const cursor = body.cursor();
  try {
    for (let prefix: Step | undefined; cursor.next(); ) {
      const step = new Step(cursor, prefix);
      steps.push(step);
      prefix = step.opcode.flow === 'prefix' ? step : undefined;
      const offsets = targetsAt(cursor);
      if (offsets !== undefined) targets.set(step, offsets);
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new InvalidIlError(body, cursor.offset, error.expected, error.found);
  }
  if (steps.length === 0) throw new InvalidIlError(body, 0, 'an instruction', 'an empty body');
  return { steps, targets };
}

/** In the order of their offsets. It proves that every target and every edge of a clause starts an instruction. */
export function readBlocks(body: MethodBody, clauses: readonly ExceptionClause[]): Block[] {
  const { steps, targets } = decode(body);
  const starts = new Map<number, Block | undefined>();
  for (const offsets of targets.values()) for (const offset of offsets) starts.set(offset, undefined);
  const edges = clauses.flatMap((c) => [c.tryStart, c.tryEnd, c.filterStart, c.handlerStart, c.handlerEnd]);
  for (const offset of edges) starts.set(offset, undefined);

  const blocks: Block[] = [];
  let block: Block | undefined;
  for (const step of steps) {
    const isStart = starts.size > 0 && step.prefix === undefined && starts.has(step.offset);
    if (block === undefined || isStart) {
      block = new Block(blocks.length);
      blocks.push(block);
      if (isStart) starts.set(step.offset, block);
    }
    block.steps.push(step);
    const { flow } = step.opcode;
    if (flow === 'next' || flow === 'call' || flow === 'prefix') continue;
    block.targets = targets.get(step) as number[];
    block = undefined;
  }

  const blockAt = (offset: number, from: number, what: string): Block => {
    const found = starts.get(offset);
    if (found !== undefined) return found;
    const place = offset < 0 ? `${offset}` : labelOf(offset);
    throw new InvalidIlError(body, from, `the start of an instruction as ${what}`, place);
  };
  for (const offset of edges) if (offset !== body.codeSize) blockAt(offset, 0, 'the edge of an exception clause');
  for (const from of blocks) {
    const successors: Block[] = [];
    for (const offset of from.targets) successors.push(blockAt(offset, from.last.offset, 'the target'));
    if (fallsThrough(from.last) && from.index + 1 < blocks.length) successors.push(blocks[from.index + 1]);
    from.successors = successors;
  }
  return blocks;
}
