/** A body's instructions as objects, cut into basic blocks. */
import { FormatError } from '../../binary/errors.ts';
import { type ExceptionClause, edgesOf } from '../cil/exception-clauses.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import type { Opcode } from '../cil/opcodes.ts';
import type { Field, Method } from '../types/system/members.ts';
import type { CallSignature, Type } from '../types/system/types.ts';
import { FORMS, type Form, formOf } from './forms.ts';
import { InvalidIlError } from './invalid-il.ts';
import type { Region } from './regions.ts';
import type { Stack } from './stack.ts';

/** One instruction. What typing adds stays `undefined` in code that is never reached. */
export class Step {
  declare readonly offset: number;
  declare readonly form: Form;
  /** A constant, a variable's number or a token. For a branch see `Block.successors`; for `ldc.i8`, `int64`. */
  declare readonly operand: number;
  declare int64: bigint | undefined;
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

  constructor(offset: number, form: Form, operand: number, prefix: Step | undefined) {
    this.offset = offset;
    this.form = form;
    // Were it only ever a number, V8 would make the field a float at the first `ldc.r8`, and with it every token.
    this.operand = undefined as never;
    this.operand = operand;
    this.int64 = undefined;
    this.before = undefined;
    this.after = undefined;
    this.subject = undefined;
    this.signature = undefined;
    this.prefix = prefix;
    this.removal = undefined;
  }

  get opcode(): Opcode {
    return this.form.opcode;
  }

  prefixed(mnemonic: 'constrained.' | 'tail.' | 'readonly.' | 'volatile.'): Step | undefined {
    let { prefix } = this;
    while (prefix !== undefined && prefix.opcode.mnemonic !== mnemonic) prefix = prefix.prefix;
    return prefix;
  }

  /** The type of a `constrained.` prefix. */
  get constraint(): Type | undefined {
    return this.prefixed('constrained.')?.subject as Type | undefined;
  }
}

const NO_BLOCKS: readonly Block[] = new Array(0);

export class Block {
  declare readonly index: number;
  declare readonly offset: number;
  /** Never empty. */
  declare readonly steps: readonly Step[];
  declare readonly last: Step;
  /** The targets in order, then the next block if control can fall into it. Handlers are not among them. */
  declare successors: readonly Block[];
  /** The only successor that can be taken, where folding decided a branch. */
  declare decided: Block | undefined;
  /** The innermost around it. */
  declare region: Region;
  /** `undefined` if it is never reached. */
  declare entry: Stack | undefined;
  /** It is yet to be typed with that entry. */
  declare isWaiting: boolean;

  constructor(index: number, steps: readonly Step[], region: Region) {
    this.index = index;
    this.offset = steps[0].offset;
    this.steps = steps;
    this.last = steps[steps.length - 1];
    this.successors = NO_BLOCKS;
    this.decided = undefined;
    this.region = region;
    this.entry = undefined;
    this.isWaiting = false;
  }

  get liveSuccessors(): readonly Block[] {
    return this.decided === undefined ? this.successors : [this.decided];
  }
}

/** For an operand that is no token. */
function stepWithNumber(cursor: InstructionCursor, form: Form, prefix: Step | undefined): Step {
  const kind = form.opcode.operand;
  const step = new Step(
    cursor.offset,
    form,
    kind === 'float32' || kind === 'float64' ? cursor.float : cursor.integer,
    prefix,
  );
  if (kind === 'int64') step.int64 = cursor.int64;
  return step;
}

/** Cuts one body into blocks. */
class BlockReader {
  declare readonly body: MethodBody;
  declare readonly steps: Step[];
  /** The targets of all branches, in order. */
  declare readonly targets: number[];
  /** By IL offset: `null` where a block must start, and then that block. */
  declare readonly starts: (Block | null | undefined)[];

  constructor(body: MethodBody) {
    this.body = body;
    this.steps = [];
    this.targets = [];
    this.starts = new Array(body.codeSize);
  }

  decode(): void {
    const { body, steps } = this;
    const cursor = body.cursor();
    try {
      for (let prefix: Step | undefined; cursor.next(); ) {
        const form = FORMS[cursor.slot] ?? formOf(cursor.opcode);
        const offset = cursor.position - body.codeOffset;
        let step: Step;
        if (form.opcode.operand === 'none') step = new Step(offset, form, form.builtIn ?? 0, prefix);
        else step = form.hasToken ? new Step(offset, form, cursor.token, prefix) : stepWithNumber(cursor, form, prefix);
        steps.push(step);
        prefix = form.family === 'prefix' ? step : undefined;
        if (!form.endsBlock) continue;
        for (let i = 0, count = targetCountOf(step); i < count; i++)
          this.targets.push(this.mark(form.family === 'switch' ? cursor.target(i) : step.operand));
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      throw new InvalidIlError(body, cursor.offset, error.expected, error.found);
    }
    if (steps.length === 0) throw new InvalidIlError(body, 0, 'an instruction', 'an empty body');
  }

  mark(offset: number): number {
    if (offset >= 0 && offset < this.starts.length) this.starts[offset] = null;
    return offset;
  }

  cut(root: Region): Block[] {
    const { steps, starts } = this;
    const blocks: Block[] = [];
    for (let first = 0, end = 1; first < steps.length; end++) {
      const next = end === steps.length || steps[end - 1].form.endsBlock ? undefined : steps[end];
      if (next !== undefined && (next.prefix !== undefined || starts[next.offset] !== null)) continue;
      const block = new Block(blocks.length, steps.slice(first, end), root);
      blocks.push(block);
      starts[block.offset] = block;
      first = end;
    }
    return blocks;
  }

  blockAt(offset: number, from: number, what: string): Block {
    const found = this.starts[offset];
    if (found) return found;
    const place = offset < 0 ? `${offset}` : labelOf(offset);
    throw new InvalidIlError(this.body, from, `the start of an instruction as ${what}`, place);
  }

  link(blocks: readonly Block[]): void {
    for (let index = 0, target = 0; index < blocks.length; index++) {
      const { last } = blocks[index];
      const count = last.form.endsBlock ? targetCountOf(last) : 0;
      const goesOn = last.form.fallsThrough && index + 1 < blocks.length;
      const successors: Block[] = new Array(goesOn ? count + 1 : count);
      for (let i = 0; i < count; i++) successors[i] = this.blockAt(this.targets[target++], last.offset, 'the target');
      if (goesOn) successors[count] = blocks[index + 1];
      blocks[index].successors = successors;
    }
  }
}

/** Of an instruction that ends a block. The operand of a `switch` is its count. */
function targetCountOf({ form: { opcode }, operand }: Step): number {
  return opcode.operand === 'switch' ? operand : opcode.operand === 'target8' || opcode.operand === 'target32' ? 1 : 0;
}

/**
 * In the order of their offsets, and all in `root` so far. It proves that every target and every edge of a clause starts
 * an instruction.
 */
export function readBlocks(body: MethodBody, clauses: readonly ExceptionClause[], root: Region): Block[] {
  const reader = new BlockReader(body);
  reader.decode();
  for (let i = 0; i < clauses.length; i++) for (const offset of edgesOf(clauses[i])) reader.mark(offset);
  const blocks = reader.cut(root);
  for (let i = 0; i < clauses.length; i++)
    for (const offset of edgesOf(clauses[i]))
      if (offset !== body.codeSize) reader.blockAt(offset, 0, 'the edge of an exception clause');
  reader.link(blocks);
  root.first = blocks[0];
  return blocks;
}
